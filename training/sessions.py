"""Fit the weights for the lines of sessions, and write them into `models/fits/`.

python -m training.sessions path/to/beam/chats.jsonl [--model multilingual] [--home DIR]

A store holds sessions and notes together, and their scores must compare. So a fifth of each
chat's user messages are stored as notes, which keep the weights that `training.ranking` gave them.
BEAM nearly always asks for the user's words. Queries that are made from the chats' own passages
ask for the assistant's, so that a good match there is not buried.
"""

import random
from collections.abc import Iterator
from datetime import UTC
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from benchmarks.session_data import Chat, load_chats
from limbica.domain.entities import EntityName
from limbica.domain.times import to_datetime
from limbica.language.query import STOP_WORDS, parse_query
from limbica.language.terms import words
from limbica.language.traits import NOT_PROSE, Trait
from limbica.models.fit import Weights, fit_of
from limbica.operations.core.mind import Mind
from limbica.retrieval.arrays import Floats, Ints, Mask
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking import stages
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.ranking.signals import Signals
from limbica.runtime.app import App
from limbica.store import index_rows, messages
from training import fits
from training.ranking import Stage, index_stage, token_stage

# BEAM's questions name no days of the chat, error codes or files, so these are set by hand.
FIXED = {
    "literal": 14.0,
    "date": 5.0,
    "on_date": 4.0,
    "opens_on_date": 2.0,
    "unfinished_asked": 7.0,
    "rules_asked": 2.5,
    "person": 1.0,
    "quotation": 3.0,
    "verbatim": 4.0,
    "substantive": 2.0,
}
FITTED = (
    "keywords", "coverage", "full_coverage", "cosine", "focus", "phrase", "tokens", "every_token",
    "every_token_lead", "tells_when", "prose", "by_user", "own_words_asked", "advice_asked",
    "cosine_of_user", "keywords_of_user", "standing", "change", "keywords_in_turn",
    "cosine_of_reply", "match_of_request", "in_session",
)  # fmt: skip
PENALTY = 6e-3
NOTES = 0.2
MADE_QUERIES = 8  # Of each of the two kinds, for each chat.
MADE_WEIGHT = 0.3


class Asked(NamedTuple):
    text: str
    evidence: list[Ints]  # For each piece of evidence, the slots of which any one will do.
    weight: float = 1.0


class Example(NamedTuple):
    signals: Signals
    in_session: Mask
    wanted: Mask  # One row for each piece of evidence.
    weight: float


def store(app: App, chat: Chat) -> Mind:
    entity, dice = EntityName.parse(f"chat-{chat.number}"), random.Random(chat.number)
    if not app.call("get_conversations", {}, entity=entity)["items"]:
        for number, session in enumerate(chat.sessions):
            said = []
            for one in session:
                if one["role"] == "user" and len(one["text"]) < 600 and dice.random() < NOTES:
                    # A day apart, as notes that are not a dialogue.
                    day = to_datetime(dice.randrange(10**15, 2 * 10**15 * 3 // 4)).isoformat()
                    app.call("add_moment", {"event": one["text"], "date": day}, entity=entity)
                    one = one | {"text": "Go on."}
                said.append({name: one[name] for name in ("role", "text", "date")})
            arguments = {"title": f"Session {number}", "messages": said}
            app.call("archive_conversation", arguments, entity=entity)
    fits.embed_all(app, entity)
    return Mind(app.services, entity)


def questions(view: View, chat: Chat) -> Iterator[Asked]:
    table, dice = view.table, random.Random(chat.number)
    every = view.timeline.order
    texts = dict(
        zip(
            every.tolist(),
            map(index_rows.texts(view.tx, table.keys(every)).get, table.keys(every)),
            strict=True,
        )
    )
    slots_of = {text: np.array([slot]) for slot, text in texts.items() if not table.message[slot]}
    for seq in set(table.seq[table.message > 0].tolist()):
        for message in messages.every(view.tx, seq):
            own = table.alive & (table.seq == seq) & (table.message == message.n)
            slots_of[message.text] = np.flatnonzero(own)
    for question in chat.questions:
        said = (chat.messages[n]["text"] for n in question["evidence"])
        yield Asked(question["question"], [slots_of[text] for text in said if text in slots_of])

    def some_words(slot: int, count: int) -> str:
        telling = [w for w in dict.fromkeys(words(texts[slot])) if w.lower() not in STOP_WORDS]
        start = dice.randrange(max(len(telling) - 2 * count, 1))
        near = telling[start : start + 2 * count]
        return " ".join(
            near[n] for n in sorted(dice.sample(range(len(near)), min(count, len(near))))
        )

    prose = every[~table.has(NOT_PROSE, every) & (table.postings.lengths[every] > 20)]
    for slot in dice.sample(prose[table.has(Trait.BY_ASSISTANT, prose)].tolist(), MADE_QUERIES):
        yield Asked(some_words(slot, 5), [np.array([slot])], MADE_WEIGHT)
    for slot in dice.sample(prose[table.has(Trait.BY_USER, prose)].tolist(), MADE_QUERIES):
        turn = np.array(view.timeline.slots_of_turn(slot, 0, 400))
        reply = turn[table.has(Trait.BY_ASSISTANT, turn)]
        yield Asked(f"What did you suggest about {some_words(slot, 6)}?", [reply], MADE_WEIGHT)


def examples(mind: Mind, chat: Chat, stage: Stage) -> Iterator[Example]:
    embedder = mind.services.query_embedder()
    with mind.index.current(mind.reading, embedder.name) as view:
        for asked in questions(view, chat):
            query = parse_query(asked.text, to_datetime(mind.now).date())
            slots, signals = stage(
                view, PreparedQuery(view, query, embedder.embed_query(asked.text), UTC)
            )
            wanted = np.array([np.isin(slots, one) for one in asked.evidence])
            if wanted.any():
                weight, present = asked.weight / len(wanted), wanted[wanted.any(axis=1)]
                yield Example(signals, view.timeline.in_session(slots), present, weight)


def fit(data: list[Example], of_notes: Weights) -> Weights:
    """Maximise the likelihood that a softmax over the candidates picks the evidence."""
    names = [name for name in FITTED if name in data[0].signals]
    values = [np.transpose([row.signals[n] * row.in_session for n in names]) for row in data]
    bases = [
        np.where(
            row.in_session, stages.weigh(row.signals, FIXED), stages.weigh(row.signals, of_notes)
        )
        for row in data
    ]
    spreads = np.concatenate([v[row.in_session] for v, row in zip(values, data, strict=True)]).std(
        axis=0
    )
    penalties = PENALTY * np.maximum(spreads, 0.1) ** 2 * (np.array(names) != "in_session")
    total = sum(row.weight * len(row.wanted) for row in data)

    def loss(weights: Floats) -> tuple[float, Floats]:
        misfit, slope = 0.0, np.zeros(len(names))
        for row, features, base in zip(data, values, bases, strict=True):
            scores = base + features @ weights
            shares = np.exp(scores - np.logaddexp.reduce(scores)) + 1e-12
            found = row.wanted * shares
            misfit -= row.weight * np.log(found.sum(axis=1)).sum()
            pull = (found / found.sum(axis=1, keepdims=True)).sum(axis=0)
            slope += row.weight * (len(found) * shares - pull) @ features
        return misfit / total + penalties @ weights**2, slope / total + 2 * penalties * weights

    bounds = [(None if name == "in_session" else 0, None) for name in names]
    best = minimize(loss, np.ones(len(names)), jac=True, bounds=bounds).x.round(2).tolist()
    return FIXED | {name: weight for name, weight in zip(names, best, strict=True) if weight}


def main() -> None:
    arguments = fits.parse_arguments(__doc__, "BEAM's chats.jsonl")
    chats, fitted = load_chats(arguments.data)[::2], fit_of(arguments.model)  # Half are held back.
    with fits.scratch_app(arguments) as app:
        stored = [(store(app, chat), chat) for chat in chats]
        for name, stage in (("index", index_stage), ("tokens", token_stage)):
            data = [row for mind, chat in stored for row in examples(mind, chat, stage)]
            fitted.weights[f"session_{name}"] = fit(data, fitted.weights[name])
    fits.save(fitted)


if __name__ == "__main__":
    main()
