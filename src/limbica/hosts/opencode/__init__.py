"""OpenCode, which runs Limbica's hooks through a plugin."""

from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from limbica.hosts.adapter import Host, path_in
from limbica.hosts.hook_events import PLUGIN_EVENTS
from limbica.hosts.install.records import Install

if TYPE_CHECKING:
    from limbica.hosts.install.registration import Entries, Registration

_DATA = "XDG_DATA_HOME"


class OpenCode(Host):
    name = "opencode"
    title = "OpenCode"
    advice = "Restart it to load the server and the plugin."
    has_transcripts = True
    has_session_files = False
    asks_by_itself = False
    events = PLUGIN_EVENTS

    def locate(self) -> tuple[Path, Path | None]:
        folder = (path_in("XDG_CONFIG_HOME") or Path.home() / ".config") / "opencode"
        with_comments = folder / "opencode.jsonc"
        return folder, with_comments if with_comments.exists() else None

    def variables(self) -> dict[str, str]:
        return {_DATA: str(path_in(_DATA) or Path.home() / ".local" / "share")}

    def register(self, registration: "Registration") -> None:
        from limbica.hosts.install.launcher import server_command

        install = registration.install
        with registration.file(install.config or install.folder / "opencode.json") as file:
            file.server("mcp", entry={"type": "local", "command": server_command(install)})
            _ask_before(file, install.server, registration.ask_before_erasing())
        source = Path(__file__).with_name("plugin.js")
        registration.plugin(install.folder / "plugins" / "limbica.js", source)

    def transcripts(self, install: Install) -> list[Path]:
        from limbica.ingest.readers import opencode

        return opencode.find(Path((self.variables() | install.variables)[_DATA], "opencode"))


def _ask_before(file: "Entries", server: str, tools: tuple[str, ...]) -> None:
    """Make OpenCode ask before these tools.

    Its last matching rule wins, so ours is left out where it would override one of the user's.
    """
    rules = file.settings.get(("permission",)) or {}
    if not isinstance(rules, dict):  # One word for all tools, which is the user's choice.
        return
    for name in (f"{server}_{tool}" for tool in tools):
        strict = (rule for rule, action in rules.items() if action in ("ask", "deny"))
        if name in rules or not any(fnmatchcase(name, rule) for rule in strict):
            file.default(("permission", name), "ask")
