"""Raise a model's bounds for reminders until unrelated prompts seldom get one.

python -m training.reminders path/to/data [--model multilingual] [--home DIR]

Run it after `training.bounds`. It uses people of PrefEval whom the benchmark does not.
"""

import tempfile
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from benchmarks.reminder_data import Person, load_people, load_unrelated
from limbica.domain.entities import EntityName
from limbica.ingest.capture import Choices, capture
from limbica.ingest.routing import Route
from limbica.models import fit as fitting
from limbica.runtime.app import App
from training import fits

MOST_TOLD, STEP, STORES = 0.07, 0.02, 3
PEOPLE_MEASURED = 7
RAISED = ("rule_", "work_")  # Those of earlier talk made no difference.


def store(app: App, person: Person, folder: Path) -> tuple[EntityName, str]:
    """The entity, and the project that its sessions are in."""
    entity = EntityName.parse(f"person-{person.chat.number}")
    if not app.call("get_conversations", {}, entity=entity)["items"]:
        person.write(folder / "sessions", folder)
        route = Route(app.caller(entity=entity), app.projects, entity, is_default=True)
        capture(route, sorted(folder.rglob("*.jsonl")), Choices(), None, lambda files: None)
    fits.embed_all(app, entity)
    return entity, app.call("get_conversations", {}, entity=entity)["items"][0]["project"]


def share_told(app: App, stores: list[tuple[EntityName, str]], prompts: list[str]) -> float:
    told = []
    for number, prompt in enumerate(prompts):
        entity, project = stores[number % len(stores)]
        arguments = {"prompt": prompt, "project": project, "dry_run": True}
        told.append(bool(app.call("get_reminders", arguments, entity=entity)["text"]))
    return mean(told)


def main() -> None:
    arguments = fits.parse_arguments(__doc__, "the folder of data")
    people = load_people(arguments.data, PEOPLE_MEASURED)[:STORES]
    prompts, fitted = load_unrelated(arguments.data), fitting.fit_of(arguments.model)
    with tempfile.TemporaryDirectory() as folder, fits.scratch_app(arguments) as app:
        stores = [store(app, one, Path(folder, str(n))) for n, one in enumerate(people)]
        with patch.object(fitting, "_read", lambda name: fitted):
            while (share := share_told(app, stores, prompts)) > MOST_TOLD:
                print(f"{share:.1%} get a reminder.", flush=True)
                bounds = fitted.bounds._asdict()
                raised = {n: round(bounds[n] + STEP, 3) for n in bounds if n.startswith(RAISED)}
                fitted = fitted._replace(bounds=fitted.bounds._replace(**raised))
    print(f"{share:.1%} get a reminder, with the bounds that are saved.")
    fits.save(fitted)


if __name__ == "__main__":
    main()
