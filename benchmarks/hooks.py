"""A user of Claude Code with Limbica installed, whose hooks run as the host would run them."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.client import run_limbica, variables_for


class Installed:
    def __init__(self, folder: Path) -> None:
        self.folder = folder  # The user's home folder.
        self.home = folder / "data"

    def run(self, *arguments: object) -> str:
        return run_limbica(self.home, *arguments)

    def start(self, session: str, cwd: Path) -> str:
        return self._hook("SessionStart", session, cwd, source="startup")

    def prompt(self, session: str, cwd: Path, prompt: str) -> str:
        return self._hook("UserPromptSubmit", session, cwd, prompt=prompt)

    def _hook(self, event: str, session: str, cwd: Path, **more: str) -> str:
        hooks = json.loads((self.folder / ".claude" / "settings.json").read_bytes())["hooks"]
        given = {"hook_event_name": event, "session_id": session, "cwd": str(cwd), **more}
        output = subprocess.run(
            hooks[event][0]["hooks"][0]["command"],
            shell=True,
            input=json.dumps(given).encode(),
            env=variables_for(self.home),
            capture_output=True,
            check=True,
        ).stdout
        return json.loads(output)["hookSpecificOutput"]["additionalContext"] if output else ""


@contextmanager
def installed() -> Iterator[Installed]:
    # The capture that a session's start sets off may still be running at the end.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        user = Installed(Path(name))
        (user.folder / ".claude" / "projects").mkdir(parents=True)
        user.run("install", "claude-code", "--capture")
        try:
            yield user
        finally:
            user.run("stop")
