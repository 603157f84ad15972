"""Stream the rows of a JSON Lines file, carrying on from where the last pass ended."""

import json
from collections.abc import Callable, Iterator
from typing import IO, AnyStr

from limbica.domain.records import Json
from limbica.files import zstd
from limbica.files.text import as_text, decode
from limbica.ingest.readers.messages import Reading, digest

_LONGEST_LINE = 32 * 2**20  # Only tool output and images get this long.
_CUT = "\x18"  # Stands for a line that is longer.
_CHECKED_BYTES = 256
_decode = json.JSONDecoder(strict=False).decode


def parse_row(line: str) -> Json | None:
    try:
        row = _decode(line)
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, dict) else None


def read_rows(reading: Reading, is_waiting: Callable[[], bool] = bool) -> Iterator[Json]:
    """Each new row. If the file was rewritten, the bookmark is cleared and it is read anew.

    A reader that keeps rows until it has seen later ones says so with `is_waiting`. If it still
    waits at the end, the bookmark goes back to before those rows.
    """
    bookmark = reading.bookmark
    with reading.path.open("rb") as file:
        head = file.peek()
        is_packed = head.startswith(zstd.MAGIC)
        # Only such a file can be entered in the middle. Any other is decoded from its start.
        is_plain = json.detect_encoding(head).startswith("utf-8")
        is_plain &= not is_packed and (b"\n" in head or b"\r" not in head)
        offset = bookmark.get("offset", 0)
        if reading.whole or not is_plain or bookmark.get("check") != _check(file, offset):
            bookmark.clear()
            offset = 0
        number = bookmark.get("line") or _lines_before(file, offset)
        file.seek(offset)
        if is_plain:
            lines: Iterator[str] = map(decode, _lines(file, b"\n"))
        else:
            lines = _lines(as_text(zstd.unpacked(file, reading.path) if is_packed else file), "\n")
        settled = offset, number, dict(bookmark)
        for line in lines:
            row = None if line.isspace() else parse_row(line)
            if row is None and not line.endswith("\n") and not is_packed:
                if not line.isspace():  # The host may still be writing it.
                    reading.note(f"line {number + 1} is unfinished, and waits for the next run")
                break
            offset, number = file.tell(), number + 1
            if row is not None:
                reading.advance(offset / reading.size)
                yield row
            elif not line.isspace():
                too_long = f"is longer than {_LONGEST_LINE >> 20} MB"
                reading.skip(
                    f"line {number} {too_long if line[0] == _CUT else 'is no JSON object'}"
                )
            if not is_waiting():
                settled = offset, number, dict(bookmark)
        if is_plain:
            offset, number, state = settled
            # A new object: the reader may still need the state that it has reached.
            reading.bookmark = state | {"offset": offset, "line": number}
            reading.bookmark["check"] = _check(file, offset)


def _lines(file: IO[AnyStr], newline: AnyStr) -> Iterator[AnyStr]:
    """Lines of bounded length. Of one that is too long, only the line break is left."""
    cut = _CUT.encode() if isinstance(newline, bytes) else _CUT
    while line := file.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE and not line.endswith(newline):
            rest = line
            while rest and not rest.endswith(newline):
                rest = file.readline(_LONGEST_LINE)
            line = cut + rest[-1:]
        yield line


def _lines_before(file: IO[bytes], offset: int) -> int:
    file.seek(0)
    chunks = (file.read(min(2**20, offset - start)) for start in range(0, offset, 2**20))
    return sum(chunk.count(b"\n") for chunk in chunks)


def _check(file: IO[bytes], offset: int) -> str:
    """A digest of both ends of what has been read."""
    size = min(offset, _CHECKED_BYTES)
    file.seek(0)
    head = file.read(size)
    file.seek(offset - size)
    return digest(head, file.read(size))
