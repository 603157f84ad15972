"""OpenClaw's workspace: the skill's folder, the adopted mood and the files that show it."""

import os
import shlex
from contextlib import suppress
from functools import partial
from pathlib import Path

from limbica.files import atomic
from limbica.hosts.install import launcher
from limbica.hosts.install.plan import Plan
from limbica.hosts.install.records import Install
from limbica.hosts.openclaw import cron, skill
from limbica.hosts.openclaw.workspace import adoption, logs, pages, state_file, sync
from limbica.hosts.openclaw.workspace.bound import BoundWorkspace
from limbica.hosts.openclaw.workspace.pages import DASHBOARD
from limbica.operations.core.caller import Caller

_TEMPLATES = Path(skill.__file__).parent
_OUR_MARK = b"Written by Limbica"
_EXECUTABLE = 0o755
_VIEWS = (state_file.PATH, logs.FEELINGS, logs.EVENTS, pages.STATE_PAGE, pages.AGENTS, DASHBOARD)


def take_over(
    plan: Plan, install: Install, previous: Install | None, made: set[str], call: Caller
) -> None:
    """Adopt the workspace's mood and put the skill in the old one's place."""
    workspace = _workspace(install)
    adoption.read_state(workspace)  # Another tool's file stops the install here.
    if not previous or (previous.entity, previous.store) != (install.entity, install.store):
        intent = f"adopt any state and log in {workspace / 'memory'}, and keep a copy of each"
        plan.add(intent, partial(adoption.adopt, install, call))
    if not os.path.lexists(workspace / pages.AGENTS):
        made.add(pages.AGENTS)
    folder, kept = skill.folder_in(workspace), _kept_skill(workspace)
    is_replaced = os.path.lexists(folder) and not _is_ours(folder)
    if is_replaced:
        if os.path.lexists(kept):
            plan.move(kept, atomic.unused_name(kept, "older"))
        plan.move(folder, kept)
    for name, data in skill_files(install).items():
        mode = _EXECUTABLE if name.endswith(".sh") else None
        (plan.create if is_replaced else plan.write)(folder / name, data, mode)


def write_mood_files(plan: Plan, install: Install, call: Caller) -> None:
    """Write the files that show the mood, and make the jobs if they were asked for."""
    workspace = _workspace(install)
    paths = [workspace / name for name in _VIEWS]

    def write_views() -> list[str]:
        before = list(map(atomic.read_bytes, paths))
        sync.refresh(install.home, install.entity, call, store=install.store)
        BoundWorkspace(install, call).write_dashboard()
        return [
            f"{'Created' if old is None else 'Updated'} {path}"
            for path, old in zip(paths, before, strict=True)
            if atomic.read_bytes(path) != old
        ]

    plan.add(f"write {', '.join(_VIEWS)} in {workspace}", write_views)
    if install.cron:
        plan.add("schedule the decay and encoding jobs", partial(cron.schedule, install))
    plan.notes.append(f"Dashboard: {workspace / DASHBOARD}")


def clear(plan: Plan, install: Install) -> None:
    """Take out the block, the jobs and the skill. The state and logs stay, for the old skill."""
    workspace = _workspace(install)
    agents = workspace / pages.AGENTS
    if data := atomic.read_bytes(agents):
        rest = pages.without_block(data)
        if rest or pages.AGENTS not in install.made:
            plan.write(agents, rest)
        else:
            plan.remove(agents)
    if install.cron:
        plan.add("remove the decay and encoding jobs", partial(cron.cancel, install))
    folder, kept = skill.folder_in(workspace), _kept_skill(workspace)
    if folder.is_dir() and _is_ours(folder):
        for name in skill_files(install):
            plan.remove(folder / name)
        intent = f"put {kept} back" if os.path.lexists(kept) else f"remove {folder}"
        plan.add(intent, partial(_restore, folder, kept))


def skill_files(install: Install) -> dict[str, bytes]:
    """The content of the skill's folder. Its scripts hold the launcher's path, and no secret."""
    wrapper = (_TEMPLATES / "script.sh").read_text(encoding="utf-8")
    start = shlex.join([launcher.shell_path(install.home).as_posix(), install.name])
    purposes = {f"scripts/{name}.sh": purpose for name, (_, purpose) in skill.SCRIPTS.items()}
    purposes["install.sh"] = "Install the skill here again. Takes --with-cron."
    texts = {
        path: wrapper.format(purpose=purpose, launcher=start, name=Path(path).stem)
        for path, purpose in purposes.items()
    }
    texts["SKILL.md"] = (
        (_TEMPLATES / "SKILL.md")
        .read_text(encoding="utf-8")
        .replace("{dashboard}", str(_workspace(install) / DASHBOARD))
        .replace("{home}", str(install.home))
    )
    return {path: text.encode("utf-8", "surrogateescape") for path, text in texts.items()}


def _workspace(install: Install) -> Path:
    assert install.agent_folder
    return install.agent_folder


def _kept_skill(workspace: Path) -> Path:
    return workspace / f"skills.{adoption.KEPT}" / skill.NAME  # Where OpenClaw does not load it.


def _is_ours(folder: Path) -> bool:
    contents = [atomic.read_bytes(folder / name) for name in ("SKILL.md", "install.sh")]
    return any(_OUR_MARK in data for data in contents if data)


def _restore(folder: Path, kept: Path) -> list[str]:
    with suppress(OSError):  # Not empty: the user has put files there.
        (folder / "scripts").rmdir()
    with suppress(OSError):
        folder.rmdir()
    if not os.path.lexists(kept):
        return []
    plan = Plan()
    if os.path.lexists(folder):
        plan.move(folder, atomic.unused_name(kept, "added"))
    plan.move(kept, folder)
    report = list(plan.carry_out(dry_run=False))
    with suppress(OSError):
        kept.parent.rmdir()
    return report
