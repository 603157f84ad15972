"""Gemini CLI."""

import json
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from limbica.domain.records import Json
from limbica.hosts.adapter import Host, path_in
from limbica.hosts.hook_events import Hook, HookEvent, text_in
from limbica.hosts.install.records import Install

if TYPE_CHECKING:
    from limbica.hosts.install.registration import Registration

_SHELL = "run_shell_command"
# Priority 250 is above a server's `trust`, and below the user's own "Always allow".
_POLICY = """\
# Written by Limbica. `limbica install` replaces this file.

# A headless run is offered only the tools that need no question.
[[rule]]
mcpName = "{server}"
toolName = "*"
toolAnnotations = {{ destructiveHint = false }}
decision = "allow"
priority = 0

[[rule]]
mcpName = "{server}"
toolName = {erasing}
decision = "ask_user"
priority = 250
"""


class Gemini(Host):
    name = "gemini"
    title = "Gemini CLI"
    advice = "Its next session starts with the briefing."
    asks_by_itself = False  # Earlier versions set `trust`.
    has_transcripts = True
    hears_after_clear = False
    keeps_transcript_name = False  # A resumed session starts under another.
    context_lost_at = rb'"\$rewindTo"|"removeIds"|"<state_snapshot>'
    events = MappingProxyType(
        {
            "session-start": "SessionStart",
            "prompt": "BeforeAgent",
            "tool-failure": "AfterTool",
            "stop": "AfterAgent",
            "before-tool": "BeforeTool",
        }
    )

    def locate(self) -> tuple[Path, Path | None]:
        return (path_in("GEMINI_CLI_HOME") or Path.home()) / ".gemini", None

    def register(self, registration: "Registration") -> None:
        install = registration.install
        with registration.file(install.folder / "settings.json") as file:
            file.withdraw(("mcpServers", install.server, "trust"), True)
            file.server("mcpServers")
            guarded = f"{_SHELL}|write_file|replace"
            file.hooks(
                matchers={"tool-failure": _SHELL, "before-tool": guarded}, ticks_per_second=1000
            )
        policy = _POLICY.format(
            server=install.server, erasing=json.dumps(registration.ask_before_erasing())
        )
        registration.own_file(install.folder / "policies" / "limbica.toml", policy)

    def read_event(self, hook: Hook, payload: Json, install: Install | None) -> HookEvent | None:
        event = HookEvent.of(payload)
        if output := text_in(payload.get("tool_response"), "llmContent"):
            from limbica.ingest.readers.gemini import error_in

            return event._replace(error=error_in(output) or "")
        return event

    def denial(self, reason: str) -> Json:
        return {"decision": "deny", "reason": reason}

    def transcripts(self, install: Install) -> list[Path]:
        from limbica.ingest.readers import gemini

        return gemini.find(install.folder)
