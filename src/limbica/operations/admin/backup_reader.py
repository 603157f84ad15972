"""Reading a backup, which may be damaged or made to do harm. Nothing in it is trusted."""

import base64
import json
import math
import os
import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from limbica import __version__
from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError, TooLargeError
from limbica.domain.times import find_zone, to_iso
from limbica.operations.admin.backup import FORMAT, MANIFEST, member_of
from limbica.store import schema, tables
from limbica.store.database import Row
from limbica.store.tables import Column, Table
from limbica.text import clean, one_line

_MANIFEST_BYTES = 2**16
_ROW_BYTES = 8 * 2**20
_BULKY_ROW_BYTES = 64 * 2**20
# Real backups unpack to about five times their size.
_UNPACKED_RATIO = 100
_ALWAYS_UNPACKED_BYTES = 2**30
# Only flat objects are accepted. Parsing nested ones could take many times their size in memory.
_FLAT_OBJECT = re.compile(rb'\s*\{(?:"(?:[^"\\]++|\\.)*+"|[^"\[{]++){0,400}+')
# What file managers add to a folder that is zipped again.
_LITTER = re.compile(r"__MACOSX/[\w.-]*|\.DS_Store|Thumbs\.db")


class Manifest(NamedTuple):
    version: int
    entity: EntityName
    timezone: str
    created: int
    changes: int
    rows: dict[str, int]
    partial: bool  # Private folders were left out of it.


def damaged(cause: str) -> InvalidInputError:
    return InvalidInputError(
        f"The file is not a whole Limbica backup: {cause}. Nothing was changed; use another copy."
    )


class BackupReader:
    """No name from the zip ever becomes a path: members are only read, and only known ones."""

    def __init__(self, file: IO[bytes]) -> None:
        self._archive = zipfile.ZipFile(file)
        members = self._archive.infolist()
        limit = max(_ALWAYS_UNPACKED_BYTES, _UNPACKED_RATIO * file.seek(0, os.SEEK_END))
        if sum(member.file_size for member in members) > limit:
            raise TooLargeError(
                f"The backup unpacks to more than the limit of {limit >> 20:,} MB for a zip of "
                "its size. Nothing was changed."
            )
        # Python does not bound the memory that the other methods take.
        if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
            raise damaged("it is compressed with a method other than deflate")
        self.manifest = self._read_manifest()

    def require_only(self, expected: list[Table]) -> None:
        unseen = {MANIFEST, *map(member_of, expected)}
        for name in self._archive.namelist():
            if name not in unseen and not _LITTER.fullmatch(name):
                raise damaged(f"it holds {one_line(clean(name), 60)!r}, which does not belong")
            unseen.discard(name)
        if unseen:
            raise damaged(f"it lacks {min(unseen)}")

    def rows(self, table: Table) -> Iterator[Row]:
        name = member_of(table)
        limit = _BULKY_ROW_BYTES if table.name in tables.BULKY else _ROW_BYTES
        count = 0
        with self._archive.open(name) as member:
            while line := member.readline(limit + 1):
                count += 1
                if len(line) > limit:
                    raise TooLargeError(
                        f"Line {count} of {name} in the backup is over the limit of "
                        f"{limit >> 20} MB. Nothing was changed."
                    )
                try:
                    yield _row(table, line.removeprefix(b"\xef\xbb\xbf"))
                except ValueError:
                    raise damaged(f"line {count} of {name} is not a row of that table") from None
        if count != self.manifest.rows.get(table.name):
            raise damaged(f"{name} does not have as many rows as {MANIFEST} says")

    def _read_manifest(self) -> Manifest:
        if MANIFEST not in self._archive.namelist():
            raise damaged(f"it lacks {MANIFEST}")
        with self._archive.open(MANIFEST) as member:
            content = json.loads(member.read(_MANIFEST_BYTES))
        if content["format"] != FORMAT or not _is_count(content["version"]):
            raise damaged(f"its {MANIFEST} is another program's")
        if content["version"] > schema.current_version():
            raise InvalidInputError(
                f"The backup was made by a newer version of Limbica than this one, {__version__}. "
                "Upgrade Limbica."
            )
        if not (content["version"] and _is_count(content["changes"])):
            raise damaged(f"its {MANIFEST} has an impossible number")
        find_zone(content["timezone"])
        to_iso(content["created"])
        return Manifest(
            content["version"],
            EntityName.parse(content["entity"]),
            content["timezone"],
            int(content["created"]),
            content["changes"],
            dict(content["rows"]),
            bool(content.get("partial")),
        )


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**48


def _row(table: Table, line: bytes) -> Row:
    record = json.loads(line) if _FLAT_OBJECT.fullmatch(line) else {}
    if record.keys() != set(table.column_names):
        raise ValueError("other columns")
    return tuple(_value(column, record[column.name]) for column in table.columns)


def _value(column: Column, value: Any) -> Any:
    match column.type, value:
        case _, None:
            return None
        case "INTEGER", int() if abs(value) < 2**63:
            return int(value)
        case "REAL", int() | float() if math.isfinite(value):
            return float(value)
        case "TEXT", str() if clean(value) == value:
            return value
        case "BLOB", str():
            return base64.b64decode(value, validate=True)
    raise ValueError("a value of another type")
