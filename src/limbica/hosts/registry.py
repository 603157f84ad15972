"""The hosts that Limbica can be installed in."""

from importlib import import_module

from limbica.domain.errors import InvalidInputError
from limbica.hosts.adapter import Host
from limbica.text import listed

# Name: module and class. A hook loads only the one that it needs.
HOSTS = {
    "openclaw": "openclaw.host:OpenClaw",
    "claude-code": "claude_code:ClaudeCode",
    "codex": "codex:Codex",
    "gemini": "gemini:Gemini",
    "opencode": "opencode:OpenCode",
    "copilot": "copilot:Copilot",
    "cursor": "cursor:Cursor",
    "claude-desktop": "claude_desktop:ClaudeDesktop",
}
DEFAULT_HOST = "claude-code"  # Whose shape a hook has when no install runs it.


def host_named(name: str) -> Host:
    if name not in HOSTS:
        raise InvalidInputError(f"There is no host {name!r}. Limbica knows {listed([*HOSTS])}.")
    module, _, kind = HOSTS[name].partition(":")
    host: Host = getattr(import_module(f"{__package__}.{module}"), kind)()
    return host
