"""What one hook of a session leaves for the next. It holds digests and counts, and no text."""

import json
import mmap
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from limbica.files import atomic
from limbica.hosts.adapter import Host
from limbica.text import digest

_FOLDER = "host-sessions"
_KEPT_SECONDS = 30 * 24 * 3600


class SessionState(NamedTuple):
    context: str | None = None  # Changes when the model has lost what it was told.
    needs_briefing: bool = False
    asked: list[str] = []  # noqa: RUF012 - the bans that the latest prompt asks for.

    def has_lost(self, context: str | None) -> bool:
        return self.needs_briefing or bool(context and self.context and context != self.context)


def read_state(home: Path, session: str | None) -> SessionState:
    with suppress(OSError, ValueError, TypeError):
        return SessionState(**json.loads(_path(home, session).read_bytes()))
    return SessionState()


def save_state(home: Path, session: str | None, state: SessionState) -> None:
    if state != read_state(home, session):
        write_quietly(_path(home, session), state._asdict())


def write_quietly(path: Path, content: object) -> None:
    """Write a file in the data folder, and ignore errors. A hook must work on a full disk too."""
    with suppress(OSError):
        for folder in (path.parents[1], path.parent):  # A store on PostgreSQL has made neither.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        atomic.replace(path, json.dumps(content).encode(), atomic.PRIVATE, durable=False)


def drop_old_states(home: Path) -> None:
    with suppress(OSError):
        for path in (home / _FOLDER).iterdir():
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                path.unlink()


def context_of(host: Host, transcript: str | None) -> str | None:
    """A value that changes whenever the session's model loses its context.

    Codex starts a new file after a revert, and other hosts mark the place in their transcript.
    """
    if not transcript:
        return None
    losses = 0
    with (
        suppress(OSError, ValueError),  # It may be empty, or not be written yet.
        open(transcript, "rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
    ):
        losses = host.count_losses(content)
    return digest(host.keeps_transcript_name and Path(transcript).name, losses)


def _path(home: Path, session: str | None) -> Path:
    return home / _FOLDER / f"{digest(session or '')}.json"
