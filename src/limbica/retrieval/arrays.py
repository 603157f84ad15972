"""Array types and the few array operations that every stage shares."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
# Each with its name, and which of its rows count, if not all do.
NamedArrays = Iterator[tuple[str, NDArray[Any], Mask | None]]


def highest(scores: Floats, count: int) -> Ints:
    """Where the highest scores are, in no order."""
    if len(scores) <= count:
        return np.arange(len(scores))
    return scores.argpartition(-count)[-count:]


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges with these starts and lengths, one after another."""
    offsets = lengths.cumsum() - lengths
    shifts = (starts - offsets).repeat(lengths)
    return np.asarray(shifts + np.arange(len(shifts)))


class Growing:
    """An array that is cheap to append to."""

    def __init__(self, dtype: type[np.generic], *row_shape: int) -> None:
        self._store: NDArray[Any] = np.zeros((0, *row_shape), dtype)
        self.values = self._store

    @classmethod
    def of(cls, store: NDArray[Any], rows: int) -> "Growing":
        """Over an array of which so many rows are in use."""
        array = cls(store.dtype.type)
        array._store, array.values = store, store[:rows]
        return array

    def extend(self, rows: Any) -> None:
        start = len(self.values)
        end = start + len(rows)
        if end > len(self._store):
            self._store = np.zeros((end + end // 2, *self._store.shape[1:]), self._store.dtype)
            self._store[:start] = self.values
        self._store[start:end] = rows
        self.values = self._store[:end]
