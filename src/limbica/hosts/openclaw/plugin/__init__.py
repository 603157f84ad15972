"""The plugin through which OpenClaw runs Limbica's hooks."""

import json
import re
from pathlib import Path

from limbica.hosts.install.records import Install
from limbica.hosts.install.registration import Entries, Registration
from limbica.hosts.openclaw import places

# An older OpenClaw may not know the plugin's settings, and does not start on an unknown one.
_OLDEST = (2026, 9)


def write(registration: Registration) -> bool:
    """Plan the plugin's files. False if this OpenClaw is too old for it."""
    install = registration.install
    version = str(places.setting(install, "meta", "lastTouchedVersion"))
    numbers = tuple(map(int, re.findall(r"\d{1,4}", version)[:2]))
    if numbers and numbers < _OLDEST and not registration.is_removal:
        registration.plan.notes.append(
            f"OpenClaw {version} is too old for the plugin that gives reminders, and asks "
            "before a tool erases. The agent gets no such tool. "
            "Upgrade it, and install again."
        )
        return False
    package = {
        "name": install.server,
        "version": "1.0.0",
        "type": "module",
        "openclaw": {"extensions": ["./index.js"]},
    }
    manifest = {
        "id": install.server,
        "name": "Limbica",
        "activation": {"onStartup": True},
        "contracts": {"agentToolResultMiddleware": ["openclaw", "codex"]},
        "configSchema": {"type": "object", "additionalProperties": False},
    }
    folder = _folder(install)
    source, erasing = Path(__file__).with_name("index.js"), registration.ask_before_erasing()
    registration.plugin(folder / "index.js", source, erasing=erasing)
    for name, content in (("package.json", package), ("openclaw.plugin.json", manifest)):
        registration.own_file(folder / name, json.dumps(content, indent=2) + "\n")
    return True


def enable(file: Entries, install: Install) -> None:
    entry = {"enabled": True, "hooks": {"allowConversationAccess": True}}
    file.default(("plugins", "entries", install.server), entry)
    file.item(("plugins", "load", "paths"), str(_folder(install)))
    if file.settings.get(("plugins", "allow")):  # With no list, every plugin is allowed.
        file.item(("plugins", "allow"), install.server)


def _folder(install: Install) -> Path:
    return install.folder / f"{install.server}-plugin"
