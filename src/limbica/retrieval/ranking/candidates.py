"""The first stage: a cheap look at many passages, to pick the few hundred worth scoring."""

import numpy as np

from limbica.language.traits import Trait
from limbica.retrieval.arrays import Floats, Ints, Mask, highest, union
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.first_cut import FirstCut, is_worth_cutting, leaders
from limbica.retrieval.ranking.prepared_query import PreparedQuery

_BY_ALL_SIGNS = 220
_BY_MEANING_ALONE = 40
_REPLIES = 120
_SPARE = 2  # The first cut passes on so many times as many as are wanted.
_FOLLOWERS = np.array([-2, -1, 1, 2])  # An answer may share no word with its question.
# Against a cosine's weight of 1.
_KEYWORDS, _LITERALS, _PERSON, _DATE, _RECENCY = 1.0, 1.0, 0.15, 0.4, 1e-4


def find_candidates(view: View, prepared: PreparedQuery, allowed: Mask, memories: int) -> Ints:
    """Slots in rising order, from at least so many memories where that many qualify."""
    table = view.table
    pool: Ints | slice = slice(None)
    if is_worth_cutting(table, allowed):
        pool = _pool(view, prepared, allowed, memories)
    elif table.is_large:
        pool = allowed.nonzero()[0]
    if not allowed[pool].any():
        return np.zeros(0, np.intp)

    def slots_at(rows: Ints) -> Ints:
        return rows if isinstance(pool, slice) else pool[rows]

    promise = _RECENCY * view.timeline.recency[pool]
    findable = table.vectors.present[pool] & prepared.by_meaning
    meaning = None
    if prepared.by_meaning:
        meaning = promise + table.vectors.rough_cosines(pool, prepared.vector + prepared.focus)
        promise = meaning.copy()
    worded = _keyword_factors(prepared) @ prepared.strengths(pool)
    promise += worded
    findable |= worded > 0
    for name in prepared.names:
        named = (table.speaker[pool] == name) | (table.person[pool] == name)
        promise += np.float32(_PERSON) * named
        findable |= named & prepared.by_keyword
    if prepared.query.periods:
        promise += _DATE * (timeliness := prepared.timeliness(table.date[pool]))
        findable |= (timeliness == 1) & prepared.by_keyword

    findable &= allowed[pool]
    # An assistant says ten times as much as its user, so the two do not compete for places.
    by_assistant = table.having(Trait.BY_ASSISTANT)[pool]
    [replies], [rows] = (findable & by_assistant).nonzero(), (findable & ~by_assistant).nonzero()
    slots = slots_at(rows)
    seeds = leaders(slots, promise[rows], table.seq, _BY_ALL_SIGNS, memories)
    chosen = np.zeros(len(table), np.bool_)
    chosen[seeds] = chosen[_followers(view, seeds)] = True
    chosen[leaders(slots_at(replies), promise[replies], table.seq, _REPLIES, memories)] = True
    if meaning is not None:
        chosen[slots[highest(meaning[rows], _BY_MEANING_ALONE)]] = True
    return slots_at((chosen[pool] & findable).nonzero()[0])


def _pool(view: View, prepared: PreparedQuery, allowed: Mask, memories: int) -> Ints:
    """Of many passages, those that may be candidates. It weighs the same signs, roughly."""
    table, cut = view.table, _with_merits(view, prepared)
    replies, said = allowed & table.having(Trait.BY_ASSISTANT), view.timeline.said
    if prepared.by_meaning:
        vector, passes = prepared.vector + prepared.focus, allowed.take(said.slots)
        slots, meaning = said.slots[passes], said.rough_cosines(vector)[passes]
        seeds = leaders(
            slots, meaning + cut.merits(slots), table.seq, _SPARE * _BY_ALL_SIGNS, memories
        )
        others = np.append(
            cut.best_with_vector(vector, replies, _SPARE * _REPLIES, memories),
            slots[highest(meaning, _SPARE * _BY_MEANING_ALONE)],
        )
    else:
        seeds = cut.best(allowed & ~replies, _SPARE * _BY_ALL_SIGNS, memories)
        others = cut.best(replies, _SPARE * _REPLIES, memories)
    followers = _followers(view, seeds)
    return union(seeds, followers[allowed[followers]], others)


def _with_merits(view: View, prepared: PreparedQuery) -> FirstCut:
    table, cut = view.table, FirstCut(view.table)
    holders = [keyword.holders for keyword in prepared.keywords]
    cut.add_keywords(holders, _keyword_factors(prepared), sparingly=prepared.by_meaning)
    for name in prepared.names:
        cut.add((table.speaker == name) | (table.person == name), _PERSON)
    if prepared.query.periods:
        dates, lengths = view.timeline.dates
        timeliness = prepared.timeliness(dates)
        # Without vectors any merit lets a passage in, and being near the date is not enough.
        cut.add_to_ranges(_DATE * (timeliness if prepared.by_meaning else timeliness == 1), lengths)
    return cut


def _keyword_factors(prepared: PreparedQuery) -> Floats:
    literals = [prepared.query.literals.get(keyword.term, 0) for keyword in prepared.keywords]
    return prepared.weights * (_KEYWORDS + _LITERALS * np.array(literals, np.float32))


def _followers(view: View, seeds: Ints) -> Ints:
    others, links = view.timeline.neighbours(seeds[~view.timeline.in_session(seeds)], _FOLLOWERS)
    return others[links > 0]
