"""Where OpenClaw keeps its settings and an agent's workspace."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from limbica.files import atomic
from limbica.files.json_text import JsonText
from limbica.files.text import decode
from limbica.hosts.adapter import path_in
from limbica.hosts.install.records import Install

PATH_VARIABLES = (
    "OPENCLAW_HOME",
    "OPENCLAW_STATE_DIR",
    "OPENCLAW_CONFIG_PATH",
    "OPENCLAW_WORKSPACE_DIR",
)


def state_folder() -> Path:
    profile = os.environ.get("OPENCLAW_PROFILE", "").strip()
    name = ".openclaw" if profile.lower() in ("", "default") else f".openclaw-{profile}"
    return path_in("OPENCLAW_STATE_DIR") or (path_in("OPENCLAW_HOME") or Path.home()) / name


def config_file(install: Install) -> Path:
    return install.config or install.folder / "openclaw.json"


def setting(install: Install, *keys: str) -> Any:
    """A value of `openclaw.json`. A file that cannot be read is reported when it is edited."""
    with suppress(ValueError, RecursionError):
        return JsonText(decode(atomic.read_bytes(config_file(install)) or b"")).get(keys)
    return None


def workspaces(install: Install) -> dict[str, Path]:
    """Each agent's workspace, as OpenClaw works it out. The default agent comes first."""
    agents = _object(setting(install, "agents"))
    entries = {name: _object(entry) for name, entry in _object(agents.get("entries")).items()}
    listed = agents.get("list") if isinstance(agents.get("list"), list) else None  # Older versions.
    entries |= {str(entry.get("id")): entry for entry in map(_object, listed or ())}
    first = next((name for name, entry in entries.items() if entry.get("default")), None)
    first = first or (next(iter(entries)) if entries and "main" not in entries else "main")
    root = _path(install, _object(agents.get("defaults")).get("workspace"))
    named = install.variables.get("OPENCLAW_WORKSPACE_DIR")
    found = {first: root or _path(install, named) or install.folder / "workspace"}
    for name, entry in entries.items():
        usual = root / name if root else install.folder / f"workspace-{name}"
        found[name] = _path(install, entry.get("workspace")) or found.get(name, usual)
    return {name: path.resolve() for name, path in found.items()}


def _path(install: Install, value: object) -> Path | None:
    if not isinstance(value, str) or not (text := os.path.expandvars(value.strip())):
        return None
    home = install.variables.get("OPENCLAW_HOME")
    is_in_home = home and text.startswith(("~/", "~\\"))
    return Path(str(home), text[2:]) if is_in_home else Path(os.path.expanduser(text))


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
