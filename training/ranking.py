"""Fit the ranking's weights on LoCoMo's first five conversations, into `models/fits/`.

python -m training.ranking path/to/locomo10.json [--model multilingual] [--home DIR]

The benchmark's three settings, and the same talk cut into short messages, are fitted together
through the product's own stages. No weight may be negative, and some have a floor that is set by
hand: chats between two friends hold no notes, error codes, quotations or other scripts, so they
cannot teach what those are worth. tests/retrieval/test_ranking.py holds the floors' cases.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from benchmarks import locomo_data
from benchmarks.locomo_data import FITTED, SETTINGS, Conversation, Question, Turn
from limbica.domain.entities import EntityName
from limbica.domain.filters import Filters
from limbica.domain.records import SEARCHABLE_TYPES
from limbica.domain.times import to_datetime
from limbica.language.query import parse_query
from limbica.models.fit import Weights, fit_of
from limbica.operations.core.mind import Mind
from limbica.retrieval.arrays import Floats, Ints
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking import stages
from limbica.retrieval.ranking.candidates import find_candidates
from limbica.retrieval.ranking.late_interaction import phrase_signals
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.ranking.signals import Candidates, Signals
from limbica.runtime.app import App
from limbica.store import index_rows
from training import fits

FLOORS = {
    "cosine": 0.5,
    "cosine_of_note": 10.0,
    "keywords": 1.0,
    "tokens": 1.0,
    "note_on_date": 3.0,
    "mention": 0.3,
    "literal": 22.0,
    "quotation": 5.0,
    "verbatim": 6.0,
}
PENALTY = 4e-3  # On each squared weight, in units of its signal's spread.
EVERYTHING = Filters(SEARCHABLE_TYPES)

Stage = Callable[[View, PreparedQuery], tuple[Ints, Signals]]


class Example(NamedTuple):
    signals: Signals
    wanted: Floats  # Each candidate's share of the question's evidence.


def index_stage(view: View, prepared: PreparedQuery) -> tuple[Ints, Signals]:
    slots = find_candidates(view, prepared, view.passing(EVERYTHING), 10)
    cosines = view.table.vectors.cosines(slots, np.stack([prepared.vector, prepared.focus]))
    signals = stages.first_signals(view, prepared, Candidates.of(view, slots), cosines)
    return slots, signals | phrase_signals(view, prepared, slots)


def token_stage(view: View, prepared: PreparedQuery) -> tuple[Ints, Signals]:
    ranked = stages.rank_passages(view, prepared, view.passing(EVERYTHING), 10, threshold=2)
    assert ranked
    return ranked.slots, ranked.signals


def in_bursts(conversation: Conversation) -> Conversation:
    """The same talk as people type it in a messenger: a sentence a message, each with its time.

    Of an evidence turn's sentences, the one most like the answer and the question is wanted.
    """
    messages: dict[Turn, list[Turn]] = {}
    sent: Counter[int] = Counter()
    for turn in conversation.turns:
        speaker, words = turn.text.split(": ", 1)
        for sentence in re.split(r"(?<=[.!?])\s+", words.strip()):
            sent[turn.session] += 1
            date = datetime.fromisoformat(turn.date) + timedelta(seconds=40 * sent[turn.session])
            message = Turn(f"{speaker}: {sentence}", turn.session, date.isoformat())
            messages.setdefault(turn, []).append(message)

    def likeness(question: Question, message: Turn) -> tuple[int, int]:
        answer, asked, said = (
            parse_query(text, datetime.now(UTC).date()).keywords.keys()
            for text in (question.answer, question.text, message.text)
        )
        return 2 * len(answer & said) + len(asked & said), len(message.text)

    def narrowed(question: Question) -> Question:
        wanted = (
            max(messages[turn], key=partial(likeness, question)) for turn in question.evidence
        )
        return question._replace(evidence=tuple(wanted))

    return Conversation([*chain(*messages.values())], [*map(narrowed, conversation.questions)])


def store(app: App, entity: EntityName, conversation: Conversation, setting: str) -> Mind:
    if Mind(app.services, entity).entity is None:
        for (name, arguments), _ in locomo_data.writes(conversation, setting):
            app.call(name, arguments, entity=entity)
    fits.embed_all(app, entity)
    return Mind(app.services, entity)


def examples(mind: Mind, questions: list[Question], stage: Stage) -> Iterator[Example]:
    embedder = mind.services.query_embedder()
    with mind.index.current(mind.reading, embedder.name) as view:
        for question in questions:
            query = parse_query(question.text, to_datetime(mind.now).date())
            slots, signals = stage(
                view, PreparedQuery(view, query, embedder.embed_query(question.text), UTC)
            )
            keys = view.table.keys(slots)
            texts = index_rows.texts(view.tx, keys)
            evidence = {turn.text.strip() for turn in question.evidence}
            wanted = np.array([texts[key].strip() in evidence for key in keys]) / len(evidence)
            if wanted.any():
                yield Example(signals, wanted)


def fit(data: list[Example]) -> Weights:
    """Maximise the evidence's likelihood under a softmax over each question's candidates."""
    names = list(data[0].signals)
    values = np.concatenate([np.transpose([row.signals[name] for name in names]) for row in data])
    wanted = np.concatenate([row.wanted for row in data])
    sizes = np.array([len(row.wanted) for row in data])
    starts = np.cumsum(sizes) - sizes
    values -= np.repeat(np.add.reduceat(values, starts) / sizes[:, None], sizes, axis=0)
    spreads = np.maximum(values.std(axis=0), 0.05)
    values /= spreads
    mass = np.repeat(np.add.reduceat(wanted, starts), sizes)

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = values @ weights
        log_shares = scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes)
        slope = (mass * np.exp(log_shares) - wanted) @ values / len(data)
        misfit = -wanted @ log_shares / len(data)
        return misfit + PENALTY * weights @ weights, slope + 2 * PENALTY * weights

    floors = np.array([FLOORS.get(name, 0) for name in names]) * spreads
    best = minimize(loss, floors, jac=True, bounds=[(floor, None) for floor in floors])
    weights = (best.x / spreads).round(2).tolist()
    return {name: weight for name, weight in zip(names, weights, strict=True) if weight}


def main() -> None:
    arguments = fits.parse_arguments(__doc__, "locomo10.json")
    conversations, fitted = locomo_data.load(arguments.data)[:FITTED], fit_of(arguments.model)
    talks = [(talk, setting) for setting in SETTINGS for talk in conversations]
    talks += [(in_bursts(talk), "moments") for talk in conversations]
    with fits.scratch_app(arguments) as app:
        stored = [
            (store(app, EntityName.parse(f"talk-{number}"), talk, setting), talk.questions)
            for number, (talk, setting) in enumerate(talks)
        ]
        # The first set chooses the short list that the second is fitted on.
        for name, stage in (("index", index_stage), ("tokens", token_stage)):
            data = [row for mind, questions in stored for row in examples(mind, questions, stage)]
            fitted.weights[name] = fit(data)
    fits.save(fitted)


if __name__ == "__main__":
    main()
