"""Keeping a bound workspace's files and the ledger in step."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from limbica.domain.entities import EntityName
from limbica.domain.errors import ConflictError, LimbicaError, UnavailableError
from limbica.hosts.install.records import Install, list_installs
from limbica.hosts.openclaw import NAME
from limbica.operations.core.caller import Caller

if TYPE_CHECKING:
    from limbica.hosts.openclaw.workspace.bound import BoundWorkspace

# A step's own calls must not start another: this thread holds the workspace's lock already.
_thread = threading.local()


@contextmanager
def sync_files(
    home: Path, entity: EntityName, call: Caller, *, store: str = "", changes: bool
) -> Iterator[None]:
    """Take in hand edits before a call that uses the mood; rewrite the files if it changes it.

    Trouble with the files never fails the call. It is reported on stderr.
    """
    installs = [] if getattr(_thread, "in_step", False) else _bound_to(home, entity, store)
    problems = _each(installs, call, _import_edits if changes else _sync)
    yield
    if changes:
        problems += _each(installs, call, _sync)
    _report(problems)


def refresh(home: Path, entity: EntityName, call: Caller, *, store: str = "") -> None:
    """Bring the files up to date as the mood decays."""
    _raise(_each(_bound_to(home, entity, store), call, _sync))


def rewrite(install: Install, call: Caller) -> None:
    """Write the files even if the mood's words have not changed."""
    _raise(_each([install], call, lambda workspace: workspace.sync(force=True)))


def read_watermark(install: Install) -> str | None:
    from limbica.hosts.openclaw.workspace import state_file

    assert install.agent_folder
    with suppress(state_file.BrokenStateError, ConflictError):
        if value := (state_file.read(install.agent_folder) or {}).get(state_file.WATERMARK):
            return str(value)
    return None


def set_watermark(install: Install, call: Caller, value: str | None) -> None:
    from limbica.hosts.openclaw.workspace.state_file import WATERMARK

    extra = {WATERMARK: value}
    _raise(_each([install], call, lambda workspace: workspace.sync(force=True, extra=extra)))


def _bound_to(home: Path, entity: EntityName, store: str) -> list[Install]:
    return [
        install
        for install in list_installs(home, NAME)
        if (install.entity, install.store) == (entity, store)
        if install.agent_folder and install.agent_folder.is_dir()
    ]


def _each(
    installs: list[Install], call: Caller, step: Callable[["BoundWorkspace"], None]
) -> list[str]:
    """Take a step in each workspace, and return what went wrong."""
    problems: list[str] = []
    for install in installs:
        # Imported here, as most entities have no workspace.
        from limbica.hosts.openclaw.workspace.bound import (
            BoundWorkspace,
            failure,
        )

        workspace = BoundWorkspace(install, call)
        _thread.in_step = True
        try:
            with workspace.locked():
                step(workspace)
        except (OSError, LimbicaError) as error:
            problems.append(failure(error))
        finally:
            _thread.in_step = False
        _report(workspace.notices)
        problems += workspace.problems
    return problems


def _import_edits(workspace: "BoundWorkspace") -> None:
    with suppress(ConflictError):  # The rewrite after the call reports it.
        workspace.import_edits()


def _sync(workspace: "BoundWorkspace") -> None:
    workspace.sync()


def _report(messages: list[str]) -> None:
    for message in dict.fromkeys(messages):
        with suppress(OSError):  # Stderr may be a file on the same full disk.
            print(f"limbica: {message}", file=sys.stderr)


def _raise(problems: list[str]) -> None:
    if problems:
        raise UnavailableError(" ".join(problems))
