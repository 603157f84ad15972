"""An MCP session over lines of JSON: standard input and output, or a relay's socket."""

import io
import json
import logging
import re
import threading
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import BinaryIO, cast

import anyio
import anyio.to_thread
from mcp.server.stdio import stdio_server

from limbica.domain import pacing
from limbica.domain.records import Call, Json
from limbica.hosts.install.records import INSTALL_VARIABLE, read_install
from limbica.hosts.registry import host_named
from limbica.jobs.capture import start_in_background
from limbica.operations.core.idempotency import is_atomic
from limbica.runtime.app import App
from limbica.runtime.resident.channel import Channel
from limbica.surfaces.entry.lines import read_request
from limbica.surfaces.mcp.server import Context, build_server
from limbica.text import clean

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def serve_session(app: App, wire: "Wire", *, only_core: bool) -> None:
    """Serve one host, and do its entity's background work, until the wire closes."""
    logging.basicConfig(format="limbica: %(message)s")
    name = app.environment.get(INSTALL_VARIABLE)
    install = read_install(app.settings.home, name) if name else None
    has_folder = not install or host_named(install.host).has_folder
    folder = (app.environment.get("CLAUDE_PROJECT_DIR") or app.folder) if has_folder else None
    app.start_jobs()
    start_in_background(app.settings, app.environment)

    def call(key: str | None, name: str, arguments: Json) -> Json:
        with pacing.yielding():  # Give way to the hooks of the resident process's other clients.
            return app.call_in(folder, name, arguments, key=key if is_atomic(name) else None)

    def call_for(context: Context) -> Call:
        return partial(call, wire.keys.pop(context.request_id, None))

    def may_erase_with(tool: str) -> bool:
        return not install or host_named(install.host).may_erase_with(install, tool)

    server = build_server(
        call_for, only_core=only_core, for_model=bool(install), may_erase_with=may_erase_with
    )

    server.middleware.clear()  # The SDK's tracing, which has no exporter here, takes time.

    async def serve() -> None:
        lines = cast("anyio.AsyncFile[str]", wire)
        async with stdio_server(lines, lines) as (requests, replies):
            await server.run(requests, replies, server.create_initialization_options())

    anyio.run(serve)


class Wire(ABC):
    """Lines for the SDK, which would read a request of any size, and refuse a lone surrogate."""

    def __init__(self) -> None:
        self.keys: dict[object, str] = {}  # Idempotency keys, by the id of their request.

    async def __aiter__(self) -> AsyncIterator[str]:
        while line := await self._receive():
            if line.strip():
                yield _without_lone_surrogates(line.decode("utf-8-sig", "replace"))

    async def write(self, text: str) -> None:
        data = text.encode()
        if len(data) <= io.DEFAULT_BUFFER_SIZE * 4:  # Fits the pipe; a thread would only add delay.
            self.send(data)
        else:
            await anyio.to_thread.run_sync(self.send, data)

    async def flush(self) -> None:  # noqa: B027 - the SDK calls it.
        """Every write is flushed."""

    @abstractmethod
    def send(self, data: bytes) -> None: ...

    @abstractmethod
    async def _receive(self) -> bytes:
        """The next line, or b"" at the end."""


class StreamWire(Wire):
    def __init__(self, source: BinaryIO, output: BinaryIO) -> None:
        super().__init__()
        self._source = source
        self._output = output

    def send(self, data: bytes) -> None:
        self._output.write(data)
        self._output.flush()

    async def _receive(self) -> bytes:
        return await anyio.to_thread.run_sync(
            read_request, self._source, self.send, abandon_on_cancel=True
        )


class RelayedWire(Wire):
    """The other end of `surfaces.entry.relay`, which leads each line with its id and key."""

    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self._channel = channel
        self._sending = threading.Lock()

    def send(self, data: bytes) -> None:
        with self._sending, suppress(OSError):  # Reading finds the end too.
            self._channel.socket.sendall(data)

    async def _receive(self) -> bytes:
        try:
            while not (frame := self._channel.buffered_line()):
                await anyio.wait_readable(self._channel.socket)
                self._channel.read_more()
        except OSError:
            return b""
        label, _, line = frame.partition(b"\t")
        request_id, key = json.loads(label)
        if key:
            self.keys[request_id] = key
        return line


def _without_lone_surrogates(line: str) -> str:
    if not _SURROGATE_ESCAPE.search(line):
        return line
    try:
        return clean(json.dumps(json.loads(line), ensure_ascii=False))
    except (ValueError, RecursionError):
        return line  # The SDK says what is wrong with it.
