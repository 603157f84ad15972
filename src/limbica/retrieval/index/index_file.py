"""A passage table as a file that is mapped into memory. It holds no text.

A start need not read every passage, and the system keeps in memory only the pages in use. The file
is each array's bytes, then a JSON list of them, then that list's place and a checksum.
"""

import json
import mmap
import os
import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np

from limbica.retrieval.arrays import Growing, Mask, NamedArrays
from limbica.retrieval.index.table import PassageTable

_LAYOUT = 2  # Raise it when an array's meaning changes. New or missing arrays are noticed anyway.
_BLOCK_BYTES = 2**20
_ALIGNMENT = 64
_ENDING = struct.Struct("<QI")
# An array that outgrows its place is copied into memory, so each is followed by some empty rows.
_SPARE_SHARE = 16


def write(file: IO[bytes], stamp: str, model: str, arrays: NamedArrays) -> None:
    checksum, listed = 0, []

    def add(data: bytes) -> None:
        nonlocal checksum
        checksum = zlib.crc32(data, checksum)
        file.write(data)

    for name, array, kept in arrays:
        add(bytes(-file.tell() % _ALIGNMENT))
        rows = len(array) if kept is None else int(kept.sum())
        spare = 0 if name.startswith("run") else rows // _SPARE_SHARE  # A run never grows.
        listed.append([name, array.dtype.str, [rows + spare, *array.shape[1:]], file.tell(), rows])
        for block in _blocks(array, kept):
            add(block)
        add(bytes(spare * array[:1].nbytes))
    list_start = file.tell()
    add(json.dumps([[_LAYOUT, stamp, model], listed]).encode())
    file.write(_ENDING.pack(list_start, checksum))


def _blocks(array: np.ndarray, kept: Mask | None) -> Iterator[bytes]:
    """A copy of all the kept rows at once would add half to the index's memory."""
    step = _BLOCK_BYTES // max(array[:1].nbytes, 1)
    for start in range(0, len(array), step):
        block = array[start : start + step]
        yield (block if kept is None else block[kept[start : start + step]]).tobytes()


def read(path: Path, stamp: str, model: str) -> PassageTable | None:
    """None if the file is missing or damaged, or is of another store, model or layout."""
    try:
        with path.open("rb") as file:
            end = file.seek(-_ENDING.size, os.SEEK_END)
            list_start, checksum = _ENDING.unpack(file.read())
            if _checksum(file, end) != checksum:
                return None
            file.seek(list_start)
            identity, listed = json.loads(file.read(max(end - list_start, 0)))
            if identity != [_LAYOUT, stamp, model]:
                return None
            content = _content(file)
        return PassageTable.of(
            {
                name: Growing.of(np.ndarray(shape, dtype, content, start), rows)
                for name, dtype, shape, start, rows in listed
            }
        )
    except (OSError, ValueError, KeyError):
        return None


def _checksum(file: IO[bytes], size: int) -> int:
    """Read, and not mapped, so that it leaves nothing in this process's memory."""
    checksum = file.seek(0)
    for start in range(0, size, _BLOCK_BYTES):
        checksum = zlib.crc32(file.read(min(_BLOCK_BYTES, size - start)), checksum)
    return checksum


def _content(file: IO[bytes]) -> mmap.mmap | bytearray:
    """What is written to it stays in this process."""
    if sys.platform == "win32":  # It cannot delete a mapped file, and forgetting must.
        file.seek(0)
        return bytearray(file.read())
    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
