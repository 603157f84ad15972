"""Asking the resident process for something. Where that fails, the caller does the work itself."""

import math
import os
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from limbica.runtime.resident import address
from limbica.runtime.resident.channel import Channel
from limbica.settings import Settings

_ATTEMPTS = 3
_ANSWER_SECONDS = 2.0  # A process that does not even acknowledge in this time is stuck,
_STARTING_SECONDS = 15.0  # unless it is younger than this.
_LOCK_SECONDS = 1.0  # How long another client may take between the lock and the socket.
_PING_SECONDS = 2.0

Message = dict[str, Any]


def is_wanted(settings: Settings) -> bool:
    """A server's client has no model and no index to share."""
    is_possible = settings.resident and not settings.url and sys.platform != "win32"
    return is_possible and not address.is_in_seatbelt()


def ask(
    settings: Settings, request: Message, *, start: bool = True, deadline: float = math.inf
) -> Message | None:
    """The reply, or None. The request is sent again if the process dies, so a write needs a key.

    `deadline` is on the clock of `time.monotonic`.
    """
    for _ in range(_ATTEMPTS):
        channel = connect(settings, request, start=start, deadline=deadline)
        if channel is None:
            break
        try:
            is_alive = watchdog(settings.home)
            return channel.receive(lambda: time.monotonic() < deadline and is_alive())  # noqa: B023
        except TimeoutError:
            break
        except OSError:
            continue
        finally:
            channel.close()
    return None


def connect(
    settings: Settings, request: Message, *, start: bool = True, deadline: float = math.inf
) -> Channel | None:
    """A channel on which the process has accepted the request, or None."""
    if not is_wanted(settings):
        return None
    for _ in range(_ATTEMPTS):
        try:
            hello = {**request, "client": _description(settings)}
            channel = _reach(settings) if start else _dial(settings.home)
        except OSError:
            return None
        try:
            if _acknowledgement(channel, hello, settings.home, deadline)["accepted"]:
                return channel
        except ConnectionError:  # It was ending. The next attempt starts a new one.
            channel.close()
            continue
        except OSError:
            pass
        channel.close()
        break
    return None


def status(home: Path, *, then_end: bool = False) -> Message | None:
    """What the process says of itself, or None if none answers. This never starts one."""
    with suppress(OSError):
        channel = _dial(home)
        try:
            return _acknowledgement(channel, {"want": "status", "then_end": then_end}, home)
        finally:
            channel.close()
    return None


def watchdog(home: Path) -> Callable[[], bool]:
    """For a long wait: tells a process that is busy from one that is stuck."""
    checked = time.monotonic()

    def is_alive() -> bool:
        nonlocal checked
        if time.monotonic() - checked < _PING_SECONDS:
            return True
        answered = status(home) is not None
        checked = time.monotonic()
        return answered

    return is_alive


def _description(settings: Settings) -> Message:
    return {
        "package": address.PACKAGE,
        "confinement": address.confinement(),
        "settings": {
            name: "" if value is None else str(value) for name, value in settings._asdict().items()
        },
        "environment": {"HOME": os.path.expanduser("~"), **os.environ},
        "folder": os.getcwd(),
        "terminals": [bool(stream and stream.isatty()) for stream in (sys.stdout, sys.stderr)],
        "niceness": os.nice(0),
    }


def _acknowledgement(
    channel: Channel, hello: Message, home: Path, deadline: float = math.inf
) -> Message:
    age = time.time() - os.stat(home / address.LOCK_FILE).st_mtime
    patience = max(_STARTING_SECONDS - abs(age), _ANSWER_SECONDS)
    deadline = min(deadline, time.monotonic() + patience)
    channel.socket.settimeout(patience)
    channel.send(hello)
    channel.socket.settimeout(None)
    return channel.receive(lambda: time.monotonic() < deadline)


def _dial(home: Path) -> Channel:
    path = address.socket_path(home)
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.settimeout(_ANSWER_SECONDS)
        connection.connect(path)
    except OSError:
        connection.close()
        raise
    return Channel(connection)


def _reach(settings: Settings) -> Channel:
    """Connect, and start the process first if there is none."""
    deadline = time.monotonic() + _LOCK_SECONDS
    while True:
        try:
            if (settings.home / address.LOCK_FILE).exists():
                return _dial(settings.home)
        except (FileNotFoundError, ConnectionRefusedError):
            pass
        from limbica.runtime.resident.lifetime import start

        if start(settings):
            return _dial(settings.home)
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.01)
