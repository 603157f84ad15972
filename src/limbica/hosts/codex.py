"""Codex."""

from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from limbica.domain.records import Json
from limbica.hosts.adapter import Host, path_in
from limbica.hosts.hook_events import CLAUDE_EVENTS, Hook, HookEvent, text_in
from limbica.hosts.install.records import Install

if TYPE_CHECKING:
    from limbica.hosts.headless.program import HeadlessHost
    from limbica.hosts.install.registration import Registration

_STARTUP_WAIT_MILLISECONDS = 10_000


class Codex(Host):
    name = "codex"
    title = "Codex"
    advice = "Codex runs a hook only once you trust it: review them with /hooks."
    has_transcripts = has_memories = True
    context_lost_at = rb'"thread_rolled_back"'
    events = MappingProxyType(CLAUDE_EVENTS | {"tool-failure": "PostToolUse"})

    def locate(self) -> tuple[Path, Path | None]:
        return path_in("CODEX_HOME") or Path.home() / ".codex", None

    def register(self, registration: "Registration") -> None:
        folder = registration.install.folder
        with registration.file(folder / "config.toml") as file:
            # Else its first request goes out before our tools are there. `required = true` would
            # do too, but Codex then refuses to start when Limbica is broken.
            file.default(("mcp_optional_startup_grace_ms",), _STARTUP_WAIT_MILLISECONDS)
            file.server("mcp_servers")
        with registration.file(folder / "hooks.json") as file:
            file.hooks(matchers={"tool-failure": "Bash", "before-tool": "Bash|apply_patch"})

    def read_event(self, hook: Hook, payload: Json, install: Install | None) -> HookEvent | None:
        event = HookEvent.of(payload)
        if output := text_in(payload, "tool_response"):
            from limbica.domain.sessions.tool_output import mentions_error

            # It has no event for a failure, and does not give the exit status.
            return event._replace(error=output if mentions_error(output) else "")
        return event

    def headless(self) -> "type[HeadlessHost]":
        from limbica.hosts.headless.codex import HeadlessCodex

        return HeadlessCodex

    def memory_files(self, install: Install) -> list[Path]:
        patterns = ("MEMORY.md", "raw_memories.md", "rollout_summaries/*.md")
        return [path for one in patterns for path in install.folder.glob(f"memories/{one}")]

    def transcripts(self, install: Install) -> list[Path]:
        from limbica.ingest.readers import codex

        return codex.find(install.folder)
