"""Run the stages, from every passage down to a scored short list."""

from typing import NamedTuple

import numpy as np

from limbica.models.fit import Weights
from limbica.retrieval.arrays import Floats, Ints, Mask, highest
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.candidates import find_candidates
from limbica.retrieval.ranking.first_cut import leaders
from limbica.retrieval.ranking.late_interaction import phrase_signals, token_signals
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.ranking.session_signals import session_signals
from limbica.retrieval.ranking.signals import Candidates, Signals, index_signals

SHORT_LIST = 100
_NEAREST = 10  # So many of the nearest by cosine are on the short list, whatever their score.


class Ranking(NamedTuple):
    slots: Ints
    scores: Floats
    signals: Signals
    distances: Floats  # NaN where the passage or the query has no vector.


def rank_passages(
    view: View, prepared: PreparedQuery, allowed: Mask, memories: int, threshold: float
) -> Ranking | None:
    """The best passages closer than the threshold, from at least so many memories if possible."""
    slots = find_candidates(view, prepared, allowed, memories)
    if not len(slots):
        return None
    cosines = view.table.vectors.cosines(slots, np.array([prepared.vector, prepared.focus]))
    candidates = Candidates.of(view, slots)
    signals = first_signals(view, prepared, candidates, cosines)
    measured = view.table.vectors.present[slots] & prepared.by_meaning
    distances = np.where(measured, np.sqrt(np.maximum(2 - 2 * cosines[0], 0)), np.nan)
    distances = distances.astype(np.float64).round(4)  # As shown, so that none shows too far.
    close = (~(distances >= threshold)).nonzero()[0]
    if not len(close):
        return None

    scores = _scores(view, slots, signals, "index") + 1e-4 * view.timeline.recency[slots]
    chosen = np.zeros(len(slots), np.bool_)
    chosen[leaders(close, scores[close], view.table.seq[slots], SHORT_LIST, memories)] = True
    chosen[close[highest(cosines[0][close], _NEAREST * prepared.by_meaning or 1)]] = True
    kept = chosen.nonzero()[0]
    short_list = slots[kept]
    signals = {name: values[kept] for name, values in signals.items()}
    signals |= phrase_signals(view, prepared, short_list)
    signals |= token_signals(view, prepared, candidates.only(kept), signals)
    scores = _scores(view, short_list, signals, "tokens" if "tokens" in signals else "index")
    return Ranking(short_list, scores, signals, distances[kept])


def first_signals(
    view: View, prepared: PreparedQuery, candidates: Candidates, cosines: Floats
) -> Signals:
    signals, slots = index_signals(view, prepared, candidates, cosines), candidates.slots
    if view.timeline.in_session(slots).any():
        signals |= session_signals(view, prepared, slots, signals)
    return signals


def _scores(view: View, slots: Ints, signals: Signals, stage: str) -> Floats:
    scores = weigh(signals, view.fit.weights[stage])
    if "in_session" not in signals:
        return scores
    own = weigh(signals, view.fit.weights[f"session_{stage}"])
    return np.where(view.timeline.in_session(slots), own, scores)


def weigh(signals: Signals, weights: Weights) -> Floats:
    names = [name for name in weights if name in signals]
    rows = np.array([signals[name] for name in names], np.float32)
    return np.asarray(np.array([weights[name] for name in names], np.float32) @ rows, np.float64)
