"""Read a safetensors file of bfloat16 weights by rows, so that none of it stays in memory.

The safetensors library maps the whole file, and gives numpy no bfloat16.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


class Tensors:
    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            size = int.from_bytes(file.read(8), "little")
            self._header = json.loads(file.read(min(size, path.stat().st_size)))
        self._start = 8 + size

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        entry = self._header[name]
        first, end = entry["data_offsets"]
        return _widened(self._read([first], end - first)).reshape(entry["shape"])

    def rows(self, name: str, numbers: Sequence[int]) -> NDArray[np.float32]:
        entry = self._header[name]
        first, width = entry["data_offsets"][0], entry["shape"][1]
        data = self._read([first + 2 * width * number for number in numbers], 2 * width)
        return _widened(data).reshape(len(numbers), width)

    def _read(self, offsets: list[int], size: int) -> bytes:
        parts = []
        with self._path.open("rb", buffering=0) as file:
            for offset in offsets:
                file.seek(self._start + offset)
                parts.append(file.read(size))
        return b"".join(parts)


def _widened(data: bytes) -> NDArray[np.float32]:
    """A bfloat16 is the upper half of a float32."""
    return (np.frombuffer(data, "<u2").astype(np.uint32) << 16).view(np.float32)
