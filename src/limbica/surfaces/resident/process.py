"""Accepting clients, and knowing when to end.

The process holds nothing that is not in the store, so it ends without waiting for anyone: clients
send their requests again.
"""

import os
import signal
import socket
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from limbica import __version__
from limbica.domain.records import Json
from limbica.domain.times import SECOND, to_iso
from limbica.runtime.app import STORE_FILE
from limbica.runtime.resident import address
from limbica.runtime.resident.channel import Channel
from limbica.surfaces.resident import streams
from limbica.surfaces.resident.clients import Clients

_TICK_SECONDS = 1.0
# Python's default of 5 ms lets one busy thread add that much to each of another's many waits.
_SWITCH_SECONDS = 0.0005


class Resident:
    def __init__(self, home: Path, idle_seconds: int, lock: int, listener: socket.socket) -> None:
        self._home = home
        self._idle_seconds = idle_seconds
        self._lock_file = lock
        self._listener = listener
        self._path: str = listener.getsockname()
        self._socket_file = _identity(self._path)
        self._store_file: tuple[int, int] | None = None
        self._package = _package_state()
        self._confinement = address.confinement()
        self._started = time.time()
        self._clients = Clients()
        self._counting = threading.Lock()
        self._connected = 0
        self._last_used = time.monotonic()

    def run(self) -> NoReturn:
        sys.setswitchinterval(_SWITCH_SECONDS)
        streams.install()
        signal.signal(signal.SIGTERM, lambda *_: self._end())
        threading.Thread(target=self._accept, name="accept", daemon=True).start()
        while True:
            time.sleep(_TICK_SECONDS)
            if self._is_outdated() or _package_state() != self._package:
                self._end()
            if self._connected or self._clients.is_working():
                self._last_used = time.monotonic()
                continue
            idle = time.monotonic() - self._last_used
            if idle >= self._idle_seconds:
                self._end()
            if idle >= _TICK_SECONDS:
                # With no client the store's file is whole, and may be copied or replaced.
                self._clients.close_idle_connections()

    def _accept(self) -> None:
        while True:
            try:
                connection, _ = self._listener.accept()
            except OSError:  # Such as too many open files.
                time.sleep(_TICK_SECONDS)
            else:
                threading.Thread(
                    target=self._serve, args=[Channel(connection)], daemon=True
                ).start()

    def _serve(self, channel: Channel) -> None:
        try:
            hello = channel.receive()
            if self._is_outdated():
                self._end()
            if hello["want"] == "status":
                channel.send(self._status())
                if hello.get("then_end"):
                    self._end()
            elif self._is_like(hello["client"]):
                with self._counted():
                    self._clients.serve(channel, hello)
            elif self._connected or self._is_freer_than(hello["client"]):
                channel.send({"accepted": False})
            else:
                self._end()  # Makes way for another installation, or one outside our sandbox.
        except ConnectionError:
            pass
        except Exception:  # noqa: BLE001 - the client then does the work itself, and reports it.
            traceback.print_exc(file=sys.__stderr__)
        finally:
            channel.close()

    def _is_like(self, client: Json) -> bool:
        return (client["package"], client.get("confinement")) == (
            address.PACKAGE,
            self._confinement,
        )

    def _is_freer_than(self, client: Json) -> bool:
        """Whether the client is sandboxed and this process is not.

        An agent may run each command in a new sandbox, so we do not make way for such a client.
        """
        flags = (
            one.get("NoNewPrivs") for one in (self._confinement, client.get("confinement", {}))
        )
        return tuple(flags) == ("0", "1")

    @contextmanager
    def _counted(self) -> Iterator[None]:
        with self._counting:
            self._connected += 1
        try:
            yield
        finally:
            with self._counting:
                self._connected -= 1
                self._last_used = time.monotonic()

    def _status(self) -> Json:
        return {
            "pid": os.getpid(),
            "version": __version__,
            "started": to_iso(int(self._started) * SECOND),
            "clients": self._connected,
            "socket": self._path,
        }

    def _is_outdated(self) -> bool:
        """Whether the data folder, the store or the socket is gone, or is another one now."""
        store = _identity(self._home / STORE_FILE)
        self._store_file = self._store_file or store
        return (
            store != self._store_file
            or _identity(self._home / address.LOCK_FILE) != _identity(self._lock_file)
            or _identity(self._path) != self._socket_file
        )

    def _end(self) -> NoReturn:
        with suppress(Exception):
            if not self._is_outdated():  # Closing would touch files that are no longer ours.
                self._clients.close_idle_connections()
        with suppress(OSError):
            if _identity(self._path) == self._socket_file:
                os.unlink(self._path)
        os._exit(0)


def _identity(file: str | Path | int) -> tuple[int, int] | None:
    try:
        found = os.stat(file)
    except OSError:
        return None
    return found.st_dev, found.st_ino


def _package_state(folder: str = address.PACKAGE) -> list[tuple[str, int]]:
    """Differs once any installed file has been changed, added or removed."""
    state = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir():
                state.append((entry.path, entry.stat().st_mtime_ns))
            elif entry.name != "__pycache__":
                state += _package_state(entry.path)
    return state
