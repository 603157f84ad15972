"""Copies of what is banned, by which most calls of a tool pass without opening the store.

There is one file for each working folder of each client. A call that has all the words of a ban
goes on to the store, which decides. Every write drops the files, and they expire for the sake of
writes on other machines. This module runs before each call, so it imports next to nothing.
"""

import json
import os
import time
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

FOLDER = "guards"
_LIFE_SECONDS = 300
_CHOOSES_STORE = ("LIMBICA_ENTITY", "LIMBICA_URL", "LIMBICA_DATABASE_URL", "LIMBICA_TOKEN")
# What a tool writes into a file cannot break a ban.
_CONTENTS = ("content", "file_text", "description", "edits", "new_", "old_", "newS", "oldS")
_SPACED = bytes(byte if chr(byte).isalnum() or byte > 127 else 32 for byte in range(256))


def path_for(home: str, install: str | None, variables: "Mapping[str, str]", folder: str) -> str:
    client = install or [variables.get(name, "") for name in _CHOOSES_STORE]
    key = json.dumps([client, folder]).encode()
    return os.path.join(home, FOLDER, f"{zlib.crc32(key):08x}{zlib.adler32(key):08x}.json")


def read(path: str) -> list[list[str]] | None:
    """The kind and the text of each ban. None if the store must be asked."""
    try:
        with open(path, "rb") as file:
            age = time.time() - os.fstat(file.fileno()).st_mtime
            return json.loads(file.read()) if -1 < age < _LIFE_SECONDS else None
    except (OSError, ValueError):
        return None


def drop(home: "os.PathLike[str]") -> None:
    folder = os.path.join(home, FOLDER)
    try:
        names = os.listdir(folder)
    except OSError:
        return
    for name in names:
        try:  # noqa: SIM105 - contextlib is not worth its import.
            os.unlink(os.path.join(folder, name))
        except OSError:
            pass


def may_break(bans: list[list[str]], folder: str, arguments: object) -> bool:
    if not isinstance(arguments, dict):
        return bool(bans)
    given = (value for name, value in arguments.items() if not name.startswith(_CONTENTS))
    texts = [
        one if isinstance(one, str) else " ".join(map(str, one))
        for one in given
        if isinstance(one, str | list)
    ]
    words = _words(" ".join(texts))
    in_paths = words | _words(folder)
    return any(
        _needed(kind, text) <= (in_paths if kind == "path" else words) for kind, text in bans
    )


def _needed(kind: str, text: str) -> set[bytes]:
    """Without what a call may spell in another way: flags, a program's folder, and patterns."""
    if kind == "path":
        pieces = text.replace(".", "/").split("/")
        return _words(" ".join(piece for piece in pieces if set(piece).isdisjoint("*?[")))
    program, *rest = text.split()
    kept = [word for word in rest if not word.startswith("-")]
    is_short = program.startswith("-") and not program.startswith("--")
    return _words(" ".join(kept if is_short else [program.rpartition("/")[2], *kept]))


def _words(text: str) -> set[bytes]:
    return set(text.encode("utf-8", "replace").translate(_SPACED).split())
