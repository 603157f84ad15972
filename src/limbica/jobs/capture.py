"""Capture: reading the hosts that allow it, without anyone asking."""

import os
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from limbica.data_folder import make_private_folder
from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError
from limbica.files.atomic import PRIVATE, locked
from limbica.hosts.install.records import Install, list_installs
from limbica.hosts.registry import host_named
from limbica.jobs.detached import start_detached
from limbica.settings import Settings

if TYPE_CHECKING:
    from limbica.ingest.capture import Captured, Choices
    from limbica.ingest.judges import CappedJudge
    from limbica.ingest.routing import Route
    from limbica.ingest.sources import Progress

LOG_FILE = "capture.log"

_LOG_BYTES = 2**16
_WAIT_SECONDS = 60
_NICENESS = 15
_IDLE_PRIORITY_CLASS = 0x40


def own_installs(settings: Settings) -> list[Install]:
    """Consent holds for the entity and the store that it was given for."""
    installs = [one for one in list_installs(settings.home) if one.store == settings.store]
    if settings.url and not settings.entity:  # The token picks the entity.
        return [one for one in installs if one.variables.get("LIMBICA_TOKEN") == settings.token]
    return [one for one in installs if one.entity == (settings.entity or EntityName())]


def allowed_hosts(settings: Settings) -> list[Install]:
    return [install for install in own_installs(settings) if install.capture]


def before_briefing(routes: "list[Route]", settings: Settings, project: str | None) -> None:
    """Archive the project's last conversation now, as the briefing cannot wait for a capture."""
    if hosts := [one for one in allowed_hosts(settings) if host_named(one.host).has_session_files]:
        from limbica.hosts.installed_transcripts import archive_latest  # Loads the readers.

        for choices, paths in _transcripts(hosts, settings).items():
            for route in routes:
                archive_latest(route, paths, project, choices)


def before_forgetting(
    routes: "list[Route]", settings: Settings, progress: "Progress | None"
) -> list[str]:
    """Archive the history that is still unread, so that it can be found. Returns what was not."""
    from limbica.hosts.installed_transcripts import archive_unread, folders_of  # Loads the readers.
    from limbica.ingest.git_history import NEWEST
    from limbica.jobs.repositories import capture_commits

    hosts, unread, folders = allowed_hosts(settings), list[str](), set[str]()
    for choices, paths in _transcripts(hosts, settings).items():
        for files in (archive_unread(route, paths, choices, progress) for route in routes):
            unread += files.problems + files.notices
            unread += [f"{path} is of an unknown format." for path in files.unknown]
            folders |= folders_of(files) if choices.git else set()
    if any(install.git for install in hosts):
        capture_commits(settings.home, routes, folders, most=NEWEST)
    keep_up_with_memories(routes, settings)
    return list(dict.fromkeys(unread))


def capture_hosts(
    routes: "list[Route]",
    settings: Settings,
    judge: "CappedJudge | None",
    *,
    only: Sequence[Path] = (),
    progress: "Progress | None" = None,
) -> "list[Captured]":
    """Capture what is new in the hosts that allow it, or `only` in some of their transcripts."""
    from limbica.hosts.openclaw.watermark import honour_old_watermarks  # Loads the readers.
    from limbica.ingest.capture import capture
    from limbica.jobs.repositories import capture_commits

    wanted, hosts = {path.resolve() for path in only}, allowed_hosts(settings)
    before_feeling = partial(honour_old_watermarks, own_installs(settings))
    results, folders = list["Captured"](), set[str]()
    for choices, found in _transcripts(hosts, settings).items():
        paths = [path for path in found if not wanted or path.resolve() in wanted]
        runs = [capture(one, paths, choices, judge, before_feeling, progress) for one in routes]
        folders.update(*(run.folders for run in runs if choices.git))
        results += runs
    if any(install.git for install in hosts):
        capture_commits(settings.home, routes, folders, every=not only)
    return results


def _transcripts(installs: list[Install], settings: Settings) -> "dict[Choices, list[Path]]":
    """Their files, by what may be kept of them: consent to actions is given for each install."""
    from limbica.ingest.capture import Choices

    plain = Choices(settings.sensitivity, settings.capture_groups, learn=settings.learn)
    found: dict[Choices, list[Path]] = {}
    for install in installs:
        choices = plain._replace(include_actions=settings.capture_actions and install.actions)
        choices = choices._replace(git=bool(install.git))
        found.setdefault(choices, []).extend(host_named(install.host).transcripts(install))
    return found or {plain: []}


def start_in_background(
    settings: Settings, environment: Mapping[str, str], only: Sequence[Path] = ()
) -> None:
    """Start `limbica capture`, if a host allows it, as a process that outlives this one."""
    if not allowed_hosts(settings):
        return
    try:
        with _open_log(settings.home) as log:
            limits = [f"--only={os.path.abspath(path)}" for path in only]
            process = start_detached(
                settings, ["capture", "--background", *limits], log, environment
            )
    except OSError as error:
        print(f"limbica: capture could not be started: {error.strerror}.", file=sys.stderr)
    else:
        threading.Thread(target=process.wait, daemon=True).start()  # Leaves no zombie.


def keep_up_with_memories(routes: "list[Route]", settings: Settings) -> None:
    """Take in what the hosts' own models have noted, where an install allows it."""
    from limbica.ingest.host_notes import keep_up  # Loads the readers.

    installs = [one for one in allowed_hosts(settings) if one.memories]
    for install, route in product(installs, routes):
        paths = host_named(install.host).memory_files(install)
        try:
            keep_up(route, install.host, install.name, paths)
        except (OSError, InvalidInputError) as error:  # What is stored stays, until the next time.
            print(f"limbica: warning: a host's memories were not read: {error}", file=sys.stderr)


def _open_log(home: Path) -> BinaryIO:
    path = home / LOG_FILE
    is_full = path.exists() and path.stat().st_size > _LOG_BYTES
    return open(path, "wb" if is_full else "ab", opener=lambda at, how: os.open(at, how, PRIVATE))


@contextmanager
def turn(
    home: Path, entity: EntityName, *, background: bool, waits: bool = False
) -> Iterator[bool]:
    """Be the entity's only capture. One that a person runs waits; one in the background yields.

    With `waits` it waits a little first, as the other may have read a turn before that ended.
    """
    if background:
        _lower_priority()
    if not home.exists():
        make_private_folder(home)
    path = home / f"capture.{entity.workspace}.{entity.name}.lock"
    with ExitStack() as stack:
        is_ours = False
        with suppress(TimeoutError):
            stack.enter_context(locked(path, _WAIT_SECONDS * waits if background else None))
            is_ours = True
        yield is_ours


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _IDLE_PRIORITY_CLASS)
    else:
        with suppress(OSError):
            os.nice(_NICENESS)
