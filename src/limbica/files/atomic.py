"""Changing files that people and other programs also read: whole or not at all, in their style."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import ETIMEDOUT
from json import detect_encoding
from pathlib import Path
from typing import NamedTuple

import locket

PRIVATE = 0o600
_LOCK_SECONDS = 60


class Style(NamedTuple):
    """How a text file was saved. Decoding and encoding with it gives the same bytes back."""

    mark: bytes = b""
    encoding: str = "utf-8"
    newline: str = "\n"

    @classmethod
    def of(cls, data: bytes) -> "Style":
        encoding: str = detect_encoding(data)  # Bytes that are not UTF-8 are kept as they are.
        mark = data[: len("".encode(encoding))]
        if mark:  # It is kept apart, so that a piece of text can be encoded without it.
            order = "-le" if mark.startswith(b"\xff") else "-be"
            encoding = "utf-8" if encoding == "utf-8-sig" else encoding + order
        style = cls(mark, encoding)
        text = style.decode(data)
        return style._replace(newline="\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n")

    def decode(self, data: bytes) -> str:
        """The text with its line endings as they are."""
        narrow = self.encoding == "utf-8"
        errors = "surrogateescape" if narrow else "replace"
        return data.removeprefix(self.mark).decode(self.encoding, errors)

    def encode(self, text: str) -> bytes:
        errors = "surrogateescape" if self.encoding == "utf-8" else "replace"
        return self.mark + text.encode(self.encoding, errors)

    def lines(self, text: str) -> str:
        """New text, with this file's line endings."""
        return text.replace("\n", self.newline)


def read_bytes(path: Path) -> bytes | None:
    """A file's content, or None if there is no such file."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def replace(path: Path, data: bytes, mode: int | None = None, *, durable: bool = True) -> None:
    """Swap a file's content in one step. It keeps its permissions, and a link stays a link.

    Only a file that can be made again may go without `durable`: a power cut can leave it empty.
    """
    target = os.path.realpath(path) if path.is_symlink() else str(path)
    folder, name = os.path.split(target)
    draft = os.path.join(folder, f".{name}.{os.urandom(4).hex()}.tmp")
    try:
        os.makedirs(folder or ".", exist_ok=True)
        old = os.stat(target) if os.path.exists(target) else None
        mode = mode or (old and old.st_mode & 0o7777)
        with open(draft, "xb", opener=lambda at, flags: os.open(at, flags, mode or 0o666)) as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if mode:
            os.chmod(draft, mode)
        if old and sys.platform != "win32" and os.geteuid() == 0:
            with suppress(OSError):  # Root's cron must not take a file from its owner.
                os.chown(draft, old.st_uid, old.st_gid)
        os.replace(draft, target)
    except OSError as error:
        with suppress(OSError):
            os.unlink(draft)
        raise OSError(error.errno, error.strerror, str(path)) from error


def unused_name(path: Path, suffix: str) -> Path:
    """A name beside `path` for a copy of it that overwrites no earlier one."""
    copy, number = path.with_name(f"{path.name}.{suffix}"), 1
    while os.path.lexists(copy):
        number += 1
        copy = path.with_name(f"{path.name}.{suffix}-{number}")
    return copy


def keep_copy(path: Path, suffix: str) -> Path:
    copy = unused_name(path, suffix)
    replace(copy, path.read_bytes(), path.stat().st_mode & 0o777)
    return copy


@contextmanager
def locked(path: Path, seconds: float | None = _LOCK_SECONDS) -> Iterator[None]:
    """Keep other threads and processes out. The system frees the lock if its holder dies.

    Raises `TimeoutError` after waiting so long; with None, it waits for ever.
    """
    path.touch(PRIVATE)
    lock = locket.lock_file(path, timeout=seconds, retry_period=0.005)
    try:
        lock.acquire()
    except locket.LockError:
        raise TimeoutError(ETIMEDOUT, "Another process keeps it locked", str(path)) from None
    try:
        yield
    finally:
        lock.release()
