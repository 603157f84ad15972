"""GitHub Copilot CLI. Under Claude Code's names for its events, it sends that host's fields."""

import json
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from limbica.domain.records import Json
from limbica.hosts.adapter import Host, path_in
from limbica.hosts.hook_events import CLAUDE_EVENTS, Hook, HookEvent, text_in
from limbica.hosts.install.records import Install

if TYPE_CHECKING:
    from limbica.hosts.install.registration import Registration

_HOOK_SECONDS = 30


class Copilot(Host):
    name = "copilot"
    title = "Copilot CLI"
    advice = "Its next session starts with the briefing."
    has_transcripts = True
    context_lost_at = rb'\{"type":"session\.(?:compaction_complete|truncation|snapshot_rewind)"'
    events = MappingProxyType(CLAUDE_EVENTS | {"tool-failure": "PostToolUse"})

    def locate(self) -> tuple[Path, Path | None]:
        return path_in("COPILOT_HOME") or Path.home() / ".copilot", None

    def register(self, registration: "Registration") -> None:
        from limbica.hosts.install.launcher import hook_command

        install = registration.install
        with registration.file(install.folder / "mcp-config.json") as file:
            file.server("mcpServers")
        hooks = {}
        for hook in self.hooks(install):
            # It refuses a call whose hook fails, as ours would once the data folder is gone.
            command = hook_command(install, hook)["command"] + " || exit 0" * (
                hook == "before-tool"
            )
            entry = {"type": "command", "command": command, "timeoutSec": _HOOK_SECONDS}
            hooks[self.events[hook]] = [entry]
        text = json.dumps({"version": 1, "hooks": hooks}, indent=2) + "\n"
        registration.own_file(install.folder / "hooks" / "limbica.json", text)

    def read_event(self, hook: Hook, payload: Json, install: Install | None) -> HookEvent | None:
        from limbica.ingest.readers import copilot

        event = HookEvent.of(payload)
        session = (
            text_in(payload, "parent_agent_id") or event.session or text_in(payload, "sessionId")
        )
        if install and session and not event.transcript:
            event = event._replace(transcript=str(copilot.file_of(install.folder, session)))
        output = text_in(payload.get("tool_result"), "text_result_for_llm") or ""
        return event._replace(session=session, error=event.error or copilot.error_in(output) or "")

    def reply(self, hook: Hook, context: str) -> Json:
        return {"additionalContext": context}

    def denial(self, reason: str) -> Json:
        return {"permissionDecision": "deny", "permissionDecisionReason": reason}

    def transcripts(self, install: Install) -> list[Path]:
        from limbica.ingest.readers import copilot

        return copilot.find(install.folder)
