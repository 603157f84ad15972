"""Cutting a million passages down to a thousand, with one small whole number for each.

Floats for so many would take longer than all the rest of a search.
"""

import math
from collections.abc import Sequence

import numpy as np

from limbica.retrieval.arrays import Floats, Ints, Mask, union
from limbica.retrieval.index.postings import Holders
from limbica.retrieval.index.table import PassageTable

# A cut pays in a table of more than so many passages, if more than so many pass the filters.
LARGE_TABLE, MANY_ALLOWED = 2**15, 2_000
_ONE = 1_950  # A cosine of 1. All of a passage's signs together stay below 16.
# Once so many holders are read, commoner keywords are left to the next stage. They weigh little.
HOLDERS_READ = 250_000
_GROUP = 64


def is_worth_cutting(allowed: Mask) -> bool:
    return len(allowed) > LARGE_TABLE and int(np.count_nonzero(allowed)) > MANY_ALLOWED


class FirstCut:
    """Adds up signs, each on the scale of a cosine. A passage is found if it has one."""

    def __init__(self, table: PassageTable) -> None:
        self._table = table
        self._scores = np.zeros(len(table), np.int16)
        self._is_found = np.zeros(len(table), np.bool_)
        self._has_meaning = False

    def add_meaning(self, vector: Floats, among: Mask) -> None:
        """It must be the first sign. Every score then has the same positive number added."""
        vectors = self._table.vectors
        if len(vector) != vectors.dimensions:
            return
        per_sign, half = max(round(_ONE * math.pi / len(vector)), 1), len(vector) // 2
        self._scores = scores = vectors.scan(vector, among)
        np.subtract(half, scores, out=scores)
        scores *= vectors.present
        scores *= per_sign
        scores += per_sign * (half + 1)
        self._is_found |= vectors.present
        self._has_meaning = True

    def add_keywords(
        self, keywords: Sequence[Holders], factors: Floats, *, by_bm25: bool = True
    ) -> None:
        left = HOLDERS_READ if self._has_meaning else math.inf
        for holders, factor in sorted(
            zip(keywords, factors, strict=True), key=lambda k: k[0].count
        ):
            if left <= 0:
                break
            left, slots = left - holders.count, holders.slots
            strengths = self._table.postings.strengths(slots, holders.times) if by_bm25 else 1
            self._scores[slots] += np.asarray(factor * _ONE * strengths, np.int16)
            self._is_found[slots] = True

    def add(self, marked: Mask, amount: float, finds: bool) -> None:
        self._scores += marked * np.int16(amount * _ONE)
        self._is_found |= marked & finds

    def add_to_ranges(self, amounts: Floats, lengths: Ints, finds: Mask | None = None) -> None:
        """The ranges follow one another. `finds` says which are found by this; by default all."""
        self._scores += (amounts * _ONE).astype(np.int16).repeat(lengths)
        self._is_found |= True if finds is None else finds.repeat(lengths)

    def best(self, among: Mask, count: int, memories: int = 0) -> Ints:
        """In rising order. More, if a few long memories would crowd the others out."""
        scores = self._scores + 1
        scores *= among & self._is_found
        [slots] = (scores >= _floor(scores, count)).nonzero()
        if len(slots) > count:  # Of equals, the later ones are kept.
            keys = scores[slots].astype(np.int64) << 32 | slots
            slots = np.sort(slots[keys.argpartition(-count)[-count:]])
        if len(slots) == count and len(set(self._table.seq[slots].tolist())) < memories:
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


def _floor(scores: Ints, count: int) -> int:
    """A score that at least so many reach, and few more. It is 1 if they are not that many."""
    if len(scores) < 2 * _GROUP * count:
        peaks = scores
    else:
        peaks = scores[: len(scores) // _GROUP * _GROUP].reshape(_GROUP, -1).max(axis=0)
    return max(int(np.sort(peaks)[-count]), 1) if len(peaks) >= count else 1
