"""The first stage: a cheap look at every passage, to pick the few hundred worth scoring."""

import numpy as np

from limbica.language.traits import Trait
from limbica.retrieval.arrays import Floats, Ints, Mask, highest
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.prepared_query import PreparedQuery

_BY_ALL_SIGNS = 220
_BY_MEANING_ALONE = 40
_REPLIES = 120
_WIDENING = 8
_FOLLOWERS = np.array([-2, -1, 1, 2])  # An answer may share no word with its question.
# Against a cosine's weight of 1.
_KEYWORDS, _LITERALS, _PERSON, _DATE, _RECENCY = 1.0, 1.0, 0.15, 0.4, 1e-4


def find_candidates(view: View, prepared: PreparedQuery, allowed: Mask, memories: int) -> Ints:
    """Slots in rising order, from at least so many memories where that many qualify."""
    table = view.table
    promise = _RECENCY * view.timeline.recency
    findable = table.vectors.present & prepared.by_meaning
    meaning = None
    if prepared.by_meaning:
        meaning = promise + table.vectors.rough_cosines(prepared.vector + prepared.focus)
        promise = meaning.copy()
    for term, weight, slots, strengths in prepared.keywords:
        promise[slots] += (_KEYWORDS + _LITERALS * prepared.query.literals.get(term, 0)) * (
            weight * strengths
        )
        findable[slots] = True
    for name in prepared.names:
        named = (table.speaker == name) | (table.person == name)
        promise += np.float32(_PERSON) * named
        findable |= named & prepared.by_keyword
    if prepared.query.periods:
        promise += _DATE * (timeliness := prepared.timeliness(table.date))
        findable |= (timeliness == 1) & prepared.by_keyword

    findable &= allowed
    # An assistant says ten times as much as its user, so the two do not compete for places.
    by_assistant = table.has(Trait.BY_ASSISTANT, slice(None))
    [replies], [slots] = (findable & by_assistant).nonzero(), (findable & ~by_assistant).nonzero()
    seeds = leaders(slots, promise[slots], table.seq, _BY_ALL_SIGNS, memories)
    others, links = view.timeline.neighbours(seeds[~view.timeline.in_session(seeds)], _FOLLOWERS)
    chosen = np.zeros(len(table), np.bool_)
    chosen[seeds] = chosen[others[links > 0]] = True
    chosen[leaders(replies, promise[replies], table.seq, _REPLIES, memories)] = True
    if meaning is not None:
        chosen[slots[highest(meaning[slots], _BY_MEANING_ALONE)]] = True
    return (chosen & findable).nonzero()[0]


def leaders(slots: Ints, scores: Floats, seqs: Ints, count: int, memories: int) -> Ints:
    """The best slots, in no order, and more if a few long memories would crowd the others out."""
    best = slots[highest(scores, count)]
    if len(best) < len(slots) and len(set(seqs[best].tolist())) < memories:
        while True:  # Sorting all of a large store would take longer than the rest of a search.
            count *= _WIDENING
            rows = highest(scores, count)
            ranked = slots[rows[np.argsort(-scores[rows])]]
            firsts = np.sort(np.unique(seqs[ranked], return_index=True)[1])
            if len(firsts) >= memories or count >= len(slots):
                break
        best = np.union1d(best, ranked[firsts[:memories]])
    return best
