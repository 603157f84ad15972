"""A passage table as a file, so that a start need not read every passage. It holds no text."""

import json
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO

import numpy as np

from limbica.retrieval.arrays import Mask, NamedArrays
from limbica.retrieval.index.table import PassageTable

_LAYOUT = 1  # Raise it when an array's meaning changes. New or missing arrays are noticed anyway.
_BLOCK_BYTES = 2**20
_HEADER = "header.json"


def write(file: IO[bytes], stamp: str, model: str, arrays: NamedArrays) -> None:
    """A zip of .npy files, for its checksums."""
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_HEADER, json.dumps([_LAYOUT, stamp, model]))
        for name, array, kept in arrays:
            with archive.open(name, "w", force_zip64=True) as member:
                _write_rows(member, array, kept)


def _write_rows(file: IO[bytes], array: np.ndarray, kept: Mask | None) -> None:
    """A block at a time, as a copy of the kept rows would add half to the index's memory."""
    shape = (len(array) if kept is None else int(kept.sum()), *array.shape[1:])
    header = {"descr": array.dtype.str, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)
    step = _BLOCK_BYTES // max(array[:1].nbytes, 1)
    for start in range(0, len(array), step):
        block = array[start : start + step]
        file.write((block if kept is None else block[kept[start : start + step]]).tobytes())


def read(path: Path, stamp: str, model: str) -> PassageTable | None:
    """None if the file is missing or damaged, or is of another store, model or layout."""
    try:
        with zipfile.ZipFile(path) as archive:
            if json.loads(archive.read(_HEADER)) != [_LAYOUT, stamp, model]:
                return None
            names: Iterable[str] = (name for name in archive.namelist() if name != _HEADER)
            return PassageTable.of({name: _array(archive, name) for name in names})
    except Exception:  # noqa: BLE001 - zipfile and numpy raise a dozen kinds on damaged bytes.
        return None


def _array(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    with archive.open(name) as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        if member.read(1):  # The checksum is compared at the end.
            raise ValueError(f"{name} is longer than its header says.")
        return array
