"""Which earlier exchanges and commits a prompt returns to.

An exchange is scored whole, request and replies together, as a request alone is most like other
requests. Its score is the share of the prompt's keywords by BM25, plus its best cosine.
"""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from limbica.language.terms import terms
from limbica.language.traits import NOT_PROSE, Trait
from limbica.models.unit_vectors import unit
from limbica.retrieval.arrays import Floats, Ints, Mask, highest
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.index.table import TYPE_CODES
from limbica.retrieval.ranking.prepared_query import PreparedQuery

_SATURATION, _LENGTH_EFFECT = 1.2, 0.5  # BM25's k1 and b.
_USUAL_LENGTH = 100  # In terms. Among one-line commits, one that gives reasons is not too long.
_DOUBT = 2.0  # A few words prove little, so the share is taken as if two more were missing.
_RESCORED = 200
_BY_CHANCE = 12  # The exchange in this place is taken to be about something else.
# Where the model cannot read the prompt, its cosine is guessed from the share of keywords.
_GUESSED_COSINE, _GUESSED_SLOPE = 0.33, 0.68
# Each shared word is a sign, and so are a shared word in the reply and a high cosine.
_LEAST_SIGNS, _CLEARLY_NEAR = 3, 0.45
_LEAST_COSINE = 0.33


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
        holders = {one.term: one.slots for one in prepared.keywords}
        vector = prepared.vector if prepared.by_meaning and prepared.model_can_read else None
        return self._score(holders, weights, vector)

    def for_subject(self, subject: frozenset[int], match: Match, by_meaning: bool) -> Scores:
        """How much each is about the same as a match, whose outcome has these terms."""
        table, wanted = self._view.table, sorted(subject)
        parts, slots, _ = table.postings.holders(wanted, table.alive)
        own = self._view.timeline.slots_of_turn(int(self._firsts[match.turn]), 0, 20)
        vectors = table.vectors.of(np.array(own or [self._firsts[match.turn]]))
        return self._score(
            {term: slots[part] for term, part in zip(wanted, parts, strict=True)},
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
        self, holders: Mapping[int, Ints], weights: Mapping[int, float], vector: Floats | None
    ) -> Scores:
        table, size, count = self._view.table, len(self._firsts), len(self)
        if not (holders and count):
            return Scores(np.zeros(size), np.zeros(size, np.bool_), {})
        slots = np.concatenate(list(holders.values()))
        owners = np.repeat(np.arange(len(holders)), list(map(len, holders.values())))
        slots, owners = slots[kept := self._allowed[slots]], owners[kept]
        held_in = self._view.timeline.turn(slots)
        pairs, times = np.unique(owners * size + held_in, return_counts=True)
        words, turns = np.divmod(pairs, size)
        spread = np.maximum(np.bincount(words, minlength=len(holders)), 1)
        rarity = np.log(1 + (count - spread + 1.5) / (spread + 0.5)) / np.log(2 + count)
        rarity *= [weights[term] for term in holders]
        lengths = self._lengths[turns] / max(self._lengths[self._is_open].mean(), _USUAL_LENGTH)
        damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths)
        strengths = rarity[words] * times * (_SATURATION + 1) / (times + damping)
        shares = np.bincount(turns, strengths, size) / (rarity.sum() + _DOUBT)
        shared, is_answered = np.bincount(turns, minlength=size), np.zeros(size, np.bool_)
        is_answered[held_in[~table.has(Trait.BY_USER, slots)]] = True
        cosines = self._cosines(shares, vector)
        is_near = (cosines >= _CLEARLY_NEAR) & (vector is not None)
        qualifies = shared + is_answered + is_near >= _LEAST_SIGNS
        qualifies &= cosines >= _LEAST_COSINE  # A long reply holds a few of any words.
        scores = shares + cosines
        interest = dict(zip(holders, (rarity / rarity.sum()).tolist(), strict=True))
        return Scores(scores * self._is_open, qualifies, interest)

    def _cosines(self, shares: Floats, vector: Floats | None) -> Floats:
        """That of each turn's nearest passage. Only the promising ones are measured."""
        table, timeline = self._view.table, self._view.timeline
        cosines = _GUESSED_COSINE + _GUESSED_SLOPE * shares
        if vector is None:
            return cosines
        slots = np.flatnonzero(self._allowed & ~table.has(NOT_PROSE, slice(None)))
        turns = timeline.turn(slots)
        promise = table.vectors.rough_cosines(vector)[slots] + shares[turns]
        rows = highest(promise, _RESCORED)
        rows = rows[table.vectors.present[slots[rows]]]
        measured = np.zeros(len(shares))
        np.maximum.at(measured, turns[rows], table.vectors.cosines(slots[rows], vector))
        is_embedded = np.zeros(len(shares), np.bool_)
        is_embedded[turns[table.vectors.present[slots]]] = True
        return np.where(is_embedded, measured, cosines)


def naming_file(view: View, name: str, allowed: Mask) -> list[int]:
    """The passages that may tell of a change to a file of this name, the newest first.

    Where a host's actions are not stored, the assistant's own words must do.
    """
    table = view.table
    if not (wanted := terms(name)):
        return []
    # The first term of a compound is all of it, which a longer path does not have.
    parts, holders, _ = table.postings.holders(sorted(set(wanted[1:] or wanted)), table.alive)
    slots = reduce(np.intersect1d, (holders[part] for part in parts))
    slots = slots[allowed[slots]]
    acting = np.unique(table.seq[table.alive & table.has(Trait.ACTION, slice(None))])
    is_said = table.has(Trait.BY_ASSISTANT, slots) & ~table.has(NOT_PROSE, slots)
    is_said &= ~np.isin(table.seq[slots], acting)
    is_decided = table.type[slots] == TYPE_CODES["decision"]
    slots = slots[table.has(Trait.WROTE, slots) | is_said | is_decided]
    return list(slots[np.lexsort((-slots, -table.date[slots]))].tolist())
