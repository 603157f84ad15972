"""Which passages hold which terms."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from limbica.retrieval.arrays import Growing, Ints, Mask, NamedArrays, spans

_SLOT_BITS = np.uint64(32)
_SEGMENT_RATIO = 4
_FULL_RUN = 2**19  # A longer run is merged no further, as a merge needs twice its memory.


class Postings:
    """Each passage's terms in order, and the inverse: sorted runs of (term, slot).

    New passages make a small run of their own, and runs of like size merge. So adding costs
    little however large the index is, and a look-up has few runs to search.
    """

    def __init__(self) -> None:
        self._terms = Growing(np.uint32)
        self._starts = Growing(np.int64)
        self._lengths = Growing(np.int32)
        self._runs: list[NDArray[np.uint64]] = []

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Growing]) -> "Postings":
        postings, lengths = cls(), arrays["lengths"].values
        postings._terms, postings._lengths = arrays["terms"], arrays["lengths"]
        postings._starts.extend(np.cumsum(lengths, dtype=np.int64) - lengths)
        postings._runs = [one.values for name, one in arrays.items() if name.startswith("run")]
        if sum(map(len, postings._runs)) != len(postings._terms.values):
            raise ValueError("A run is missing.")
        return postings

    def arrays(self, kept: Mask) -> NamedArrays:
        """Those of the kept slots as they are now, however much later they are read."""
        terms, lengths, runs = self._terms.values, self.lengths, list(self._runs)

        def named() -> NamedArrays:
            yield "lengths", lengths, kept
            yield "terms", terms, np.repeat(kept, lengths)
            for number, run in enumerate(runs):
                yield f"run{number}", _renumbered(run, kept), None

        return named()

    @property
    def lengths(self) -> Ints:
        return self._lengths.values

    @property
    def mean_length(self) -> float:
        return max(len(self._terms.values) / max(len(self.lengths), 1), 1)

    def extend(self, terms: Ints, lengths: Ints) -> None:
        """Add passages in the next slots, given all their terms and how many each has."""
        slots = np.arange(len(lengths), dtype=np.uint64) + np.uint64(len(self.lengths))
        self._starts.extend(len(self._terms.values) + np.cumsum(lengths) - lengths)
        self._lengths.extend(lengths)
        self._terms.extend(terms)
        run = np.sort(terms.astype(np.uint64) << _SLOT_BITS | np.repeat(slots, lengths))
        while self._runs and len(self._runs[-1]) <= min(_SEGMENT_RATIO * len(run), _FULL_RUN):
            run = np.concatenate([self._runs.pop(), run])
            run.sort(kind="stable")  # Merges two sorted halves in linear time.
        self._runs.append(run)

    def holders(self, terms: list[int], alive: Mask) -> tuple[list[slice], Ints, Ints]:
        """The living passages that hold some terms, and how often, with each term's part of both.

        The terms must be in rising order.
        """
        lowest = np.array(terms, np.uint64) << _SLOT_BITS
        highest = lowest | np.uint64(2**32 - 1)
        found = [
            (run, run.searchsorted(lowest).tolist(), run.searchsorted(highest).tolist())
            for run in self._runs
        ]
        parts = [run[starts[n] : ends[n]] for n in range(len(terms)) for run, starts, ends in found]
        entries = np.concatenate([lowest[:0], *parts])
        entries = entries[alive.take(entries.astype(np.uint32))]
        edges = np.ones(len(entries) + 1, np.bool_)
        edges[1:-1] = entries[1:] != entries[:-1]
        firsts = edges.nonzero()[0]
        entries = entries[firsts[:-1]]
        bounds = entries.searchsorted(lowest).tolist(), entries.searchsorted(highest).tolist()
        slots = entries.astype(np.uint32).astype(np.intp)
        return list(map(slice, *bounds)), slots, firsts[1:] - firsts[:-1]

    def terms_of(self, slots: Ints) -> tuple[Ints, Ints]:
        """These passages' terms in reading order, and for each the index of its passage."""
        lengths = self.lengths[slots]
        terms = self._terms.values[spans(self._starts.values[slots], lengths)]
        return terms, np.repeat(np.arange(len(slots)), lengths)


def _renumbered(run: NDArray[np.uint64], kept: Mask) -> NDArray[np.uint64]:
    """A run with only the kept slots, numbered without gaps."""
    slots = run.astype(np.uint32)
    return np.asarray((run - np.cumsum(~kept, dtype=np.uint64)[slots])[kept[slots]])
