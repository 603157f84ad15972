"""Say why a passage was found, and whether it is likely to be about the query at all."""

import math
from functools import cache

import numpy as np

from limbica.bounds import Bounds
from limbica.language.traits import Trait
from limbica.retrieval.arrays import Floats, Ints, Mask
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.ranking.stages import Ranking

# Each reason, the signal behind it, and the value from which that signal counts, or its bound.
_REASONS = (
    ("exact", "literal", 0.1),
    ("keywords", "coverage", 0.01),
    ("phrase", "phrase", 0.3),
    ("meaning", "cosine", "meaning"),
    ("similar words", "tokens", "token_similar"),
    ("context", "context", 0.08),
    ("person", "person", 0.5),
    ("date", "date", 0.3),
)
_MOST_WORDS, _SOME_WORDS = 0.66, 0.25
_CHANCE_PER_TENFOLD = 0.03
_SESSION, _WORDED_SESSION, _ASSISTANT, _LEARNED = 0.15, 0.11, 0.05, 0.06  # On top of chance.
_HALF_THE_WORDS, _ONE_WORD = 0.5, 0.12
_NAME_LIKENESS = 0.05


def reasons(ranking: Ranking, rows: Ints, bounds: Bounds) -> list[tuple[str, ...]]:
    signals = ranking.signals
    own = "tokens" if "tokens" in signals else "keywords"
    absent = {"tokens": np.zeros(len(ranking.slots), np.float32)}
    signals = absent | signals | {"context": signals[f"{own}_in_window"] - signals[own]}
    counted = np.array([signals[name] for _, name, _ in _REASONS], np.float32) >= _least(bounds)
    [codes] = np.packbits(counted, axis=0, bitorder="little")  # So there can be eight at most.
    return list(map(_named, codes[rows].tolist()))


@cache
def _least(bounds: Bounds) -> Floats:
    values = (getattr(bounds, one) if isinstance(one, str) else one for *_, one in _REASONS)
    return np.fromiter(values, np.float32)[:, None]


@cache
def _named(code: int) -> tuple[str, ...]:
    """The reasons whose bits are set."""
    return tuple(one[0] for bit, one in enumerate(_REASONS) if code >> bit & 1) or ("nearest",)


def is_strong(view: View, prepared: PreparedQuery, ranking: Ranking) -> Mask:
    """Whether each passage is more like the query than the best of so many would be by chance."""
    signals, passages = ranking.signals, len(view.timeline.order)
    if (prepared.query.names_a_code or prepared.query.is_a_file) and prepared.by_keyword:
        return np.asarray(signals["literal"] > 0)
    strong = signals["literal"] >= _SOME_WORDS
    if prepared.query.names:  # Else it is nothing but stop words.
        strong |= signals["coverage"] >= _MOST_WORDS
    table, slots, query = view.table, ranking.slots, prepared.query
    if query.asks_what_happened:
        strong |= signals["on_date"] > 0
    if query.asks_unfinished:
        strong |= table.has(Trait.UNFINISHED, slots)
    if not prepared.model_can_read:
        return strong
    chance = view.bounds.chance + _CHANCE_PER_TENFOLD * math.log10(passages)
    likeness = (signals["cosine"] + signals["focus"]) / 2
    if prepared.names:
        # Whatever a person says is like a query that names them, so the other words must decide.
        likeness = (signals.get("tokens", signals["focus"]) + signals["focus"]) / 2 - _NAME_LIKENESS
    if prepared.query.asks_attribute and "other_tokens" in signals:
        only_the_owner = (signals["coverage"] > 0) & (
            signals["other_tokens"] < view.bounds.token_near
        )
        likeness = np.where(only_the_owner, 0, likeness)
    in_session = view.timeline.in_session(slots)
    is_talk = view.timeline.spoken(slots) & ~in_session
    if "other_tokens" in signals:
        # One shared word lifts the cosine, though nothing else of the query is there.
        partly = (signals["coverage"] > 0) & (signals["coverage"] < _HALF_THE_WORDS)
        one_word = partly & (signals["other_tokens"] < view.bounds.token_far) & ~is_talk
        likeness = likeness - _ONE_WORD * one_word
    # The lines of one project's sessions are all a little alike, and an assistant's most of all.
    bar = (
        chance
        + np.where(signals["coverage"] >= _SOME_WORDS, _WORDED_SESSION, _SESSION) * in_session
    )
    bar += _ASSISTANT * table.has(Trait.BY_ASSISTANT, slots) + _LEARNED * table.has(
        Trait.LEARNED, slots
    )
    answers = (signals["focus_of_question"] >= chance) & ~in_session
    return np.asarray(strong | (likeness >= bar) | answers)
