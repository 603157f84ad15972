"""The last failure of each hook, for `doctor`: a hook itself says nothing when it fails."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from limbica.files import atomic
from limbica.hosts.hook_events import CLAUDE_EVENTS, Hook
from limbica.text import one_line


def record(home: Path, hook: Hook, cause: str) -> None:
    if home.is_dir():
        with suppress(OSError):
            line = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC: {one_line(cause, 300)}\n"
            atomic.replace(
                _path(home, hook), line.encode("utf-8", "replace"), atomic.PRIVATE, durable=False
            )


def clear(home: Path, hook: Hook) -> None:
    with suppress(OSError):
        _path(home, hook).unlink()


def recorded(home: Path) -> Iterator[tuple[Hook, str]]:
    """The hooks whose last run failed, each with when and why."""
    for hook in CLAUDE_EVENTS:
        if data := atomic.read_bytes(_path(home, hook)):
            yield hook, data.decode("utf-8", "replace").strip()


def _path(home: Path, hook: Hook) -> Path:
    return home / f"hook.{hook}.failed"
