"""A user with a home of their own and a cleared environment, for installers and scripts."""

import json
import os
import subprocess

from limbica.runtime.app import App
from limbica.settings import Settings
from tests.support.processes import LIMBICA


class User:
    def __init__(self, folder, data_folder):
        self.home = folder
        self.data_folder = data_folder
        self.workspace = folder / ".openclaw" / "workspace"
        self.skill = self.workspace / "skills" / "amygdala-memory"
        self.state_file = self.workspace / "memory" / "emotional-state.json"
        self.log_file = self.workspace / "memory" / "emotional-log.jsonl"
        self.agents_file = self.workspace / "AGENTS.md"
        folder.mkdir(exist_ok=True)

    def run(self, *command, env=None, check=True, **options):
        """Run a program as cron would, only with even less on its PATH."""
        done = subprocess.run(
            list(map(str, command)),
            env={"HOME": str(self.home), "PATH": "/nonexistent", "LIMBICA_RESIDENT": "0"}
            | (env or {}),
            encoding="utf-8",
            timeout=300,
            **{"input": "", "capture_output": True, "cwd": self.home} | options,
        )
        assert not check or done.returncode == 0, done.stderr + done.stdout
        return done

    def limbica(self, *arguments, env=None, **options):
        own = {"LIMBICA_HOME": str(self.data_folder), "HF_HOME": os.environ["HF_HOME"], "TZ": "UTC"}
        return self.run(*LIMBICA, *arguments, env=own | (env or {}), **options)

    def script(self, name, *arguments, **options):
        return self.run(self.skill / "scripts" / f"{name}.sh", *arguments, **options)

    def app(self, **options):
        return App(Settings(self.data_folder), **options)

    def call(self, name, /, **arguments):
        with self.app() as app:
            return app.call(name, arguments)

    def dimensions(self):
        return self.call("get_mood")["dimensions"]

    def state(self):
        return json.loads(self.state_file.read_bytes())

    def log(self, name="emotional-log.jsonl"):
        lines = (self.workspace / "memory" / name).read_bytes().splitlines()
        return list(map(json.loads, lines))

    def write(self, path, content):
        """Put text, bytes or JSON into a file, given whole or from the home."""
        path = self.home / path
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def files(self):
        paths = (path for path in self.home.rglob("*") if path.is_file())
        return {path.relative_to(self.home).as_posix(): path.read_bytes() for path in paths}
