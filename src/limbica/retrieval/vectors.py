"""Every passage's vector, twice: as sign bits to scan them all, and as bytes to score a few."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from limbica.retrieval.arrays import Floats, Growing, Ints, Mask


class Vectors:
    """A passage with no vector holds zeros, and so has a cosine of 0 with everything."""

    def __init__(self) -> None:
        self.dimensions = 0  # Unknown until the first vector arrives.
        self._scales = Growing(np.float32)
        self._bytes = Growing(np.int8, 0)
        self._bits: list[Growing] = []  # One array per 64 dimensions: columns scan fastest.

    @property
    def present(self) -> Mask:
        return np.asarray(self._scales.values > 0)

    def extend(self, stored: Sequence[bytes | None]) -> None:
        if not self.dimensions and (first := next(filter(None, stored), None)):
            self._allocate(len(first) // 2)
        blank = bytes(2 * self.dimensions)
        joined = b"".join(blob if blob and len(blob) == len(blank) else blank for blob in stored)
        vectors = np.frombuffer(joined, "<f2").reshape(len(stored), self.dimensions)
        vectors = np.nan_to_num(vectors.astype(np.float32), copy=False, posinf=0, neginf=0)
        peaks = np.abs(vectors).max(axis=1, keepdims=True, initial=1e-9)
        rounded = np.rint(vectors * (127 / peaks))
        lengths = np.sqrt(np.einsum("ij,ij->i", rounded, rounded))
        self._scales.extend((lengths > 0) / np.maximum(lengths, 1))
        self._bytes.extend(rounded)
        for column, bits in zip(self._bits, _sign_bits(vectors).T, strict=True):
            column.extend(bits)

    def of(self, slots: Ints) -> Floats:
        return np.asarray(self._bytes.values[slots] * self._scales.values[slots, None])

    def cosines(self, slots: Ints, others: Floats) -> Floats:
        """The cosine of each of the other vectors with each of these passages."""
        if others.shape[-1] != self.dimensions:
            return np.zeros((*others.shape[:-1], len(slots)), np.float32)
        products = others @ self._bytes.values[slots].astype(np.float32).T
        return np.asarray(products * self._scales.values[slots])

    def rough_cosines(self, vector: Floats) -> Floats:
        """An estimate for every passage, good to about 0.08."""
        differing = np.zeros(len(self._scales.values), np.uint16)
        if len(vector) != self.dimensions:
            return differing.astype(np.float32)
        for column, bits in zip(self._bits, _sign_bits(vector), strict=True):
            differing += np.bitwise_count(column.values ^ bits)
        return self._estimate(differing) * self.present

    def rough_pairs(self, order: Ints, lags: Sequence[int]) -> list[Floats]:
        """For each lag, the estimated cosine of each passage with the one that far before it."""
        differing = np.zeros((len(lags), len(order)), np.uint16)
        for column in self._bits:
            bits = column.values[order]
            for row, lag in zip(differing, lags, strict=True):
                row += np.bitwise_count(bits ^ np.roll(bits, lag))
        return list(self._estimate(differing))

    def _estimate(self, differing: Ints) -> Floats:
        # The share of signs that differ is the angle over pi; near a right angle, this is linear.
        per_bit = np.float32(np.pi / max(self.dimensions, 1))
        return np.float32(np.pi / 2) - differing.astype(np.float32) * per_bit

    def _allocate(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self._bytes = Growing(np.int8, dimensions)
        self._bits = [Growing(np.uint64) for _ in range(0, dimensions, 64)]
        for array in (self._bytes, *self._bits):
            array.extend(np.zeros((len(self._scales.values), *array.values.shape[1:]), np.int8))


def _sign_bits(vectors: Floats) -> NDArray[np.uint64]:
    dimensions = vectors.shape[-1]
    signs = np.zeros((*vectors.shape[:-1], dimensions + -dimensions % 64), np.bool_)
    signs[..., :dimensions] = vectors > 0
    return np.packbits(signs, axis=-1).view(np.uint64)
