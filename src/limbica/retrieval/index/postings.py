"""Which passages hold which terms."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from limbica.lazy import cached_property
from limbica.retrieval.arrays import Floats, Growing, Ints, Mask, NamedArrays, lengths_of
from limbica.retrieval.index.index_file import Rows, SavedArray, SavedArrays, read_all

# An entry is a slot, and in its low bits how often that passage has the term.
_COUNT_BITS = 4
_MOST_TIMES = 2**_COUNT_BITS - 1
_LONGEST = 255  # In terms. For a first cut, a longer passage counts as this long.
_TERM_SHIFT = np.uint64(32)
_RUN_RATIO = 4
_FULL_RUN = 2**19  # A longer run is merged no further, as a merge needs four times its memory.
_SATURATION, _LENGTH_EFFECT = 1.2, 0.4  # BM25's k1 and b.


class _Run(NamedTuple):
    """The entries of some passages that follow one another, by term and then by slot."""

    terms: NDArray[np.uint32]
    starts: Ints  # Of each term's entries, and the end of the last.
    entries: NDArray[np.uint32] | SavedArray
    first_slot: int = 0  # In a file, slots count from the file's first.

    @classmethod
    def of(cls, keys: NDArray[np.uint64]) -> "_Run":
        """From sorted pairs of a term and an entry."""
        terms = (keys >> _TERM_SHIFT).astype(np.uint32)
        starts = _edges(terms)
        return cls(terms[starts[:-1]], starts.astype(np.uint32), keys.astype(np.uint32))

    def keys(self) -> NDArray[np.uint64]:
        assert isinstance(self.entries, np.ndarray)
        terms = (self.terms.astype(np.uint64) << _TERM_SHIFT).repeat(np.diff(self.starts))
        return terms | self.entries + np.uint32(self.first_slot << _COUNT_BITS)


class Holders:
    """The passages that hold one term, in rising order. They are read when first needed.

    `count` is of the living ones, but the arrays have dead slots too.
    """

    def __init__(self, runs: list[_Run], bounds: Ints, count: int) -> None:
        self._runs, self._bounds = runs, bounds  # The start and end of its entries in each run.
        self.count = count

    @cached_property
    def entries(self) -> NDArray[np.uint32]:
        pieces = zip(self._runs, *self._bounds.tolist(), strict=True)
        found: list[Any] = [run.entries[start:end] for run, start, end in pieces if end > start]
        entries = np.frombuffer(b"".join(found), np.uint32)
        shifts = [run.first_slot << _COUNT_BITS for run in self._runs]
        if not any(shifts):
            return entries
        return entries + np.array(shifts, np.uint32).repeat(self._bounds[1] - self._bounds[0])

    @cached_property
    def slots(self) -> Ints:
        return np.right_shift(self.entries, _COUNT_BITS, out=np.empty(len(self.entries), np.intp))

    def living(self, alive: Mask) -> Ints:
        return self.slots[alive.take(self.slots)]

    def times_in(self, slots: Ints) -> Ints:
        """How often each of these passages has the term."""
        return np.asarray(times_in([self], slots)[0])

    def count_between(self, bounds: Ints) -> Ints:
        """For each row of a start and an end, how many passages in that range hold it."""
        places = self.entries.searchsorted(bounds.astype(np.uint32) << _COUNT_BITS)
        return np.asarray(places[:, 1] - places[:, 0])


def times_in(terms: Sequence[Holders], slots: Ints) -> Ints:
    """How often each of these passages has each of some terms."""
    lowest = slots.astype(np.uint32) << _COUNT_BITS
    found = np.empty((len(terms), len(slots)), np.uint32)
    for row, entries in zip(found, (holders.entries for holders in terms), strict=True):
        row[:] = entries.take(entries.searchsorted(lowest), mode="clip") if len(entries) else lowest
    found ^= lowest
    found *= found <= _MOST_TIMES
    return found


class Postings:
    """Each passage's terms in order, and the inverse: sorted runs of (term, slot).

    New passages make a small run of their own, and runs of like size merge. So adding costs
    little however large the index is, and a look-up has few runs to search.
    """

    def __init__(self) -> None:
        self._terms = Rows(np.uint32)
        self._starts = Growing(np.int64)
        self._lengths = Growing(np.int32)
        self._short_lengths = Growing(np.uint8)  # These fit the processor's cache.
        self._runs: list[_Run] = []
        self._of_the_dead: Ints = np.zeros(0, np.uint32)  # Sorted: a term for each dead entry.

    @classmethod
    def joined(cls, parts: Sequence[SavedArrays], *, on_disk: bool) -> "Postings":
        postings, first_slot = cls(), 0
        postings._terms.begin_with([part["terms"] for part in parts], on_disk=on_disk)
        read_all([part["lengths"] for part in parts], postings._lengths)
        np.cumsum(postings.lengths[:-1], out=postings._starts.grow(len(postings.lengths))[1:])
        postings._short_lengths.extend(np.minimum(postings.lengths, _LONGEST))
        for part in parts:
            terms, starts, entries = part["run terms"], part["run starts"], part["run entries"]
            postings._runs.append(
                _Run(
                    terms.read(), starts.read(), entries if on_disk else entries.read(), first_slot
                )
            )
            first_slot += len(part["lengths"])
        return postings

    def arrays(self) -> NamedArrays:
        run = _Run.of(_merged([np.zeros(0, np.uint64), *(run.keys() for run in self._runs)]))
        return {
            "lengths": self.lengths,
            "terms": self._terms.values,
            "run terms": run.terms,
            "run starts": run.starts,
            "run entries": np.asarray(run.entries),
        }

    @property
    def lengths(self) -> Ints:
        return self._lengths.values

    def strengths(self, slots: Ints, times: Ints) -> Floats:
        """BM25's factor for a term: 1 if it is there once, in a passage of mean length."""
        return self._bm25(self.lengths.take(slots), times)

    def all_strengths(self, terms: Sequence[Holders]) -> Floats:
        """The same for each of some terms and every slot."""
        strengths = np.zeros((len(terms), len(self.lengths)), np.float32)
        if terms:
            entries = np.concatenate([holders.entries for holders in terms]).astype(np.intp)
            slots, rows = entries >> _COUNT_BITS, np.arange(0, strengths.size, strengths.shape[1])
            places = slots + rows.repeat([len(holders.entries) for holders in terms])
            strengths.ravel()[places] = self.strengths(slots, entries & _MOST_TIMES)
        return strengths

    def whole_strengths(self, holders: Holders, scale: float) -> NDArray[np.int16]:
        """The same for all of a term's holders, scaled to whole numbers of at least 1."""
        places = holders.entries.astype(np.uint16)
        places <<= 8
        places &= _MOST_TIMES << 8
        places |= self._short_lengths.values.take(holders.slots)
        return np.asarray(np.maximum(self._all_bm25 * scale, 1), np.int16).take(places)

    @cached_property
    def _all_bm25(self) -> Floats:
        """For each count and short length."""
        return self._bm25(np.arange(_LONGEST + 1), np.arange(_MOST_TIMES + 1)[:, None])

    def _bm25(self, lengths: Ints, times: Ints) -> Floats:
        mean_length = max(len(self._terms) / max(len(self.lengths), 1), 1)
        damping = lengths.astype(np.float32)
        damping *= _SATURATION * _LENGTH_EFFECT / mean_length
        damping += _SATURATION * (1 - _LENGTH_EFFECT)
        found = times.astype(np.float32)
        return np.asarray(found * (_SATURATION + 1) / (found + damping))

    def extend(self, terms: Ints, lengths: Ints) -> None:
        """Add passages in the next slots, given all their terms and how many each has."""
        keys = _keys(terms, (np.arange(len(lengths)) + len(self.lengths)).repeat(lengths))
        self._starts.extend(len(self._terms) + np.cumsum(lengths) - lengths)
        vars(self).pop("_all_bm25", None)  # The mean length changes.
        self._lengths.extend(lengths)
        self._short_lengths.extend(np.minimum(lengths, _LONGEST))
        self._terms.extend(terms)
        runs = self._runs
        while runs and isinstance(last := runs[-1].entries, np.ndarray):
            if len(last) > min(_RUN_RATIO * len(keys), _FULL_RUN):
                break
            keys = _merged([runs.pop().keys(), keys])
        runs.append(_Run.of(keys))

    def remove(self, slots: Ints) -> None:
        """Their entries stay, but are no longer counted."""
        terms = (_keys(*self.terms_of(slots)) >> _TERM_SHIFT).astype(np.uint32)
        self._of_the_dead = np.sort(np.concatenate([self._of_the_dead, terms]), kind="stable")

    def holders(self, terms: Collection[int]) -> dict[int, Holders]:
        wanted = np.array(list(terms), np.uint32)
        runs, dead = list(self._runs), self._of_the_dead
        bounds = np.zeros((2, len(runs), len(wanted)), np.int64)
        for number, run in enumerate(runs):
            bounds[0, number] = run.starts.take(run.terms.searchsorted(wanted))
            bounds[1, number] = run.starts.take(run.terms.searchsorted(wanted, "right"))
        counts = (bounds[1] - bounds[0]).sum(axis=0)
        counts -= dead.searchsorted(wanted, "right") - dead.searchsorted(wanted)
        return {
            term: Holders(runs, bounds[:, :, number], count)
            for number, (term, count) in enumerate(zip(terms, counts.tolist(), strict=True))
        }

    def terms_of(self, slots: Ints) -> tuple[Ints, Ints]:
        """These passages' terms in reading order, and for each the index of its passage."""
        lengths = self.lengths[slots]
        terms = self._terms.ranges(self._starts.values[slots], lengths)
        return terms, np.repeat(np.arange(len(slots)), lengths)


def _keys(terms: Ints, slots: Ints) -> NDArray[np.uint64]:
    """A term and its entry, for each pair of a term and a slot, sorted."""
    keys = terms.astype(np.uint64) << _TERM_SHIFT | slots.astype(np.uint64) << _COUNT_BITS
    keys.sort()
    firsts = _edges(keys)[:-1]
    times = np.minimum(lengths_of(firsts, len(keys)), _MOST_TIMES)
    return np.asarray(keys[firsts] | times.astype(np.uint64))


def _merged(sorted_keys: list[NDArray[np.uint64]]) -> NDArray[np.uint64]:
    keys = np.concatenate(sorted_keys)
    keys.sort(kind="stable")  # Merges what is sorted already in linear time.
    return keys


def _edges(values: Ints) -> Ints:
    """Where each row of equal values starts, and then where the last one ends."""
    is_edge = np.ones(len(values) + 1, np.bool_)
    is_edge[1:-1] = values[1:] != values[:-1]
    return is_edge.nonzero()[0]
