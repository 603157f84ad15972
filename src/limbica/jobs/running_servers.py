"""The servers that run on a data folder. Each holds a file there, named for its port."""

import json
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from limbica.domain.errors import UnavailableError
from limbica.domain.records import Json
from limbica.files.atomic import PRIVATE, locked, replace

_WATCH_SECONDS = 0.25
_STOP_SECONDS = 20


@contextmanager
def recorded(home: Path, url: str, port: int, on_stop: Callable[[], None] | None) -> Iterator[None]:
    """One with `on_stop` ends when its record is removed, so no process id has to be trusted."""
    path = home / f"server-{port}.json"
    record = {"url": url, "pid": os.getpid(), "stoppable": on_stop is not None}

    def watch(stop: Callable[[], None]) -> None:
        while path.exists():
            time.sleep(_WATCH_SECONDS)
        stop()

    with ExitStack() as stack:
        with suppress(OSError):  # A server on PostgreSQL may have no folder to write in.
            stack.enter_context(locked(path.with_suffix(".lock"), 1))
            replace(path, json.dumps(record).encode(), PRIVATE)
            stack.callback(path.unlink, missing_ok=True)
            if on_stop:
                threading.Thread(target=watch, args=[on_stop], daemon=True).start()
        yield


def running(home: Path) -> dict[Path, Json]:
    found = {}
    for path in sorted(home.glob("server-*.json")):
        with suppress(OSError, ValueError):
            if not _has_ended(path, 0):
                found[path] = json.loads(path.read_bytes())
    return found


def stop(home: Path) -> list[Json]:
    """End those that `limbica open` started. Whoever started another also ends it."""
    stopping = {path: one for path, one in running(home).items() if one["stoppable"]}
    for path, server in stopping.items():
        path.unlink(missing_ok=True)
        if not _has_ended(path, _STOP_SECONDS):
            raise UnavailableError(f"The server did not end. It is process {server['pid']}.")
    return list(stopping.values())


def _has_ended(path: Path, seconds: float) -> bool:
    with suppress(TimeoutError), locked(path.with_suffix(".lock"), seconds):
        return True
    return False
