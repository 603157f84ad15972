"""An MCP session over lines of JSON: standard input and output, or a relay's socket."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from limbica.domain import pacing
from limbica.domain.records import Json
from limbica.hosts.install.records import INSTALL_VARIABLE, read_install
from limbica.hosts.registry import host_named
from limbica.jobs.capture import start_in_background
from limbica.operations.core.idempotency import is_atomic
from limbica.runtime.app import App
from limbica.runtime.resident.channel import Channel
from limbica.surfaces.entry.lines import read_request
from limbica.surfaces.mcp.features import Features
from limbica.surfaces.mcp.session import Line, McpSession


def serve_session(app: App, wire: "Wire", *, only_core: bool) -> None:
    """Serve one host, and do its entity's background work, until the wire closes."""
    logging.basicConfig(format="limbica: %(message)s")
    name = app.environment.get(INSTALL_VARIABLE)
    install = read_install(app.settings.home, name) if name else None
    has_folder = not install or host_named(install.host).has_folder
    folder = (app.environment.get("CLAUDE_PROJECT_DIR") or app.folder) if has_folder else None
    app.start_jobs()
    start_in_background(app.settings, app.environment)

    def run(name: str, arguments: Json, key: str | None) -> Json:
        with pacing.yielding():  # Give way to the hooks of the resident process's other clients.
            return app.call_in(folder, name, arguments, key=key if is_atomic(name) else None)

    def may_erase_with(tool: str) -> bool:
        return not install or host_named(install.host).may_erase_with(install, tool)

    features = Features(only_core=only_core, for_model=bool(install), may_erase_with=may_erase_with)
    McpSession(features, run, wire.send).serve(wire.lines())


class Wire(ABC):
    def __init__(self) -> None:
        self._sending = threading.Lock()

    def send(self, data: bytes) -> None:
        with self._sending, suppress(OSError):  # Reading finds the end too.
            self._write(data)

    @abstractmethod
    def lines(self) -> Iterator[Line]: ...

    @abstractmethod
    def _write(self, data: bytes) -> None: ...


class StreamWire(Wire):
    def __init__(self, source: BinaryIO, output: BinaryIO) -> None:
        super().__init__()
        self._source = source
        self._output = output

    def lines(self) -> Iterator[Line]:
        while line := read_request(self._source, self.send):
            yield line, None

    def _write(self, data: bytes) -> None:
        self._output.write(data)
        self._output.flush()


class RelayedWire(Wire):
    """The other end of `surfaces.entry.relay`, which leads each line with its key and a tab."""

    def __init__(self, channel: Channel) -> None:
        super().__init__()
        self._channel = channel

    def lines(self) -> Iterator[Line]:
        with suppress(OSError):
            while True:
                key, _, line = self._channel.line().partition(b"\t")
                yield line, key.decode() or None

    def _write(self, data: bytes) -> None:
        self._channel.socket.sendall(data)
