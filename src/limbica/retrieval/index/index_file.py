"""Named arrays as a file, of which only what is needed is read. It holds no text.

The file is each array's bytes, then a JSON list of them, then that list's place, a checksum and
the time that the file was given. Reading all of it would slow a start, so the checksum is tested
only if that time has changed.
"""

import json
import math
import os
import struct
import time
import weakref
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from io import FileIO
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from limbica.retrieval.arrays import Growing, Ints, NamedArrays, spans

_LAYOUT = 3  # Raise it when an array is added, or its meaning changes.
_BLOCK_BYTES = 2**20
_ENDING = struct.Struct("<QIQ")


class _OpenFile:
    """It stays readable until its last array is dropped, though it be deleted meanwhile."""

    def __init__(self, path: Path) -> None:
        self.file = FileIO(path)
        weakref.finalize(self, self.file.close)


class SavedArray:
    """An array that is left in its file. It is not mapped, so reading it holds no memory."""

    def __init__(self, source: _OpenFile, dtype: str, shape: list[int], start: int) -> None:
        self._source = source
        self.dtype, self.shape, self.start = np.dtype(dtype), tuple(shape), start
        self.descriptor = source.file.fileno()
        self.row_bytes = self.dtype.itemsize * math.prod(shape[1:])

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: slice) -> bytes:
        size = self.row_bytes
        at = self.start + rows.start * size
        return os.pread(self.descriptor, (rows.stop - rows.start) * size, at)

    def read(self, into: NDArray[Any] | None = None) -> NDArray[Any]:
        values = np.empty(self.shape, self.dtype) if into is None else into
        self._source.file.seek(self.start)
        if values.size and self._source.file.readinto(values.data) != values.nbytes:
            raise OSError("An index file has been cut short.")
        return values


SavedArrays = dict[str, SavedArray]


def read_all(saved: Sequence[SavedArray], array: Growing) -> list[NDArray[Any]]:
    """Append them to an array, and return the place of each in it."""
    room = array.grow(sum(map(len, saved)))
    places = np.split(room, np.cumsum([len(one) for one in saved], dtype=np.intp)[:-1])
    return [one.read(place) for one, place in zip(saved, places, strict=False)]


class Rows:
    """An array of which a search needs only a few rows. Its first ones may be left in files."""

    def __init__(self, dtype: type[np.generic], *row_shape: int) -> None:
        self._added = Growing(dtype, *row_shape)
        self._saved: Sequence[SavedArray] = ()
        self._firsts: Ints = np.zeros(1, np.int64)  # The first row of each file, and of `_added`.

    def begin_with(self, saved: Sequence[SavedArray], *, on_disk: bool) -> None:
        if not on_disk:
            read_all(saved, self._added)
            return
        self._saved = saved
        self._firsts = np.cumsum([0, *map(len, saved)])
        self._descriptors = np.array([*(one.descriptor for one in saved), -1])
        self._row_bytes = saved[0].row_bytes
        # Where row 0 would be, going by each file.
        self._origins = (
            np.array([*(one.start for one in saved), 0]) - self._firsts * self._row_bytes
        )

    def __len__(self) -> int:
        return int(self._firsts[-1]) + len(self._added.values)

    @property
    def values(self) -> NDArray[Any]:
        assert not self._saved
        return self._added.values

    def extend(self, rows: Any) -> None:
        self._added.extend(rows)

    def take(self, rows: Ints) -> NDArray[Any]:
        if not self._saved:
            return self._added.values.take(rows, axis=0)
        return self._read(rows, repeat(self._row_bytes))

    def ranges(self, starts: Ints, lengths: Ints) -> NDArray[Any]:
        """One after another. None may lie across two files."""
        if not self._saved:
            return self._added.values.take(spans(starts, lengths), axis=0)
        return self._read(starts, (lengths * self._row_bytes).tolist())

    def _read(self, starts: Ints, sizes: Iterable[int]) -> NDArray[Any]:
        added, sources = self._added.values, self._firsts[1:].searchsorted(starts, "right")
        places = self._origins.take(sources) + starts.astype(np.int64) * self._row_bytes
        reads = zip(self._descriptors.take(sources).tolist(), sizes, places.tolist(), strict=False)
        in_memory = added.reshape(-1).view(np.uint8).data
        found = [
            os.pread(descriptor, size, at) if descriptor >= 0 else in_memory[at : at + size]
            for descriptor, size, at in reads
        ]
        return np.frombuffer(b"".join(found), added.dtype).reshape(-1, *added.shape[1:])


def write(path: Path, stamp: str, arrays: NamedArrays) -> None:
    """Into a file that exists. If it has been deleted, it must stay so."""
    checksum, listed = 0, []
    written = int(time.time()) // 2 * 2 - 2  # Earlier than any later write, and exact on FAT too.
    with path.open("r+b") as file:
        for name, array in arrays.items():
            listed.append([name, array.dtype.str, array.shape, file.tell()])
            data = np.ascontiguousarray(array).reshape(-1).data
            checksum = zlib.crc32(data, checksum)
            file.write(data)
        listing, list_start = json.dumps([[_LAYOUT, stamp], listed]).encode(), file.tell()
        file.write(listing + _ENDING.pack(list_start, zlib.crc32(listing, checksum), written))
        file.flush()
        os.fsync(file.fileno())
    os.utime(path, (written, written))


def read(path: Path, stamp: str) -> SavedArrays | None:
    """None if the file is missing or damaged, or is of another store or layout."""
    try:
        source = _OpenFile(path)
        file = source.file
        end = file.seek(-_ENDING.size, os.SEEK_END)
        list_start, checksum, written = _ENDING.unpack(file.read())
        if os.fstat(file.fileno()).st_mtime != written:
            if _checksum(file, end) != checksum:
                return None
            with suppress(OSError, OverflowError):
                os.utime(path, (written, written))  # It was only copied.
        file.seek(list_start)
        identity, listed = json.loads(file.read(max(end - list_start, 0)))
        if identity != [_LAYOUT, stamp]:
            return None
        return {name: SavedArray(source, *layout) for name, *layout in listed}
    except (OSError, ValueError, OverflowError):
        return None


def _checksum(file: FileIO, size: int) -> int:
    checksum = file.seek(0)
    for start in range(0, size, _BLOCK_BYTES):
        checksum = zlib.crc32(file.read(min(_BLOCK_BYTES, size - start)), checksum)
    return checksum
