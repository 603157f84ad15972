"""Which earlier exchanges and commits a prompt returns to.

An exchange is scored whole, request and replies together, as a request alone is most like other
requests. Its score is the share of the prompt's keywords by BM25, plus its best cosine.
"""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from limbica.language.terms import terms
from limbica.language.traits import NOT_PROSE, Trait
from limbica.lazy import cached_property
from limbica.models.unit_vectors import unit
from limbica.retrieval.arrays import Floats, Ints, Mask, highest, spans
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.index.lookup import holding_all
from limbica.retrieval.index.postings import Holders
from limbica.retrieval.index.table import TYPE_CODES
from limbica.retrieval.ranking import first_cut
from limbica.retrieval.ranking.prepared_query import PreparedQuery

_SATURATION, _LENGTH_EFFECT = 1.2, 0.5  # BM25's k1 and b.
_USUAL_LENGTH = 100  # In terms. Among one-line commits, one that gives reasons is not too long.
_DOUBT = 2.0  # A few words prove little, so the share is taken as if two more were missing.
_RESCORED = 200
_SAMPLED = 1_000
_LOOKED_AT = 100  # In a large store, one exchange in so many.
_BY_CHANCE = 12  # The exchange in this place is taken to be about something else.
# Where the model cannot read the prompt, its cosine is guessed from the share of keywords.
_GUESSED_SLOPE = 0.68
# Each shared word is a sign, and so are a shared word in the reply and a high cosine.
_LEAST_SIGNS = 3


class Match(NamedTuple):
    seq: int
    message: int  # The first of the exchange; 0 for a commit.
    date: int
    score: float
    turn: int


class Scores(NamedTuple):
    of_turns: Floats
    shares_words: Mask
    interest: dict[int, float]  # How much each term counted. They add up to 1.

    @property
    def chance(self) -> float:
        """What an exchange scores for no more than being of the same project."""
        best = self.of_turns[highest(self.of_turns, _BY_CHANCE)]
        return float(best.min()) if len(best) == _BY_CHANCE else 0.0


class _Held(NamedTuple):
    """Where a word is."""

    turns: Ints
    times: Ints  # How many passages of each hold it.
    spread: int  # How many turns do.
    in_replies: Ints  # The turns in which a reply does.


class WorkIndex:
    """The exchanges and commits that may be told."""

    def __init__(self, view: View, allowed: Mask) -> None:
        self._view = view
        table, timeline = view.table, view.timeline
        self._allowed = allowed & (timeline.in_sessions | (table.type == TYPE_CODES["commit"]))
        self._firsts, self._lengths = timeline.turn_openings, timeline.turn_lengths
        self._is_open = np.zeros(len(self._firsts), np.bool_)
        self._is_open[1:] = self._allowed[self._firsts[1:]]

    def __len__(self) -> int:
        return int(self._is_open.sum())

    def for_prompt(self, prepared: PreparedQuery) -> Scores:
        weights = prepared.query.keywords
        holders = {one.term: one.holders for one in prepared.keywords}
        vector = prepared.vector if prepared.by_meaning and prepared.model_can_read else None
        return self._score(holders, weights, vector)

    def for_subject(self, subject: frozenset[int], match: Match, by_meaning: bool) -> Scores:
        """How much each is about the same as a match, whose outcome has these terms."""
        table, wanted = self._view.table, sorted(subject)
        own = self._view.timeline.slots_of_turn(int(self._firsts[match.turn]), 0, 20)
        vectors = table.vectors.of(np.array(own or [self._firsts[match.turn]]))
        return self._score(
            table.postings.holders(wanted),
            dict.fromkeys(wanted, 1.0),
            unit(vectors.sum(axis=0)) if by_meaning and vectors.any() else None,
        )

    def best(self, scores: Floats, bar: float, limit: int, after: int | None = None) -> list[Match]:
        """The best first. `after` is a date."""
        table = self._view.table
        turns = np.flatnonzero(scores >= bar)
        if after is not None:
            turns = turns[table.date[self._firsts[turns]] > after]
        turns = turns[np.lexsort((-turns, -scores[turns]))[:limit]]
        slots = self._firsts[turns]
        columns = (table.seq[slots], table.message[slots], table.date[slots], scores[turns], turns)
        return list(map(Match, *(column.tolist() for column in columns)))

    def _score(
        self, holders: Mapping[int, Holders], weights: Mapping[int, float], vector: Floats | None
    ) -> Scores:
        size, count = len(self._firsts), len(self)
        if not (holders and count):
            return Scores(np.zeros(size), np.zeros(size, np.bool_), {})
        lengths = self._lengths / max(self._lengths[self._is_open].mean(), _USUAL_LENGTH)
        damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths)
        shares, shared = np.zeros(size), np.zeros(size, np.int16)
        is_answered, rarities = np.zeros(size, np.bool_), dict.fromkeys(holders, 0.0)

        def add(term: int, held: _Held) -> None:
            turns, times, spread = held.turns, held.times, max(held.spread, 1)
            idf = math.log(1 + (count - spread + 1.5) / (spread + 0.5))
            rarities[term] = weights[term] * idf / math.log(2 + count)
            shares[turns] += rarities[term] * (_SATURATION + 1) * times / (times + damping[turns])
            shared[turns] += 1
            is_answered[held.in_replies] = True

        rare, common = first_cut.rare_and_common(holders) if self._is_vast else (list(holders), [])
        for term in rare:
            add(term, self._held(holders[term]))
        if common:
            held_in = self._held_in(self._leading(shares))
            for term in common:
                add(term, held_in(holders[term]))
        rarity = np.array(list(rarities.values()))
        shares /= rarity.sum() + _DOUBT
        cosines = self._cosines(shares, vector)
        is_near = (cosines >= self._view.bounds.work_near) & (vector is not None)
        qualifies = shared + is_answered + is_near >= _LEAST_SIGNS
        qualifies &= cosines >= self._view.bounds.work_least  # A long reply holds any word.
        scores = shares + cosines
        interest = dict(zip(holders, (rarity / rarity.sum()).tolist(), strict=True))
        return Scores(scores * self._is_open, qualifies, interest)

    def _held(self, holders: Holders) -> _Held:
        slots = holders.living(self._allowed)
        held_in = self._view.timeline.turn(slots).astype(np.intp)
        times = np.bincount(held_in)
        [turns] = (times > 0).nonzero()
        by_user = self._view.table.having(Trait.BY_USER).take(slots)
        return _Held(turns, times[turns], len(turns), held_in[~by_user])

    def _held_in(self, turns: Ints) -> Callable[[Holders], _Held]:
        """The same for a common word, in these turns only. A sample gives its spread."""
        [every] = self._is_open.nonzero()
        sample = every[np.linspace(0, len(every) - 1, min(_SAMPLED, len(every)), dtype=np.intp)]
        owners, bounds = self._view.timeline.ranges_of(np.append(turns, sample))

        def held(holders: Holders) -> _Held:
            counts = np.bincount(owners, holders.count_between(bounds)).astype(np.intp)
            times, spread = counts[: len(turns)], len(every) * np.mean(counts[len(turns) :] > 0)
            return _Held(turns[times > 0], times[times > 0], round(spread), turns[times > 1])

        return held

    def _leading(self, shares: Floats) -> Ints:
        """An exchange must share words to be told, so in a vast store only these are looked at."""
        [worded] = (shares > 0).nonzero()
        return np.sort(worded[highest(shares[worded], max(len(self) // _LOOKED_AT, _RESCORED))])

    def _cosines(self, shares: Floats, vector: Floats | None) -> Floats:
        """That of each turn's nearest passage. Only the promising ones are measured."""
        table, timeline = self._view.table, self._view.timeline
        cosines = self._view.bounds.work_least + _GUESSED_SLOPE * shares
        if vector is None:
            return cosines
        slots = self._promising(shares, vector)
        slots = slots[table.vectors.present[slots]]
        measured = np.zeros(len(shares))
        np.maximum.at(measured, timeline.turn(slots), table.vectors.cosines(slots, vector))
        return np.where(self._is_embedded, measured, cosines)

    def _promising(self, shares: Floats, vector: Floats) -> Ints:
        table, timeline = self._view.table, self._view.timeline
        if not self._is_vast:
            cut = first_cut.FirstCut(table)
            cut.add_to_ranges(*timeline.over_slots(shares))
            return cut.nearest(vector, self._prose, _RESCORED)
        starts, ends = timeline.ranges_of(self._leading(shares))[1].T
        slots = spans(starts, ends - starts)
        slots = slots[self._prose.take(slots)]
        promise = table.vectors.rough_cosines(slots, vector) + shares[timeline.turn(slots)]
        return slots[highest(promise, _RESCORED)]

    @cached_property
    def _prose(self) -> Mask:
        return np.asarray(self._allowed & ~self._view.table.having(NOT_PROSE))

    @cached_property
    def _is_vast(self) -> bool:
        return int(np.count_nonzero(self._prose)) > first_cut.TOO_MANY_TO_SCAN

    @cached_property
    def _is_embedded(self) -> Mask:
        """Of each turn."""
        return self._view.timeline.turns_with(self._prose & self._view.table.vectors.present)


def naming_file(view: View, name: str, allowed: Mask) -> list[int]:
    """The passages that may tell of a change to a file of this name, the newest first.

    Where a host's actions are not stored, the assistant's own words must do.
    """
    table = view.table
    if not (wanted := terms(name)):
        return []
    # The first term of a compound is all of it, which a longer path does not have.
    slots = holding_all(table, wanted[1:] or wanted, allowed)
    is_said = table.has(Trait.BY_ASSISTANT, slots) & ~table.has(NOT_PROSE, slots)
    is_said &= ~view.timeline.has_actions[slots]
    is_decided = table.type[slots] == TYPE_CODES["decision"]
    slots = slots[table.has(Trait.WROTE, slots) | is_said | is_decided]
    return list(slots[np.lexsort((-slots, -table.date[slots]))].tolist())
