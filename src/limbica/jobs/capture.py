"""Capture: reading the hosts that allow it, without anyone asking."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from limbica.domain.entities import EntityName
from limbica.domain.records import Call
from limbica.hosts import signals
from limbica.hosts.files import PRIVATE
from limbica.hosts.install.records import OPENCLAW, Install, list_installs
from limbica.hosts.transcript_files import Files, read_messages
from limbica.hosts.transcripts import claude_code, codex, openclaw_jsonl, openclaw_sqlite
from limbica.hosts.transcripts.messages import Reading
from limbica.settings import Settings, variable_of

LOG_FILE = "capture.log"

_LOG_BYTES = 2**16
_NICENESS = 15
_LOOKING_SECONDS = 1.5  # A host waits for its hook.
# A session that is resumed or cleared is the newest itself, so the one before it counts too.
_CONVERSATIONS_FOR_BRIEFING = 2


def _installs(settings: Settings) -> list[Install]:
    """Consent holds for the entity and the store that it was given for."""
    installs = [one for one in list_installs(settings.home) if one.store == settings.store]
    if settings.url and not settings.entity:  # The token picks the entity.
        return [one for one in installs if one.variables.get("LIMBICA_TOKEN") == settings.token]
    return [one for one in installs if one.entity == (settings.entity or EntityName())]


def allowed_hosts(settings: Settings) -> list[Install]:
    return [install for install in _installs(settings) if install.capture]


def transcripts_of(install: Install) -> list[Path]:
    if install.host == OPENCLAW:
        agent = install.folder / "agents" / install.agent_id
        return openclaw_sqlite.find(agent) + openclaw_jsonl.find(agent)
    finders = {claude_code.SOURCE: claude_code.find, codex.SOURCE: codex.find}
    return finders[install.host](install.folder) if install.host in finders else []


def honour_old_watermarks(
    call: Call, settings: Settings, files: Files, *, dry_run: bool = False
) -> set[str]:
    """Count what the old skill had dealt with, and return those messages' keys."""
    from limbica.hosts.workspace.sync import read_watermark

    passed_over: set[str] = set()
    for install in _installs(settings):
        signal = read_watermark(install) if install.workspace else None
        if not signal or signals.is_honoured(call, signal):
            continue
        paths = {reading.path for reading in files.changed()}
        keys = signals.messages_through(call, paths, signal)
        passed_over |= keys or set()
        # If the agent's own transcripts lack it, its session is gone.
        is_gone = not paths.isdisjoint(path.resolve() for path in transcripts_of(install))
        if not dry_run and (keys is not None or is_gone):
            signals.honour(call, signal, keys or ())
    return passed_over


def before_briefing(call: Call, settings: Settings, project: str | None) -> None:
    """Archive the project's last conversation now, as the briefing cannot wait for a capture."""
    hosts = [install for install in allowed_hosts(settings) if install.host != OPENCLAW]
    if not hosts:
        return
    from limbica.hosts.importing import PURPOSE, Importer, project_for

    paths = [path for install in hosts for path in transcripts_of(install)]
    files = Files(call, PURPOSE, paths, include_groups=settings.capture_groups)
    deadline = time.monotonic() + _LOOKING_SECONDS
    chosen: list[Reading] = []
    for reading in reversed(files.changed()):
        first = next(files.read(Reading(reading.path), read_messages), None)
        if first and project_for(first.conversation.folder) == project:
            chosen.append(reading)
        if len(chosen) == _CONVERSATIONS_FOR_BRIEFING or time.monotonic() > deadline:
            break
    Importer(call, files).run(chosen)


def start_in_background(settings: Settings) -> None:
    """Start `limbica capture`, if a host allows it, as a process that outlives this one."""
    if not allowed_hosts(settings):
        return
    variables = {
        variable_of(name): str(value)
        for name, value in settings._asdict().items()
        if value is not None
    }
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS
    try:
        with _open_log(settings.home) as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "limbica", "capture", "--background"],
                env=os.environ | variables,
                cwd=settings.home,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log,
                start_new_session=True,
                creationflags=flags,
            )
    except OSError as error:
        print(f"limbica: capture could not be started: {error.strerror}.", file=sys.stderr)
    else:
        threading.Thread(target=process.wait, daemon=True).start()  # Leaves no zombie.


def _open_log(home: Path) -> BinaryIO:
    path = home / LOG_FILE
    is_full = path.exists() and path.stat().st_size > _LOG_BYTES
    return open(path, "wb" if is_full else "ab", opener=lambda at, how: os.open(at, how, PRIVATE))


@contextmanager
def turn(home: Path, entity: EntityName, *, background: bool) -> Iterator[bool]:
    """Be the entity's only capture. One that a person runs waits; one in the background yields."""
    from filelock import FileLock, Timeout

    if background and sys.platform != "win32":
        with suppress(OSError):
            os.nice(_NICENESS)
    lock = FileLock(home / f"capture.{entity.workspace}.{entity.name}.lock", mode=PRIVATE)
    with suppress(Timeout):
        lock.acquire(blocking=not background)
    try:
        yield lock.is_locked
    finally:
        lock.release()
