"""Reading a Zstandard file as a stream."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from limbica.domain.errors import InvalidInputError, TooLargeError

MAGIC = b"\x28\xb5\x2f\xfd"
LARGEST_UNPACKED = 4 * 2**30
_STEP_BYTES = 512  # So many can unpack to 16 MB.


def unpacked(file: IO[bytes], path: Path) -> IO[bytes]:
    return io.BufferedReader(_ChunkReader(_chunks(file, path)))


def _chunks(file: IO[bytes], path: Path) -> Iterator[bytes]:
    """The library's own stream ends in silence where a file is cut short."""
    import zstandard

    frame, size = zstandard.ZstdDecompressor().decompressobj(), 0
    try:
        while data := frame.unused_data or file.read(_STEP_BYTES):
            if frame.eof:
                frame = zstandard.ZstdDecompressor().decompressobj()
            chunk = frame.decompress(data)
            if (size := size + len(chunk)) > LARGEST_UNPACKED:
                raise TooLargeError(
                    f"{path} unpacks to more than {LARGEST_UNPACKED >> 30} GB. "
                    "If you trust it, unpack it first."
                )
            yield chunk
    except zstandard.ZstdError as error:
        raise InvalidInputError(f"{path} is a damaged Zstandard file ({error}).") from error
    if not frame.eof:
        raise InvalidInputError(f"{path} is cut short. Copy it again.")


class _ChunkReader(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size
