"""Claude Code as a language model."""

from pathlib import Path

from limbica.hosts.headless.program import HeadlessHost
from limbica.models.llm import objects_in

# `--safe-mode` drops hooks, plugins, servers and CLAUDE.md. Unlike `--bare`, it keeps a
# subscription's login. A version that lacks one of these options refuses to start.
_OPTIONS = ["--print", "--safe-mode", "--tools=", "--strict-mcp-config", "--disable-slash-commands"]
_OPTIONS += ["--no-session-persistence", "--output-format=json"]


class HeadlessClaudeCode(HeadlessHost):
    program = "claude"
    provider_variables = (
        "ANTHROPIC_BASE_URL",
        *(f"CLAUDE_CODE_USE_{cloud}" for cloud in ("BEDROCK", "VERTEX", "FOUNDRY")),
    )

    def _ask(self, instructions: Path, request: str) -> str:
        # These may come from an enclosing Claude Code session.
        for name in ("CLAUDECODE", "CLAUDE_CONFIG_DIR"):
            self._variables.pop(name, None)
        if self._install.config is None:
            self._variables["CLAUDE_CONFIG_DIR"] = str(self._install.folder)
        arguments = [*_OPTIONS, "--system-prompt-file", str(instructions)]
        done = self._run(arguments, instructions.parent, request)
        results = [one for one in objects_in(done.output) if one.get("type") == "result"]
        answer = str(results[-1].get("result") or "") if results else ""
        if done.status or not results or results[-1].get("is_error"):
            raise self._failure(answer or done.errors[-200:])
        return answer
