"""OpenClaw: a skill and a block in its workspace, and a plugin that speaks on every turn."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from limbica.domain.entities import EntityName
from limbica.domain.errors import ConflictError
from limbica.domain.records import Json
from limbica.hosts.adapter import Host, Request, path_in
from limbica.hosts.hook_events import PLUGIN_EVENTS, Hook, HookEvent
from limbica.hosts.install.records import Install, list_installs
from limbica.hosts.openclaw import NAME, places, skill, turns

if TYPE_CHECKING:
    from limbica.hosts.install.plan import Plan
    from limbica.hosts.install.registration import Registration
    from limbica.operations.core.caller import Caller


class OpenClaw(Host):
    name = NAME
    title = "OpenClaw"
    advice = "Restart its gateway to load the plugin."
    tools = "core"
    has_transcripts = True
    has_session_files = False
    needs_store = True  # To adopt the workspace's mood.
    keeps_context = False
    asks_by_itself = False
    events = PLUGIN_EVENTS

    def locate(self) -> tuple[Path, Path | None]:
        return places.state_folder(), path_in("OPENCLAW_CONFIG_PATH")

    def place(self, home: Path, request: Request) -> Install:
        place = super().place(home, Request())._replace(variables=self.variables())
        known, agent = places.workspaces(place), os.environ.get("AGENT_ID", "")
        named = request.agent_folder or path_in("WORKSPACE")
        workspace = Path(named or known.get(agent) or next(iter(known.values())))
        workspace = workspace.expanduser().resolve()
        owner = next((name for name, path in known.items() if path == workspace), place.agent_id)
        return place._replace(agent_folder=workspace, agent_id=owner, cron=request.cron)

    def variables(self) -> dict[str, str]:
        paths = {name: str(path) for name in places.PATH_VARIABLES if (path := path_in(name))}
        profile = os.environ.get("OPENCLAW_PROFILE")
        return paths | ({"OPENCLAW_PROFILE": profile} if profile else {})

    def misplaced(self, place: Install, entity: EntityName | None) -> Install | None:
        for other in list_installs(place.home, NAME):
            is_same = (other.folder, other.agent_id) == (place.folder, place.agent_id)
            is_meant = is_same and entity in (None, other.entity) and not path_in("WORKSPACE")
            if is_meant and self._unused_workspace(other):
                return other
        return None

    def default_entity(self, previous: Install | None) -> EntityName | None:
        return previous.entity if previous else None  # A workspace stays with its entity.

    def fit(
        self, wanted: Install, previous: Install | None, *, is_named: bool, is_chosen: bool
    ) -> Install:
        wanted = wanted._replace(
            agent_id=os.environ.get("AGENT_ID") or (previous or wanted).agent_id
        )
        if previous:
            return wanted._replace(server=previous.server)
        installs = list_installs(wanted.home, NAME)
        others = [other for other in installs if other.agent_folder and other.agent_folder.is_dir()]
        is_taken = any(
            (other.entity, other.store) == (wanted.entity, wanted.store) for other in others
        )
        if others and not is_named and (is_taken or not is_chosen):
            raise ConflictError(
                f"{others[0].agent_folder} is bound to {others[0].entity} already. Say whose this "
                "second workspace is: limbica --entity NAME install openclaw --dir "
                f"{wanted.agent_folder}. "
                f"Or free the first: limbica uninstall openclaw --dir {others[0].agent_folder}"
            )
        used = {other.server for other in others if other.folder == wanted.folder}
        names = (wanted.server, f"limbica-{wanted.entity.name}", f"limbica-{wanted.name[-8:]}")
        return wanted._replace(server=next(name for name in names if name not in used))

    def register(self, registration: "Registration") -> None:
        from limbica.hosts.openclaw import groups, plugin

        install = registration.install
        has_plugin = plugin.write(registration)  # First: OpenClaw does not start if it is missing.
        with registration.file(places.config_file(install)) as file:
            if has_plugin:
                plugin.enable(file, install)
            is_ours = install.name in str(file.settings.get(("mcp", "servers", install.server)))
            file.server("mcp", "servers")
            if not registration.is_removal:
                registration.plan.notes.append(groups.restrict(file.settings, install.server))
            elif is_ours:
                groups.lift(file.settings, install.server)
        if not registration.is_removal and (fault := self._unused_workspace(install)):
            registration.plan.notes.append(fault)

    def prepare(
        self,
        plan: "Plan",
        install: Install,
        previous: Install | None,
        made: set[str],
        call: "Caller",
    ) -> None:
        from limbica.hosts.openclaw.install import take_over

        take_over(plan, install, previous, made, call)

    def finish(self, plan: "Plan", install: Install, call: "Caller") -> None:
        from limbica.hosts.openclaw.install import write_mood_files

        write_mood_files(plan, install, call)

    def clear(self, plan: "Plan", install: Install) -> None:
        from limbica.hosts.openclaw.install import clear

        clear(plan, install)

    def fault(self, install: Install) -> str | None:
        assert install.agent_folder
        if not (skill.folder_in(install.agent_folder) / "scripts").is_dir():
            return (
                f"The skill is gone from {install.agent_folder}. Run `limbica install openclaw "
                f"--dir {install.agent_folder}` again, or `limbica uninstall` with the same "
                "arguments."
            )
        return self._unused_workspace(install)

    def _unused_workspace(self, install: Install) -> str | None:
        """A warning if OpenClaw's settings name another workspace than this install's.

        If they name none, we cannot tell, since OpenClaw may get it from a variable.
        """
        known = places.workspaces(install)
        used = known.get(install.agent_id)
        is_configured = "'workspace':" in str(places.setting(install, "agents"))
        if used is None or not is_configured or install.agent_folder in known.values():
            return None
        return (
            f"OpenClaw's workspace is {used}, so its model sees nothing of {install.agent_folder}. "
            "`limbica install openclaw` moves the install there."
        )

    def notes(self, install: Install) -> list[Path]:
        from limbica.ingest.readers.notes import find_notes

        return find_notes(install.agent_folder) if install.agent_folder else []

    def read_event(self, hook: Hook, payload: Json, install: Install | None) -> HookEvent | None:
        return turns.read_event(hook, payload, install)

    def transcripts(self, install: Install) -> list[Path]:
        from limbica.ingest.readers import openclaw_jsonl, openclaw_sqlite

        agent = install.folder / "agents" / install.agent_id
        return openclaw_sqlite.find(agent) + openclaw_jsonl.find(agent)
