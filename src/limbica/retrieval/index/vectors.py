"""Every passage's vector, twice: as sign bits to scan them all, and as bytes to score a few."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from limbica.retrieval.arrays import Floats, Growing, Ints, Mask, NamedArrays
from limbica.retrieval.index.index_file import Rows, SavedArrays, read_all

_BLOCK = 2**15  # So many passages' signs are compared at a time, within the processor's cache.
_FEW = 8  # Picking out one passage in so many takes as long as comparing them all.


class Signs(NamedTuple):
    """The sign bits of some passages."""

    dimensions: int
    columns: list[NDArray[np.uint64]]  # One for each 64 dimensions: columns scan fastest.
    present: Mask

    def differing(self, vector: Floats, among: Mask | None = None) -> NDArray[np.int16]:
        """In how many signs each differs from a vector. Only those `among` need be right."""
        size, signs = len(self.present), _sign_bits(vector)
        differing = np.zeros(size, np.int16)
        for start in range(0, size, _BLOCK):
            block = slice(start, start + _BLOCK)
            if among is None or among[block].any():
                total = differing[block]
                for column, bits in zip(self.columns, signs, strict=True):
                    total += np.bitwise_count(column[block] ^ bits)
        return differing

    def cosines(self, vector: Floats) -> Floats:
        """An estimate for each, good to about 0.08."""
        if len(vector) != self.dimensions:
            return np.zeros(len(self.present), np.float32)
        return _estimate(self.differing(vector), self.dimensions) * self.present


class Vectors:
    """A passage with no vector has a scale of 0, and so a cosine of 0 with everything."""

    def __init__(self) -> None:
        self.dimensions = 0  # Unknown until the first vector arrives.
        self._present = Growing(np.bool_)
        self._scales = Growing(np.float32)
        self._rows = Growing(np.int32)  # Each passage's place in `_bytes`.
        self._bytes = Rows(np.int8, 0)
        self._bits: list[Growing] = []

    @property
    def filled(self) -> int:
        """It rises whenever a vector is added."""
        return len(self._bytes)

    @property
    def present(self) -> Mask:
        return self._present.values

    @classmethod
    def joined(cls, parts: Sequence[SavedArrays], *, on_disk: bool) -> "Vectors":
        vectors = cls()
        read_all([part["scales"] for part in parts], vectors._scales)
        vectors._present.extend(vectors._scales.values > 0)
        rows_of_parts, first_slot = read_all([p["rows"] for p in parts], vectors._rows), 0
        if not (saved := [part["bytes"] for part in parts if len(part["bytes"])]):
            return vectors
        vectors._allocate(saved[0].shape[1])
        vectors._bytes.begin_with(saved, on_disk=on_disk)
        first_row = 0
        for part, rows in zip(parts, rows_of_parts, strict=True):
            if len(part["bytes"]):
                rows += first_row
                for number, column in enumerate(vectors._bits):
                    part[f"bits {number}"].read(column.values[first_slot:][: len(rows)])
            first_slot, first_row = first_slot + len(rows), first_row + len(part["bytes"])
        return vectors

    def arrays(self) -> NamedArrays:
        return {
            "scales": self._scales.values,
            "rows": self._rows.values,
            "bytes": self._bytes.values,
            **{f"bits {number}": column.values for number, column in enumerate(self._bits)},
        }

    def extend(self, stored: Sequence[bytes | None]) -> None:
        start = len(self.present)
        for array in (self._present, self._scales, self._rows, *self._bits):
            array.grow(len(stored))
        self.fill(np.arange(start, start + len(stored)), stored)

    def fill(self, slots: Ints, stored: Sequence[bytes | None]) -> None:
        if not self.dimensions and (first := next(filter(None, stored), None)):
            self._allocate(len(first) // 2)
        size = 2 * self.dimensions
        blobs = {n: blob for n, blob in enumerate(stored) if blob and len(blob) == size}
        if not blobs:
            return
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
        self.present[slots] = lengths > 0
        self._rows.values[slots] = np.arange(len(slots)) + len(self._bytes)
        self._bytes.extend(rounded)
        for column, bits in zip(self._bits, _sign_bits(vectors).T, strict=True):
            column.values[slots] = bits

    def of(self, slots: Ints) -> Floats:
        return np.asarray(self._read(slots) * self._scales.values[slots, None])

    def cosines(self, slots: Ints, others: Floats) -> Floats:
        """The cosine of each of the other vectors with each of these passages."""
        if others.shape[-1] != self.dimensions:
            return np.zeros((*others.shape[:-1], len(slots)), np.float32)
        # For so few vectors, one product each is faster than one product of matrices.
        products = (self._read(slots) @ others[..., None])[..., 0]
        return np.asarray(products * self._scales.values[slots])

    def signs_of(self, slots: Ints) -> Signs:
        columns = [column.values.take(slots) for column in self._bits]
        return Signs(self.dimensions, columns, self.present.take(slots))

    def rough_cosines(self, slots: Ints | slice, vector: Floats) -> Floats:
        if isinstance(slots, slice) or _FEW * len(slots) > len(self.present):
            return self._signs().cosines(vector)[slots]
        return self.signs_of(slots).cosines(vector)

    def scan(self, vector: Floats, among: Mask) -> NDArray[np.int16]:
        """As `Signs.differing`, for every passage."""
        if _FEW * np.count_nonzero(among) > len(among):
            return self._signs().differing(vector, among)
        differing, [slots] = np.zeros(len(among), np.int16), among.nonzero()
        differing[slots] = self.signs_of(slots).differing(vector)
        return differing

    def rough_pairs(self, slots: Ints, others: Ints) -> Floats:
        """The estimated cosine of each passage with its own in each row of the others."""
        differing = np.zeros(others.shape, np.int16)
        for column in self._bits:
            differing += np.bitwise_count(column.values.take(others) ^ column.values.take(slots))
        return _estimate(differing, self.dimensions)

    def _signs(self) -> Signs:
        return Signs(self.dimensions, [column.values for column in self._bits], self.present)

    def _read(self, slots: Ints) -> Floats:
        if not self.dimensions:
            return np.zeros((len(slots), 0), np.float32)
        return self._bytes.take(self._rows.values.take(slots)).astype(np.float32)

    def _allocate(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self._bytes = Rows(np.int8, dimensions)
        self._bits = [Growing(np.uint64) for _ in range(0, dimensions, 64)]
        for column in self._bits:
            column.grow(len(self.present))


def _estimate(differing: Ints, dimensions: int) -> Floats:
    # The share of signs that differ is the angle over pi; near a right angle, this is linear.
    per_bit = np.float32(np.pi / max(dimensions, 1))
    return np.float32(np.pi / 2) - differing.astype(np.float32) * per_bit


def _sign_bits(vectors: Floats) -> NDArray[np.uint64]:
    dimensions = vectors.shape[-1]
    signs = np.zeros((*vectors.shape[:-1], dimensions + -dimensions % 64), np.bool_)
    signs[..., :dimensions] = vectors > 0
    return np.packbits(signs, axis=-1).view(np.uint64)
