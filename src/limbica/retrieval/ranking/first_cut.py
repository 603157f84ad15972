"""Cutting a million passages down to a few thousand, with one small whole number for each.

Floats for so many would take longer than all the rest of a search.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from limbica.retrieval.arrays import Floats, Ints, Mask, floor_of_highest, highest, union
from limbica.retrieval.index.postings import Holders
from limbica.retrieval.index.table import PassageTable

MANY_ALLOWED = 2_000  # In a large table, a cut pays if more than so many pass the filters.
# Of more than so many passages, keywords may choose the one in so many whose vectors are compared.
TOO_MANY_TO_SCAN, LOOKED_AT = 2**18, 200
_TELLING_MERIT = 0.3  # For that, all that are wanted must hold about this share of the keywords.
# Once so many holders are read, commoner keywords are left to the next stage. They weigh little.
HOLDERS_READ = 250_000
_ONE = 1_950  # A cosine of 1. All of a passage's signs together stay below 16.
_WIDENING = 8


def is_worth_cutting(table: PassageTable, allowed: Mask) -> bool:
    return table.is_large and int(np.count_nonzero(allowed)) > MANY_ALLOWED


def rare_and_common(holders: Mapping[int, Holders]) -> tuple[list[int], list[int]]:
    """The terms whose holders are worth going through, and the others."""
    terms = sorted(holders, key=lambda term: holders[term].count)
    read = np.cumsum([holders[term].count for term in terms])
    enough = int(read.searchsorted(HOLDERS_READ)) + 1
    return terms[:enough], terms[enough:]


class FirstCut:
    """Adds up what speaks for each passage apart from its vector, on the scale of a cosine."""

    def __init__(self, table: PassageTable) -> None:
        self._table = table
        self._merits = np.zeros(len(table), np.int16)

    def add_keywords(
        self, keywords: Sequence[Holders], factors: Floats, *, sparingly: bool, by_bm25: bool = True
    ) -> None:
        postings, numbered = self._table.postings, dict(enumerate(keywords))
        for number in rare_and_common(numbered)[0] if sparingly else numbered:
            holders, factor = keywords[number], factors[number]
            if by_bm25:
                amounts = postings.whole_strengths(holders, factor * _ONE)
            else:
                amounts = np.full(len(holders.slots), max(factor * _ONE, 1), np.int16)
            np.add.at(self._merits, holders.slots, amounts)

    def add(self, marked: Mask, amount: float) -> None:
        self._merits += marked * np.int16(amount * _ONE)

    def add_to_ranges(self, amounts: Floats, lengths: Ints) -> None:
        """The ranges follow one another."""
        self._merits += (amounts * _ONE).astype(np.int16).repeat(lengths)

    def merits(self, slots: Ints) -> Floats:
        return self._merits.take(slots) * np.float32(1 / _ONE)

    def best(self, among: Mask, count: int, memories: int = 0) -> Ints:
        """Of those with any merit. More, if a few long memories would crowd the others out."""
        return self._leading(self._merits * among, count, memories)

    def best_with_vector(self, vector: Floats, among: Mask, count: int, memories: int) -> Ints:
        """As `nearest`, but with no scan where the leaders by keywords are far ahead."""
        if (allowed := int(np.count_nonzero(among))) > TOO_MANY_TO_SCAN:
            slots = self.best(among, max(allowed // LOOKED_AT, count), memories)
            merits = self.merits(slots)
            if np.count_nonzero(merits >= _TELLING_MERIT) >= count:
                promise = merits + self._table.vectors.rough_cosines(slots, vector)
                return leaders(slots, promise, self._table.seq, count, memories)
        return self.nearest(vector, among, count, memories)

    def nearest(self, vector: Floats, among: Mask, count: int, memories: int = 0) -> Ints:
        """As `best`, by merit and estimated cosine together."""
        vectors = self._table.vectors
        if len(vector) != vectors.dimensions:
            return self.best(among, count, memories)
        per_sign, half = max(round(_ONE * math.pi / len(vector)), 1), len(vector) // 2
        scores = vectors.scan(vector, among)
        np.subtract(half, scores, out=scores)
        scores *= vectors.present
        scores += half + 2  # So that only those left out score 0.
        scores *= per_sign
        scores += self._merits
        scores *= among
        return self._leading(scores, count, memories)

    def _leading(self, scores: NDArray[np.int16], count: int, memories: int) -> Ints:
        [slots] = (scores >= max(floor_of_highest(scores, count), 1)).nonzero()
        if len(slots) > count:  # Of equals, the later ones are kept.
            keys = scores.take(slots).astype(np.int64) << 32 | slots
            slots = slots[keys >= np.partition(keys, -count)[-count]]
        if memories and len(slots) == count:
            some = slots[:: max(count // (_WIDENING * memories), 1)]
            if len(set(self._table.seq.take(some).tolist())) < memories:
                return union(slots, self._best_of_memories(scores, memories))
        return slots

    def _best_of_memories(self, scores: Ints, memories: int) -> Ints:
        heads, lengths = self._table.stretches()
        peaks = np.maximum.reduceat(scores, heads)
        ranked = np.argsort(-peaks, kind="stable")[: np.count_nonzero(peaks)]
        firsts = np.sort(np.unique(self._table.seq[heads[ranked]], return_index=True)[1])
        chosen = ranked[firsts[:memories]]
        stretches = zip(heads[chosen].tolist(), lengths[chosen].tolist(), strict=True)
        return np.array([head + scores[head:][:size].argmax() for head, size in stretches], np.intp)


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
