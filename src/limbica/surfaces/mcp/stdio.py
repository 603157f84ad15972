"""MCP over standard input and output."""

import io
import json
import re
import sys
from collections.abc import AsyncIterator
from typing import BinaryIO, cast

import anyio
import anyio.to_thread
import mcp_types as types
from mcp.server.stdio import stdio_server

from limbica.domain import limits
from limbica.domain.records import Call
from limbica.domain.text import clean
from limbica.surfaces.mcp.server import build_server

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_ID_FIRST = re.compile(rb'^[^{]*\{[^{]*?"id"\s*:\s*(\d+|"[\w-]*")')
_ID_LAST = re.compile(rb'"id"\s*:\s*(\d+|"[\w-]*")[^}]*\}\s*$')


def serve_stdio(call: Call, output: BinaryIO, *, only_core: bool) -> None:
    server = build_server(lambda context: call, only_core=only_core)

    async def serve() -> None:
        wire = _Wire(sys.stdin.buffer, output)
        lines = cast("anyio.AsyncFile[str]", wire)
        async with stdio_server(lines, lines) as (requests, replies):
            await server.run(requests, replies, server.create_initialization_options())

    anyio.run(serve)


class _Wire:
    """Lines for the SDK, which would read a request of any size, and refuse a lone surrogate."""

    def __init__(self, source: BinaryIO, output: BinaryIO) -> None:
        self._source = source
        self._output = output

    async def __aiter__(self) -> AsyncIterator[str]:
        while line := await anyio.to_thread.run_sync(self._read, abandon_on_cancel=True):
            if line.strip():
                yield _without_lone_surrogates(line.decode("utf-8-sig", "replace"))

    async def write(self, text: str) -> None:
        data = text.encode()
        if len(data) <= io.DEFAULT_BUFFER_SIZE * 4:  # Fits the pipe; a thread would only add delay.
            self._send(data)
        else:
            await anyio.to_thread.run_sync(self._send, data)

    async def flush(self) -> None:
        """Every write is flushed."""

    def _send(self, data: bytes) -> None:
        self._output.write(data)
        self._output.flush()

    def _read(self) -> bytes:
        line = self._source.readline(limits.REQUEST_BYTES + 1)
        if len(line) <= limits.REQUEST_BYTES:
            return line
        head, tail = line[:300], line[-300:]
        while line and not line.endswith(b"\n"):
            line = self._source.readline(2**20)
            tail = (tail + line)[-300:]
        found = _ID_FIRST.search(head) or _ID_LAST.search(tail)
        error = {
            "code": types.INVALID_REQUEST,
            "message": f"The request is over the limit of {limits.REQUEST_BYTES >> 20} MB.",
        }
        reply = {"jsonrpc": "2.0", "id": json.loads(found[1]) if found else None, "error": error}
        self._send(json.dumps(reply).encode() + b"\n")
        return b"\n"


def _without_lone_surrogates(line: str) -> str:
    if not _SURROGATE_ESCAPE.search(line):
        return line
    try:
        return clean(json.dumps(json.loads(line), ensure_ascii=False))
    except (ValueError, RecursionError):
        return line  # The SDK says what is wrong with it.
