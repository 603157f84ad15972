"""The old skill's watermark, `lastProcessedSignal`: the id of the last message it dealt with."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from limbica.hosts.install.records import Install
from limbica.hosts.installed_transcripts import transcripts_of
from limbica.hosts.openclaw.workspace.sync import read_watermark
from limbica.ingest.readers import openclaw_events
from limbica.ingest.readers.messages import Reading, digest
from limbica.ingest.routing import Route
from limbica.ingest.sources import Files, read_messages
from limbica.operations.core.caller import Caller
from limbica.operations.intake.appraisal import feel_messages
from limbica.operations.intake.imports import get_watermarks

_MESSAGES_PER_CALL = 5000


def honour_old_watermarks(
    installs: list[Install], files: Files, *, dry_run: bool = False
) -> set[str]:
    """Count what the old skill had dealt with, and return those messages' keys."""
    call, passed_over = files.route.call, set[str]()
    for install in installs:
        signal = read_watermark(install) if install.agent_folder else None
        if not signal or _is_honoured(call, signal):
            continue
        paths = [reading.path for reading in files.changed()]
        keys = messages_through(files.route, paths, signal)
        passed_over |= keys or set()
        # If the agent's own transcripts lack the signal, its session is gone and we stop looking.
        looked_there = not {path.resolve() for path in transcripts_of(install)}.isdisjoint(paths)
        if not dry_run and (keys is not None or looked_there):
            honour(call, signal, keys or ())
    return passed_over


def messages_through(route: Route, paths: Iterable[Path], signal: str) -> set[str] | None:
    """The keys of OpenClaw's messages up to a signal, or None if no transcript holds it.

    The skill read whichever session was newest, so earlier ones had their turn before.
    """
    files = Files(route, "signal", paths)
    mark: tuple[str | None, datetime] | None = _as_time(signal)
    found = []
    for reading in files.changed(from_start=True):
        reading.sought = signal
        for message in files.read(reading, read_messages):
            if message.conversation.source == openclaw_events.SOURCE:
                follows = _is_in(reading, message.conversation.id) and message.id != signal
                found.append(
                    (message.key, message.conversation.id, message.date.timestamp(), follows)
                )
        mark = reading.found or mark
    if mark is None:
        return None
    last = mark[1].timestamp()
    return {
        key
        for key, session, time, follows in found
        if (not follows if session == mark[0] else time <= last)
    }


def _is_in(reading: Reading, session: str) -> bool:
    return reading.found is not None and reading.found[0] == session


def _as_time(signal: str) -> tuple[None, datetime] | None:
    """The skill let the agent write the watermark, and some wrote a time."""
    try:
        return (None, datetime.fromisoformat(signal)) if "-" in signal else None
    except ValueError:
        return None


def _is_honoured(call: Caller, signal: str) -> bool:
    return bool(call(get_watermarks, names=[digest("signal", signal)])["bookmarks"])


def honour(call: Caller, signal: str, keys: Iterable[str] = ()) -> None:
    """Count these messages without feeling them, and never look for this signal again."""
    waiting = list(keys)
    while len(waiting) > _MESSAGES_PER_CALL:
        call(feel_messages, messages=waiting[-_MESSAGES_PER_CALL:])
        del waiting[-_MESSAGES_PER_CALL:]
    watermark = {"name": digest("signal", signal), "bookmark": "{}"}
    call(feel_messages, messages=waiting, watermarks=[watermark])
