"""At a release: python -m tests.release.record

Saves the public interface, and what this format stores, for every later release to be tested on.
"""

import inspect
import json
import os
import shutil
import tempfile
from pathlib import Path

import click

from docs.generate import walk
from limbica import Limbica
from limbica.app import App
from limbica.domain import errors
from limbica.models.local import LocalEmbedder
from limbica.operations.admin.backup import write_backup
from limbica.operations.registry import all_operations
from limbica.settings import DEFAULT_MODEL, Settings, variable_of
from limbica.store import schema
from limbica.surfaces.cli.main import cli
from tests.support.agent import Agent, Clock
from tests.support.lives import live_a_little, readings
from tests.support.server import serving
from tests.support.users import User

FOLDER = Path(__file__).parent


def interface(home):
    """Every promise as one line, so that a later release must have each of them."""
    lines = []
    for name, operation in all_operations().items():
        lines.append(f"{operation.offer} operation {name} needs {operation.required}")
        lines += [
            f"argument {place} of {name}: {one}" for place, one in enumerate(operation.parameters)
        ]
    for context in walk(click.Context(cli, info_name="limbica")):
        options = [o for one in context.command.params for o in one.opts + one.secondary_opts]
        lines += [f"command {context.command_path} {option}".strip() for option in ("", *options)]
    with App(Settings(home)) as app, serving(app) as server:
        paths = server.client_for().get("/openapi.json").json()["paths"]
    lines += [f"route {method.upper()} {path}" for path in paths for method in paths[path]]
    lines += [f"method Limbica.{name}" for name in dir(Limbica) if not name.startswith("_")]
    lines += [f"setting {variable_of(name)}" for name in Settings._fields]
    failures = inspect.getmembers(errors, inspect.isclass)
    return sorted(lines + [f"error {name} {one.code} {one.status}" for name, one in failures])


def lasting_readings(agent):
    """All that can be read, less the wording and ranking that a release may improve."""
    return {
        name: value for name, value in readings(agent).items() if name not in ("startup", "search")
    }


def record(scratch):
    target = FOLDER / f"format-{schema.current_version()}"
    target.mkdir(exist_ok=True)
    with Agent(scratch / "data", None, Clock(), LocalEmbedder(DEFAULT_MODEL)) as agent:
        live_a_little(agent)
        _write_json(target / "readings.json", lasting_readings(agent))
        with (target / "backup.zip").open("wb") as file:
            write_backup(agent.app.services, agent.app.entity, file)
    # Zipped, as most of a small store is empty pages.
    shutil.make_archive(target / "store", "zip", scratch / "data", "limbica.db")
    user = User(scratch / "user", scratch / "other")
    user.limbica("install", "openclaw", "--no-capture")
    user.script("update-state", "--emotion", "joy", "--intensity", "0.7", "--trigger", "a release")
    shutil.copy(user.state_file, target)
    _write_json(FOLDER / "interface.json", interface(scratch / "data"))


def _write_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    os.environ["TZ"] = "UTC"
    os.environ.setdefault("HF_HOME", os.path.expanduser("~/.cache/huggingface"))
    with tempfile.TemporaryDirectory() as name:
        record(Path(name))
