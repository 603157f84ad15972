"""`limbica mcp` as a relay between its host and the resident process.

When that process dies, the relay repeats the handshake and the unanswered requests to the next one.
Each request keeps its idempotency key, so a write that was under way is stored once.
"""

import json
import os
import re
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO, NamedTuple

from limbica.runtime.resident import client
from limbica.runtime.resident.channel import NOTICE, Channel, encode
from limbica.settings import Settings
from limbica.surfaces.entry.lines import read_request

_DEATHS_IN_A_ROW = 3  # Then the relay serves the session itself.
_LAST_REPLIES_SECONDS = 30
_REPEATED_ID = "limbica-repeated-handshake"
# A result may be long, and only its id matters here.
_RESULT = re.compile(rb'\{"jsonrpc":"2.0","id":\d+,"result":')


class _Request(NamedTuple):
    id: int | str
    frame: bytes
    message: dict[str, Any] | None  # Kept only for `initialize`.


class Relay:
    def __init__(self, settings: Settings, output: BinaryIO, *, only_core: bool) -> None:
        self._settings = settings
        self._output = output
        self._only_core = only_core
        self._sending = threading.Lock()  # Also guards `_channel`.
        self._writing = threading.Lock()
        self._channel: Channel | None = None
        self._pump: threading.Thread | None = None
        self._initialize = self._initialized = b""  # The handshake, to repeat.
        self._unanswered: list[_Request] = []
        self._deaths = 0
        self._is_closing = False

    def run(self, source: BinaryIO) -> None:
        """Relay until the host closes its end."""
        with self._sending:
            self._connect()
        while line := read_request(source, self._write):
            if line.strip():
                self._forward(line.rstrip(b"\n") + b"\n")
        self._is_closing = True
        with self._sending, suppress(OSError):
            if self._channel:
                self._channel.socket.shutdown(socket.SHUT_WR)
        if self._pump:
            self._pump.join(_LAST_REPLIES_SECONDS)

    def _forward(self, line: bytes) -> None:
        message = _parsed(line)
        method, request_id = message.get("method"), message.get("id")
        frame = _frame(line, is_call=method == "tools/call")
        with self._sending:
            channel = self._channel or self._connect()
            if isinstance(method, str) and type(request_id) in (int, str):
                kept = message if method == "initialize" else None
                self._unanswered.append(_Request(message["id"], frame, kept))
            elif method == "notifications/initialized":
                self._initialized = frame
            elif method == "notifications/cancelled" and isinstance(message.get("params"), dict):
                self._settle(message["params"].get("requestId"))
            with suppress(OSError):  # The pump sees it too, and sends the request again.
                channel.socket.sendall(frame)

    def _connect(self) -> Channel:
        request = {"want": "mcp", "only_core": self._only_core}
        is_hopeless = self._deaths >= _DEATHS_IN_A_ROW
        channel = None if is_hopeless else client.connect(self._settings, request)
        is_alive = client.watchdog(self._settings.home) if channel else lambda: True
        self._channel = channel = channel or self._serve_here()
        frames = [self._initialize, *(request.frame for request in list(self._unanswered))]
        # The notification follows `initialize`, whether or not that was answered.
        frames.insert(1 if self._initialize else 2, self._initialized)
        self._pump = threading.Thread(target=self._pump_replies, args=[channel, is_alive])
        self._pump.start()
        with suppress(OSError):
            channel.socket.sendall(b"".join(frames))
        return channel

    def _pump_replies(self, channel: Channel, is_alive: Callable[[], bool]) -> None:
        with suppress(OSError):
            while True:
                self._deliver(channel.line(lambda: not self._unanswered or is_alive()))
        channel.close()
        with self._sending:
            self._channel = None
            # With nothing to answer it waits for the next request, so `limbica stop` has effect.
            if self._unanswered and not self._is_closing:
                self._deaths += 1
                self._connect()

    def _deliver(self, line: bytes) -> None:
        if line.startswith(NOTICE):
            with suppress(OSError):
                print(json.loads(line[1:]), end="", file=sys.stderr, flush=True)
            return
        head = _RESULT.match(line)
        reply = _parsed(head[0] + b"null}" if head else line)
        if reply.get("id") == _REPEATED_ID:
            return
        if "method" not in reply:
            self._deaths = 0
            request = self._settle(reply.get("id"))
            if request and request.message and "result" in reply:
                repeated = encode(request.message | {"id": _REPEATED_ID})
                self._initialize = _frame(repeated)
        self._write(line)

    def _settle(self, request_id: object) -> _Request | None:
        request = next((one for one in list(self._unanswered) if one.id == request_id), None)
        if request:
            with suppress(ValueError):  # Its reply and its cancellation may cross.
                self._unanswered.remove(request)
        return request

    def _write(self, line: bytes) -> None:
        with self._writing:
            try:
                self._output.write(line)
                self._output.flush()
            except OSError:
                os._exit(0)  # The host is gone.

    def _serve_here(self) -> Channel:
        from limbica.runtime.app import App
        from limbica.surfaces.mcp.stdio import RelayedWire, serve_session

        ours, theirs = map(Channel, socket.socketpair())

        def serve() -> None:
            try:
                with App(self._settings) as app:
                    serve_session(app, RelayedWire(theirs), only_core=self._only_core)
            except BaseException:  # noqa: BLE001 - nothing is left to fall back on.
                sys.excepthook(*sys.exc_info())
                os._exit(1)
            theirs.close()

        threading.Thread(target=serve, daemon=True).start()
        return ours


def _frame(line: bytes, *, is_call: bool = False) -> bytes:
    """The host's line as it came. Before a tool call goes a new idempotency key."""
    return (os.urandom(16).hex().encode() if is_call else b"") + b"\t" + line


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        message = json.loads(line.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):
        return {}  # The session says what is wrong with it.
    return message if isinstance(message, dict) else {}
