"""A hook's standard input, and the guard's first look at it. It imports next to nothing."""

import json
import os
import sys

from limbica import guard_files

_WAIT_SECONDS = 1.0
_chunks: list[bytes] = []
_ended: list[bool] = []


def read_input() -> bytes:
    """Up to the end of a JSON object: a host need not close the pipe, or send anything.

    A second call gives the same.
    """
    try:
        while not _ended and not sys.stdin.isatty() and _is_ready():
            _chunks.append(more := os.read(sys.stdin.fileno(), 2**20))
            could_end = more.rstrip().endswith(b"}") and len(more) < 2**16
            if not more or (could_end and payload_in(b"".join(_chunks)) is not None):
                break
    except (OSError, ValueError, AttributeError):
        pass
    _ended.append(True)
    return b"".join(_chunks)


def payload_in(data: bytes) -> dict[str, object] | None:
    while data.startswith(b"\xef\xbb\xbf"):  # On Windows, Cursor's input has two of these marks.
        data = data[3:]
    try:
        payload = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return payload if isinstance(payload, dict) else None


def folder_of(payload: dict[str, object], own: str) -> str:
    """The key of the folder's file of bans, read from the raw input without a host adapter."""
    return str(payload.get("workspace_roots") or payload.get("cwd") or own)


def leave_if_nothing_is_guarded(home: str, install: str | None) -> None:
    """End the process, unless the call in the input may break a ban."""
    if (payload := payload_in(read_input())) is None:
        return
    try:
        folder = folder_of(payload, "") or os.getcwd()
    except OSError:
        return
    bans = guard_files.read(guard_files.path_for(home, install, os.environ, folder))
    if bans is not None and not guard_files.may_break(bans, folder, payload.get("tool_input")):
        os._exit(0)


def _is_ready() -> bool:
    if sys.platform == "win32":  # It cannot wait on a pipe.
        return True
    import select

    return bool(select.select([sys.stdin], [], [], _WAIT_SECONDS)[0])
