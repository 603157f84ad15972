"""Claude Code."""

import re
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from limbica.domain.records import Json
from limbica.hosts.adapter import Host, path_in
from limbica.hosts.hook_events import CLAUDE_EVENTS, Hook, HookEvent
from limbica.hosts.install.records import Install

if TYPE_CHECKING:
    from mmap import mmap

    from limbica.hosts.headless.program import HeadlessHost
    from limbica.hosts.install.registration import Registration

_GUARDED_TOOLS = "Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit"
_ID_KEYS = (b'"uuid":', b'"uuid": ')
_PROMPT_ROW = rb'\{"parentUuid": ?([^,]++),[^{\n]*+\{"role": ?"user", ?"content": ?"(?!<)'


class ClaudeCode(Host):
    name = "claude-code"
    title = "Claude Code"
    advice = "Its next session starts with the briefing."
    has_transcripts = has_memories = True
    events = CLAUDE_EVENTS

    def locate(self) -> tuple[Path, Path | None]:
        folder, home = path_in("CLAUDE_CONFIG_DIR"), Path.home()
        return (folder, None) if folder else (home / ".claude", home / ".claude.json")

    def register(self, registration: "Registration") -> None:
        install = registration.install
        with registration.file(install.config or install.folder / ".claude.json") as file:
            file.server("mcpServers")
        with registration.file(install.folder / "settings.json") as file:
            file.hooks(matchers={"before-tool": _GUARDED_TOOLS}, in_any_shell=True)

    def read_event(self, hook: Hook, payload: Json, install: Install | None) -> HookEvent | None:
        return None if payload.get("is_interrupt") else HookEvent.of(payload)

    def count_losses(self, transcript: "mmap") -> int:
        """After a rewind, a prompt's parent is a row from before the prompt that came last."""
        prompts = pairwise(re.finditer(_PROMPT_ROW, transcript))
        return sum(
            all(transcript.find(key + one[1], last.end(), one.start()) < 0 for key in _ID_KEYS)
            for last, one in prompts
        )

    def headless(self) -> "type[HeadlessHost]":
        from limbica.hosts.headless.claude_code import HeadlessClaudeCode

        return HeadlessClaudeCode

    def memory_files(self, install: Install) -> list[Path]:
        return list(install.folder.glob("projects/*/memory/*.md"))

    def transcripts(self, install: Install) -> list[Path]:
        from limbica.ingest.readers import claude_code

        return claude_code.find(install.folder)
