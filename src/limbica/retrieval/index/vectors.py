"""Every passage's vector, twice: as sign bits to scan them all, and as bytes to score a few."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from limbica.retrieval.arrays import Floats, Growing, Ints, Mask, NamedArrays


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

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Growing]) -> "Vectors":
        vectors = cls()
        vectors.dimensions = dimensions = arrays["bytes"].values.shape[1]
        vectors._scales, vectors._bytes = arrays["scales"], arrays["bytes"]
        vectors._bits = [arrays[f"bits{n}"] for n in range(0, dimensions, 64)]
        return vectors

    def arrays(self, kept: Mask) -> NamedArrays:
        """Those of the kept slots as they are now, however much later they are read."""
        columns = {f"bits{64 * n}": column.values for n, column in enumerate(self._bits)}
        # A vector that is filled in meanwhile has no scale here, and so counts as absent.
        columns |= {"scales": self._scales.values.copy(), "bytes": self._bytes.values}
        return ((name, values, kept) for name, values in columns.items())

    def extend(self, stored: Sequence[bytes | None]) -> None:
        start = len(self._scales.values)
        for array in (self._scales, self._bytes, *self._bits):
            array.extend(np.zeros((len(stored), *array.values.shape[1:]), np.int8))
        self.fill(np.arange(start, start + len(stored)), stored)

    def fill(self, slots: Ints, stored: Sequence[bytes | None]) -> bool:
        """Give slots their vectors, and say whether there were any."""
        if not self.dimensions and (first := next(filter(None, stored), None)):
            self._allocate(len(first) // 2)
        size = 2 * self.dimensions
        blobs = {n: blob for n, blob in enumerate(stored) if blob and len(blob) == size}
        if not blobs:
            return False
        slots = slots[list(blobs)]
        vectors = np.frombuffer(b"".join(blobs.values()), "<f2").reshape(-1, self.dimensions)
        vectors = vectors.astype(np.float32)
        peaks = np.abs(vectors).max(axis=1, keepdims=True, initial=1e-9)
        if not np.isfinite(peaks).all():
            vectors = np.nan_to_num(vectors, copy=False, posinf=0, neginf=0)
            peaks = np.abs(vectors).max(axis=1, keepdims=True, initial=1e-9)
        rounded = np.rint(vectors * (127 / peaks))
        lengths = np.sqrt(np.einsum("ij,ij->i", rounded, rounded))
        self._scales.values[slots] = (lengths > 0) / np.maximum(lengths, 1)
        self._bytes.values[slots] = rounded
        for column, bits in zip(self._bits, _sign_bits(vectors).T, strict=True):
            column.values[slots] = bits
        return True

    def of(self, slots: Ints) -> Floats:
        return np.asarray(self._rows(slots) * self._scales.values[slots, None])

    def cosines(self, slots: Ints, others: Floats) -> Floats:
        """The cosine of each of the other vectors with each of these passages."""
        if others.shape[-1] != self.dimensions:
            return np.zeros((*others.shape[:-1], len(slots)), np.float32)
        # For so few vectors, one product each is faster than one product of matrices.
        products = (self._rows(slots) @ others[..., None])[..., 0]
        return np.asarray(products * self._scales.values[slots])

    def rough_cosines(self, vector: Floats) -> Floats:
        """An estimate for every passage, good to about 0.08."""
        differing = np.zeros(len(self._scales.values), np.uint16)
        if len(vector) != self.dimensions:
            return differing.astype(np.float32)
        for column, bits in zip(self._bits, _sign_bits(vector), strict=True):
            differing += np.bitwise_count(column.values ^ bits)
        return self._estimate(differing) * self.present

    def differing_signs(self, slots: Ints, other: int) -> Floats:
        """The fewer, the more like the other passage each of these is."""
        differing = np.zeros(len(slots), np.float32)
        for column in self._bits:
            differing += np.bitwise_count(column.values[slots] ^ column.values[other])
        return differing

    def rough_pairs(self, order: Ints, lags: Sequence[int]) -> list[Floats]:
        """For each lag, the estimated cosine of each passage with the one that far before it."""
        differing = np.zeros((len(lags), len(order)), np.uint16)
        for column in self._bits:
            bits = column.values[order]
            for row, lag in zip(differing, lags, strict=True):
                row += np.bitwise_count(bits ^ np.roll(bits, lag))
        return list(self._estimate(differing))

    def _rows(self, slots: Ints) -> Floats:
        return self._bytes.values.take(slots, axis=0).astype(np.float32)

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
