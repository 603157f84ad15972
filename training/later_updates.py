"""Fit the weights by which a later turn is taken to change a fact, into `models/fits/`.

python -m training.later_updates path/to/beam/chats.jsonl [--model multilingual] [--home DIR]

It learns from the months and the chats that are not held back. A line should go first where it
holds the new form of a changed fact. For any other question, no line should.
"""

import re
import tempfile
from collections.abc import Callable, Iterator
from datetime import UTC
from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.session_data import Chat, Json, Weeks, load_chats, load_months
from limbica.domain.entities import EntityName
from limbica.domain.times import to_datetime
from limbica.ingest.capture import Choices, capture
from limbica.ingest.routing import Route
from limbica.language.query import parse_query
from limbica.models.fit import Weights, fit_of
from limbica.operations.core.mind import Mind
from limbica.retrieval.arrays import Floats
from limbica.retrieval.ranking import stages
from limbica.retrieval.ranking.later_updates import update_signals
from limbica.retrieval.ranking.ordering import in_order, statement_of
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.runtime.app import App
from limbica.store import index_rows
from training import fits
from training.sessions import store

PENALTY = 0.08
# A missed change leaves the agent wrong. A false one only moves the answer down by one place.
MISSED = 2.0

Example = tuple[dict[str, float], bool]


def store_month(app: App, weeks: Weeks, name: str, folder: Path) -> Mind:
    entity = EntityName.parse(name)
    if not app.call("get_conversations", {}, entity=entity)["items"]:
        weeks.make_folders(folder)
        paths = [weeks.write(session, folder / "sessions", folder) for session in weeks.sessions]
        route = Route(app.caller(entity=entity), app.projects, entity, is_default=True)
        capture(route, paths, Choices(include_actions=True), None, lambda files: None)
    fits.embed_all(app, entity)
    return Mind(app.services, entity)


def examples(
    mind: Mind, questions: list[Json], is_new_form: Callable[[Json, str], bool]
) -> Iterator[Example]:
    embedder = mind.services.query_embedder()
    with mind.index.current(mind.reading, embedder.name) as view:
        allowed = view.table.alive
        for asked in questions:
            query = parse_query(asked["question"], to_datetime(mind.now).date())
            prepared = PreparedQuery(view, query, embedder.embed_query(asked["question"]), UTC)
            ranked = stages.rank_passages(view, prepared, allowed, 10, threshold=2)
            older = ranked and statement_of(
                view, prepared, in_order(view, prepared, ranked, allowed, 10)
            )
            if ranked is None or older is None:
                continue
            slots, signals = update_signals(view, prepared, ranked, older, allowed)
            keys = view.table.keys(slots)
            texts = index_rows.texts(view.tx, keys)
            for row, key in enumerate(keys):
                signs = {name: float(values[row]) for name, values in signals.items()}
                yield signs, is_new_form(asked, texts[key])


def _updates_month(asked: Json, text: str) -> bool:
    return bool(asked["outdated"] and re.search(asked["answer"], text, re.IGNORECASE))


def _updates_chat(chat: Chat, asked: Json, text: str) -> bool:
    return asked["kind"] == "knowledge_update" and chat.score(asked, text) > 0


def fit(data: list[Example]) -> Weights:
    names = list(data[0][0])
    values = np.array([[signs[name] for name in names] for signs, _ in data])
    sides = np.array([1 if wanted else -1 for _, wanted in data])
    costs, penalties = np.where(sides > 0, MISSED, 1), PENALTY * (np.array(names) != "bias")

    def loss(weights: Floats) -> tuple[float, Floats]:
        margins = sides * (values @ weights)
        misfit = costs @ np.logaddexp(0, -margins) + penalties @ weights**2
        return misfit, 2 * penalties * weights - (costs * sides * expit(-margins)) @ values

    best = minimize(loss, np.zeros(len(names)), jac=True).x.round(2).tolist()
    return dict(zip(names, best, strict=True))


def main() -> None:
    arguments = fits.parse_arguments(__doc__, "BEAM's chats.jsonl")
    fitted = fit_of(arguments.model)
    fitted.weights["later_updates"] = {"bias": -1}  # The order is taken as it is with no update.
    data: list[Example] = []
    with tempfile.TemporaryDirectory() as folder, fits.scratch_app(arguments) as app:
        for n, weeks in enumerate(load_months(held_back=False)):
            mind = store_month(app, weeks, f"month-{n}", Path(folder, str(n)))
            data += examples(mind, weeks.questions, _updates_month)
        for chat in load_chats(arguments.data)[::2]:
            data += examples(store(app, chat), chat.questions, partial(_updates_chat, chat))
    fitted.weights["later_updates"] = fit(data)
    fits.save(fitted)


if __name__ == "__main__":
    main()
