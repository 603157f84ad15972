"""Lines of JSON over a socket, between a client and the resident process."""

import json
import select
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_CHECK_MILLISECONDS = 250
NOTICE = b"!"  # In an MCP session, leads a line that is meant for the client's stderr.


class Channel:
    """Every failure is an `OSError`: the other side is gone, or is not worth waiting for."""

    def __init__(self, connection: socket.socket) -> None:
        self.socket = connection
        self._buffer = bytearray()
        self._searched = 0
        self._readable = select.poll()
        self._readable.register(connection, select.POLLIN)

    def send(self, message: dict[str, Any]) -> None:
        self.socket.sendall(encode(message))

    def receive(self, keep_waiting: Callable[[], bool] = lambda: True) -> dict[str, Any]:
        message: dict[str, Any] = json.loads(self.line(keep_waiting))
        return message

    def line(self, keep_waiting: Callable[[], bool] = lambda: True) -> bytes:
        """The next whole line. `keep_waiting` is asked a few times a second while none comes."""
        while not (line := self._buffered_line()):
            while not self._readable.poll(_CHECK_MILLISECONDS):
                if not keep_waiting():
                    raise TimeoutError
            self._read_more()
        return line

    def _buffered_line(self) -> bytes:
        """The next line if all of it has been read, or else b""."""
        end = self._buffer.find(b"\n", self._searched) + 1
        line = bytes(self._buffer[:end])
        del self._buffer[:end]
        self._searched = 0 if end else len(self._buffer)
        return line

    def _read_more(self) -> None:
        if not (more := self.socket.recv(2**16)):
            raise ConnectionResetError
        self._buffer += more

    def close(self) -> None:
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)  # Also ends a send that another thread is in.
        self.socket.close()


def encode(message: object) -> bytes:
    return json.dumps(message, separators=(",", ":"), default=_plain).encode() + b"\n"


def _plain(value: Any) -> str:
    return str(value.isoformat())  # Arguments may be dates.
