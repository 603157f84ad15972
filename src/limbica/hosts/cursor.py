"""Cursor. Written from reports of its hooks, and not tested against Cursor itself."""

import re
from contextlib import suppress
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from limbica.domain.records import Json
from limbica.files import atomic
from limbica.hosts.adapter import Host
from limbica.hosts.hook_events import Hook, HookEvent, text_in
from limbica.hosts.install.records import FOLDER_VARIABLE, Install

if TYPE_CHECKING:
    from limbica.hosts.install.plan import Plan
    from limbica.hosts.install.registration import Registration


class Cursor(Host):
    name = "cursor"
    title = "Cursor"
    advice = "Restart it to load the server and the hooks, which are untested in Cursor itself."
    tools = "core"
    has_transcripts = True
    events = MappingProxyType(
        {
            "session-start": "sessionStart",
            "prompt": "beforeSubmitPrompt",
            "tool-failure": "postToolUseFailure",
            "stop": "stop",
            "before-tool": "preToolUse",
        }
    )

    def locate(self) -> tuple[Path, Path | None]:
        return Path.home() / ".cursor", None

    def register(self, registration: "Registration") -> None:
        folder = registration.install.folder
        with registration.file(folder / "mcp.json") as file:
            # It may start a server in the home folder.
            file.default(("mcpServers", "limbica", "env", FOLDER_VARIABLE), "${workspaceFolder}")
            file.server("mcpServers")
        with registration.file(folder / "hooks.json") as file:
            file.hooks(in_groups=False)
            file.withdraw_hook("tool-failure", "postToolUse", in_groups=False)
            file.default(("version",), 1, needed_by=("hooks",))

    def sent(self, payload: Json) -> bool:
        return "cursor_version" in payload or "workspace_roots" in payload

    def read_event(self, hook: Hook, payload: Json, install: Install | None) -> HookEvent | None:
        from limbica.domain.sessions.tool_output import mentions_error

        event, roots = HookEvent.of(payload), payload.get("workspace_roots")
        root = roots[0] if isinstance(roots, list) and roots and isinstance(roots[0], str) else ""
        output = text_in(payload, "error_message") or text_in(payload, "tool_output") or ""
        return event._replace(
            session=text_in(payload, "conversation_id") or event.session,
            folder=re.sub(r"^/(?=[A-Za-z]:)", "", root) or event.folder,  # It writes /C:/code.
            is_personal=not (root or event.folder),
            error=event.error or (output if event.command and mentions_error(output) else ""),
        )

    def reply(self, hook: Hook, context: str) -> Json:
        return {"additional_context": context} | ({"continue": True} if hook == "prompt" else {})

    def denial(self, reason: str) -> Json:
        return {"permission": "deny", "agent_message": reason}

    def before_capture(self, event: HookEvent, install: Install | None) -> None:
        from limbica.ingest.readers import cursor

        project = cursor.project_of(Path(event.transcript or ""))
        if install and project and project.parent == install.folder / "projects":
            with suppress(OSError):
                folder = (event.folder or "").encode("utf-8", "replace")
                atomic.replace(project / cursor.FOLDER_FILE, folder, durable=False)

    def clear(self, plan: "Plan", install: Install) -> None:
        from limbica.ingest.readers import cursor

        for path in install.folder.glob(f"projects/*/{cursor.FOLDER_FILE}"):
            plan.remove(path)

    def transcripts(self, install: Install) -> list[Path]:
        from limbica.ingest.readers import cursor

        return cursor.find(install.folder)
