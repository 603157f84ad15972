"""Array types and the few array operations that every stage shares."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
NamedArrays = dict[str, NDArray[Any]]

_GROUP, _LONG = 64, 2**13


def highest(scores: Floats, count: int) -> Ints:
    """Where the highest scores are, in no order."""
    if len(scores) <= count:
        return np.arange(len(scores))
    if len(scores) < max(_LONG, 16 * count):
        return scores.argpartition(-count)[-count:]
    [rows] = (scores >= floor_of_highest(scores, count)).nonzero()
    return np.asarray(rows[scores[rows].argpartition(-count)[-count:]])


def floor_of_highest(scores: Floats | Ints, count: int) -> Any:
    """A score that so many reach, and few more. The best of each group tell it at little cost."""
    group = min(max(len(scores) // (2 * count), 1), _GROUP)
    peaks = scores[: len(scores) // group * group].reshape(group, -1).max(axis=0)
    return np.partition(peaks, -count)[-count] if len(peaks) >= count else peaks.min()


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges with these starts and lengths, one after another."""
    offsets = lengths.cumsum() - lengths
    shifts = (starts - offsets).repeat(lengths)
    shifts += np.arange(len(shifts))
    return np.asarray(shifts)


def lengths_of(starts: Ints, end: int) -> Ints:
    """Of the ranges that follow one another from these starts."""
    lengths = np.empty_like(starts)
    np.subtract(starts[1:], starts[:-1], out=lengths[:-1])
    lengths[-1:] = end - starts[-1:]
    return lengths


def is_among(values: Ints, wanted: Collection[int]) -> Mask:
    """`np.isin` may import `numpy.ma`, which would add 40 ms to a start."""
    if not wanted:
        return np.zeros(len(values), np.bool_)
    ordered = np.array(sorted(wanted), np.int64)
    return np.asarray(ordered.take(ordered.searchsorted(values), mode="clip") == values)


def union(*groups: Ints) -> Ints:
    """In rising order. `np.union1d` hashes, which is far slower."""
    values = np.sort(np.concatenate(groups), kind="stable")
    is_first = np.ones(len(values), np.bool_)
    is_first[1:] = values[1:] != values[:-1]
    return values[is_first]


class Growing:
    """An array that is cheap to append to."""

    def __init__(self, dtype: type[np.generic], *row_shape: int) -> None:
        self._store: NDArray[Any] = np.zeros((0, *row_shape), dtype)
        self.values = self._store

    def grow(self, rows: int) -> NDArray[Any]:
        """Add so many rows of zeros, and return them."""
        start = len(self.values)
        end = start + rows
        if end > len(self._store):  # Rows take no memory until they are used.
            self._store = np.zeros((end + end // 2, *self._store.shape[1:]), self._store.dtype)
            self._store[:start] = self.values
        self.values = self._store[:end]
        return self.values[start:]

    def extend(self, rows: Any) -> None:
        self.grow(len(rows))[:] = rows
