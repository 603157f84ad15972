"""What the scripts that fit a model's numbers share: the choice of model, its stores, its file."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from limbica.domain.entities import EntityName
from limbica.models.fit import FOLDER, Fit
from limbica.models.names import HUB_NAMES
from limbica.runtime.app import App
from limbica.settings import Settings


def parse_arguments(description: str | None, data: str) -> argparse.Namespace:
    """`model` comes back as its name on the hub."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help=data)
    parser.add_argument("--model", choices=HUB_NAMES, default="english")
    parser.add_argument("--home", type=Path, help="keep the stores here, to spare embedding again")
    arguments = parser.parse_args()
    arguments.model = HUB_NAMES[arguments.model]
    return arguments


@contextmanager
def scratch_app(arguments: argparse.Namespace) -> Iterator[App]:
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(arguments.home or Path(home), model=arguments.model)
        with App(settings) as app:
            yield app


def embed_all(app: App, entity: EntityName) -> None:
    while app.call("embed_pending", {}, entity=entity)["pending"]:
        pass


def save(fit: Fit) -> None:
    saved = {"projection": fit.projection, "bounds": fit.bounds._asdict(), "weights": fit.weights}
    path = Path(str(FOLDER), f"{fit.name}.json")
    path.write_text(f"{json.dumps(saved, indent=2)}\n", encoding="utf-8")
