"""The first stage: a cheap look at many passages, to pick the few hundred worth scoring."""

import numpy as np

from limbica.language.traits import Trait
from limbica.retrieval.arrays import Floats, Ints, Mask, highest, union
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.first_cut import FirstCut, is_worth_cutting
from limbica.retrieval.ranking.prepared_query import PreparedQuery

_BY_ALL_SIGNS = 220
_BY_MEANING_ALONE = 40
_REPLIES = 120
_WIDENING = 8
_SPARE = 3  # The first cut passes on so many times as many as are wanted.
_FOLLOWERS = np.array([-2, -1, 1, 2])  # An answer may share no word with its question.
# Against a cosine's weight of 1.
_KEYWORDS, _LITERALS, _PERSON, _DATE, _RECENCY = 1.0, 1.0, 0.15, 0.4, 1e-4


def find_candidates(view: View, prepared: PreparedQuery, allowed: Mask, memories: int) -> Ints:
    """Slots in rising order, from at least so many memories where that many qualify."""
    table = view.table
    is_large = is_worth_cutting(allowed)
    pool = _pool(view, prepared, allowed, memories) if is_large else allowed.nonzero()[0]
    if not len(pool):
        return pool
    promise = _RECENCY * view.timeline.recency.take(pool)
    findable = table.vectors.present.take(pool) & prepared.by_meaning
    meaning = None
    if prepared.by_meaning:
        meaning = promise + table.vectors.rough_cosines(pool, prepared.vector + prepared.focus)
        promise = meaning.copy()
    worded = _keyword_factors(prepared) @ prepared.strengths(pool)
    promise += worded
    findable |= worded > 0
    for name in prepared.names:
        named = (table.speaker.take(pool) == name) | (table.person.take(pool) == name)
        promise += np.float32(_PERSON) * named
        findable |= named & prepared.by_keyword
    if prepared.query.periods:
        promise += _DATE * (timeliness := prepared.timeliness(table.date.take(pool)))
        findable |= (timeliness == 1) & prepared.by_keyword

    # An assistant says ten times as much as its user, so the two do not compete for places.
    by_assistant = table.having(Trait.BY_ASSISTANT).take(pool)
    [replies], [rows] = (findable & by_assistant).nonzero(), (findable & ~by_assistant).nonzero()
    slots = pool[rows]
    seeds = leaders(slots, promise[rows], table.seq, _BY_ALL_SIGNS, memories)
    chosen = np.zeros(len(table), np.bool_)
    chosen[seeds] = chosen[_followers(view, seeds)] = True
    chosen[leaders(pool[replies], promise[replies], table.seq, _REPLIES, memories)] = True
    if meaning is not None:
        chosen[slots[highest(meaning[rows], _BY_MEANING_ALONE)]] = True
    return pool[chosen.take(pool) & findable]


def _pool(view: View, prepared: PreparedQuery, allowed: Mask, memories: int) -> Ints:
    """Of many passages, those that may be candidates. It weighs the same signs, roughly."""
    table, cut = view.table, FirstCut(view.table)
    by_assistant = table.having(Trait.BY_ASSISTANT)
    said, replies = allowed & ~by_assistant, allowed & by_assistant
    nearest: Ints = np.zeros(0, np.intp)
    if prepared.by_meaning:
        cut.add_meaning(prepared.vector + prepared.focus, allowed)
        nearest = cut.best(said, _SPARE * _BY_MEANING_ALONE)
    cut.add_keywords([one.holders for one in prepared.keywords], _keyword_factors(prepared))
    for name in prepared.names:
        cut.add((table.speaker == name) | (table.person == name), _PERSON, prepared.by_keyword)
    if prepared.query.periods:
        dates, lengths = view.timeline.dates
        timeliness = prepared.timeliness(dates)
        cut.add_to_ranges(_DATE * timeliness, lengths, (timeliness == 1) & prepared.by_keyword)
    seeds = cut.best(said, _SPARE * _BY_ALL_SIGNS, memories)
    followers = _followers(view, seeds)
    answers = cut.best(replies, _SPARE * _REPLIES, memories)
    return union(nearest, seeds, followers[allowed[followers]], answers)


def _keyword_factors(prepared: PreparedQuery) -> Floats:
    literals = [prepared.query.literals.get(keyword.term, 0) for keyword in prepared.keywords]
    return prepared.weights * (_KEYWORDS + _LITERALS * np.array(literals, np.float32))


def _followers(view: View, seeds: Ints) -> Ints:
    others, links = view.timeline.neighbours(seeds[~view.timeline.in_session(seeds)], _FOLLOWERS)
    return others[links > 0]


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
        best = union(best, ranked[firsts[:memories]])
    return best
