"""Every passage's vector, twice: as sign bits to scan them all, and as bytes to score a few."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from limbica.retrieval.arrays import Floats, Growing, Ints, Mask, NamedArrays
from limbica.retrieval.index.index_file import Rows, SavedArrays, read_all

_BLOCK = 2**15  # So many passages' signs are compared at a time, within the processor's cache.
_FEW = 8  # Picking out one passage in so many takes as long as comparing them all.


class Vectors:
    """A passage with no vector has a scale of 0, and so a cosine of 0 with everything."""

    def __init__(self) -> None:
        self.dimensions = 0  # Unknown until the first vector arrives.
        self._present = Growing(np.bool_)
        self._scales = Growing(np.float32)
        self._rows = Growing(np.int32)  # Each passage's place in `_bytes`.
        self._bytes = Rows(np.int8, 0)
        self._bits: list[Growing] = []  # One array per 64 dimensions: columns scan fastest.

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

    def rough_cosines(self, slots: Ints, vector: Floats) -> Floats:
        """An estimate for each of these passages, good to about 0.08."""
        if len(vector) != self.dimensions:
            return np.zeros(len(slots), np.float32)
        if _FEW * len(slots) > len(self.present):
            differing = self.scan(vector).take(slots)
        else:
            differing = self._differing(slots, _sign_bits(vector))
        return self._estimate(differing) * self.present.take(slots)

    def scan(self, vector: Floats, among: Mask | None = None) -> NDArray[np.int16]:
        """In how many signs each passage differs from a vector. Only `among` need be right."""
        size, signs = len(self.present), _sign_bits(vector)
        differing = np.zeros(size, np.int16)
        if among is not None and _FEW * np.count_nonzero(among) < size:
            [slots] = among.nonzero()
            differing[slots] = self._differing(slots, signs)
            return differing
        words, counts = np.empty(min(size, _BLOCK), np.uint64), np.empty(_BLOCK, np.uint8)
        for start in range(0, size, _BLOCK):
            block = slice(start, start + _BLOCK)
            if among is None or among[block].any():
                total = differing[block]
                words, counts = words[: len(total)], counts[: len(total)]
                for column, bits in zip(self._bits, signs, strict=True):
                    np.bitwise_xor(column.values[block], bits, out=words)
                    total += np.bitwise_count(words, out=counts)
        return differing

    def differing_signs(self, slots: Ints, other: int) -> Floats:
        """The fewer, the more like the other passage each of these is."""
        signs = np.array([column.values[other] for column in self._bits], np.uint64)
        return self._differing(slots, signs).astype(np.float32)

    def rough_pairs(self, slots: Ints, others: Ints) -> Floats:
        """The estimated cosine of each passage with its own in each row of the others."""
        differing = np.zeros(others.shape, np.int16)
        for column in self._bits:
            differing += np.bitwise_count(column.values.take(others) ^ column.values.take(slots))
        return self._estimate(differing)

    def _differing(self, slots: Ints, signs: NDArray[np.uint64]) -> NDArray[np.int16]:
        differing = np.zeros(len(slots), np.int16)
        for column, bits in zip(self._bits, signs, strict=True):
            differing += np.bitwise_count(column.values.take(slots) ^ bits)
        return differing

    def _read(self, slots: Ints) -> Floats:
        if not self.dimensions:
            return np.zeros((len(slots), 0), np.float32)
        return self._bytes.take(self._rows.values.take(slots)).astype(np.float32)

    def _estimate(self, differing: Ints) -> Floats:
        # The share of signs that differ is the angle over pi; near a right angle, this is linear.
        per_bit = np.float32(np.pi / max(self.dimensions, 1))
        return np.float32(np.pi / 2) - differing.astype(np.float32) * per_bit

    def _allocate(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self._bytes = Rows(np.int8, dimensions)
        self._bits = [Growing(np.uint64) for _ in range(0, dimensions, 64)]
        for column in self._bits:
            column.grow(len(self.present))


def _sign_bits(vectors: Floats) -> NDArray[np.uint64]:
    dimensions = vectors.shape[-1]
    signs = np.zeros((*vectors.shape[:-1], dimensions + -dimensions % 64), np.bool_)
    signs[..., :dimensions] = vectors > 0
    return np.packbits(signs, axis=-1).view(np.uint64)
