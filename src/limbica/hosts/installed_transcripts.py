"""The transcripts of the hosts that Limbica is installed in."""

import time
from functools import partial
from pathlib import Path

from limbica.hosts.install.records import Install
from limbica.hosts.registry import host_named
from limbica.ingest import capture
from limbica.ingest.capture import Choices
from limbica.ingest.importing import PURPOSE, Importer
from limbica.ingest.readers.messages import Reading
from limbica.ingest.routing import Route
from limbica.ingest.sources import Files, Progress, read_messages

_LOOKING_SECONDS = 1.5  # A host waits for its hook.
# After a resume or a clear, the newest session is the current one, so we read the one before too.
_LATEST = 2


def transcripts_of(install: Install) -> list[Path]:
    return host_named(install.host).transcripts(install)


def _uncaptured(route: Route, paths: list[Path], choices: Choices) -> Files:
    files_for = partial(
        Files, route, include_groups=choices.include_groups, include_actions=choices.include_actions
    )
    return files_for(PURPOSE, [one.path for one in files_for(capture.PURPOSE, paths).changed()])


def archive_unread(
    route: Route, paths: list[Path], choices: Choices, progress: Progress | None
) -> Files:
    """Import all that capture has not reached. Nothing is felt, so no judge is sent any of it."""
    files = _uncaptured(route, paths, choices)
    Importer(files, learn=choices.learn).run(files.changed(), progress)
    return files


def folders_of(files: Files) -> set[str]:
    """Where the session in each file began."""
    readings = files.changed(from_start=True)
    firsts = filter(None, (next(files.read(one, read_messages), None) for one in readings))
    return {folder for first in firsts if (folder := first.conversation.folder)}


def archive_latest(route: Route, paths: list[Path], project: str | None, choices: Choices) -> None:
    """Import a project's newest sessions, if capture has not reached them, and nothing else."""
    files = _uncaptured(route, paths, choices)
    deadline = time.monotonic() + _LOOKING_SECONDS
    chosen: list[Reading] = []
    for reading in reversed(files.changed()):
        first = next(files.read(Reading(reading.path), read_messages), None)
        if first and route.project(first.conversation, dry_run=True) == project:
            chosen.append(reading)
        if len(chosen) == _LATEST or time.monotonic() > deadline:
            break
    Importer(files, learn=choices.learn).run(chosen)
