"""Open text as people save it: in UTF-8, UTF-16 or cp1252, with any line ending."""

import codecs
import io
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # With more, short texts are misread.
_SAMPLE_BYTES = 2**21  # A stream may be too large to hold, so it is judged by its start.


def encoding_of(data: bytes, *, is_whole: bool = True) -> str:
    # The library would say the same, but importing it takes longer than a whole hook.
    with suppress(UnicodeDecodeError):
        codecs.utf_8_decode(data, "strict", is_whole)
        return "utf-8-sig"
    from charset_normalizer import from_bytes

    # With no threshold it rejects no text for looking untidy, as logs and code do.
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf")).best()
    return best.encoding if best else "utf-8-sig"


def decode(data: bytes) -> str:
    """Text that is only read, never written back. Every line ending becomes `\\n`."""
    text = data.decode("ascii" if data.isascii() else encoding_of(data), "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def as_text(stream: IO[bytes], newline: str | None = None) -> io.TextIOWrapper:
    """Decode a binary stream as it is read. By default every line ending becomes `\\n`."""
    # A pipe is judged by what has come so far, as more may be long in coming.
    is_pipe = isinstance(stream, io.BufferedReader) and not stream.seekable()
    buffered = stream if is_pipe else io.BufferedReader(stream, _SAMPLE_BYTES)  # type: ignore[type-var]
    sample = cast(io.BufferedReader, buffered).peek()
    encoding = encoding_of(sample, is_whole=not is_pipe and len(sample) < _SAMPLE_BYTES)
    return io.TextIOWrapper(buffered, encoding, "replace", newline)


def open_text(path: Path) -> io.TextIOWrapper:
    """A file to read line by line, in a `with` block."""
    return as_text(path.open("rb"))


def read_text(path: Path) -> str:
    return decode(path.read_bytes())
