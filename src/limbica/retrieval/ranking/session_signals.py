"""Signals for the lines of a session with an assistant, where who spoke and in which turn count."""

import numpy as np

from limbica.language.traits import NOT_PROSE, Trait
from limbica.retrieval.arrays import Floats, Ints
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.ranking.signals import Signals

_TRAITS = (Trait.BY_USER, NOT_PROSE, Trait.FILLER, Trait.STANDING, Trait.CHANGE, Trait.UNFINISHED)


def session_signals(view: View, prepared: PreparedQuery, slots: Ints, known: Signals) -> Signals:
    table, timeline, query = view.table, view.timeline, prepared.query

    by_user, not_prose, filler, standing, change, unfinished = table.have(_TRAITS, slots)
    prose = 1 - not_prose
    by_assistant, said = 1 - by_user, by_user * prose
    distinct, turns = np.unique(timeline.turn(slots), return_inverse=True)

    def best_in_turn(values: Floats) -> Floats:
        best = np.zeros(len(slots), np.float32)
        np.maximum.at(best, turns, values)
        return best[turns]

    unasked = not query.asks_assistant
    of_request = best_in_turn(by_user * (known["cosine"] + known["coverage"]))
    return {
        "in_session": np.ones(len(slots), np.float32),
        "prose": prose,
        "substantive": 1 - filler,
        "by_user": said * unasked,
        "own_words_asked": said * query.asks_own_words,
        "advice_asked": by_assistant * prose * query.asks_assistant,
        "cosine_of_user": said * unasked * known["cosine"],
        "keywords_of_user": said * unasked * known["keywords"],
        "standing": said * standing,
        "rules_asked": said * standing * query.asks_rules,
        "change": said * change,
        "unfinished_asked": unfinished * query.asks_unfinished,
        "full_coverage": known["coverage"] ** 3,
        "keywords_in_turn": _coverage_of_turns(view, prepared, distinct)[turns],
        "cosine_of_reply": by_user * best_in_turn(by_assistant * known["cosine"]),
        "match_of_request": by_assistant * prose * of_request * query.asks_assistant,
        "opens_on_date": said * known["on_date"] * (timeline.depth(slots) == 0),
    }


def _coverage_of_turns(view: View, prepared: PreparedQuery, turns: Ints) -> Floats:
    """The share of the keywords in each turn: a request, with all that answers it."""
    owners, bounds = view.timeline.ranges_of(turns)
    holds = np.zeros((len(prepared.keywords), len(turns)), np.float32)
    for row, keyword in zip(holds, prepared.keywords, strict=True):
        row[owners[keyword.holders.count_between(bounds) > 0]] = 1
    return prepared.weights @ holds
