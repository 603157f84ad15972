"""The five hosts: where each keeps its settings, and what it can take."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from limbica.hosts.install.records import OPENCLAW, Install


class Host(NamedTuple):
    title: str
    config: str  # The file of MCP servers, from the host's folder.
    servers: tuple[str, ...]  # Where they stand in it.
    tools: str = "all"
    hooks: str | None = None  # The file that takes a session-start hook.
    has_transcripts: bool = False
    advice: str = "Restart it to load the server."


HOSTS = {
    OPENCLAW: Host("OpenClaw", "openclaw.json", ("mcp", "servers"), "core", None, True, ""),
    "claude-code": Host(
        "Claude Code",
        ".claude.json",
        ("mcpServers",),
        hooks="settings.json",
        has_transcripts=True,
        advice="Its next session starts with the briefing.",
    ),
    "codex": Host(
        "Codex",
        "config.toml",
        ("mcp_servers",),
        hooks="hooks.json",
        has_transcripts=True,
        advice="Codex runs a hook only once you trust it: review it with /hooks.",
    ),
    "cursor": Host("Cursor", "mcp.json", ("mcpServers",), "core"),
    "claude-desktop": Host("Claude Desktop", "claude_desktop_config.json", ("mcpServers",)),
}


def locate(host: str) -> tuple[Path, Path | None]:
    """The host's own folder as the environment has it, and its file of servers if elsewhere."""
    home = Path.home()
    match host:
        case "claude-code":
            folder = path_in("CLAUDE_CONFIG_DIR")
            return (folder, None) if folder else (home / ".claude", home / ".claude.json")
        case "codex":
            return path_in("CODEX_HOME") or home / ".codex", None
        case "cursor":
            return home / ".cursor", None
        case "claude-desktop":
            return _application_settings(home) / "Claude", None
    folder = path_in("OPENCLAW_STATE_DIR") or (path_in("OPENCLAW_HOME") or home) / ".openclaw"
    return folder, path_in("OPENCLAW_CONFIG_PATH")


def config_file(install: Install) -> Path:
    return install.config or install.folder / HOSTS[install.host].config


def path_in(variable: str) -> Path | None:
    value = os.environ.get(variable, "").strip()
    return Path(os.path.abspath(os.path.expanduser(value))) if value else None


def _application_settings(home: Path) -> Path:
    if sys.platform == "darwin":
        return home / "Library" / "Application Support"
    if sys.platform == "win32":
        return path_in("APPDATA") or home / "AppData" / "Roaming"
    return path_in("XDG_CONFIG_HOME") or home / ".config"
