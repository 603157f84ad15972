"""Turning the store's one set of statements and migrations into PostgreSQL's dialect."""

import re
import struct
from array import array
from functools import lru_cache
from typing import Any

from psycopg import Connection
from psycopg.abc import Buffer
from psycopg.adapt import Dumper, Loader
from psycopg.pq import Format
from psycopg.types.numeric import Int8BinaryDumper, NumericBinaryLoader

_VECTOR = "vector"  # The name of the columns and parameters that hold a sentence vector.

_PARAMETER = re.compile(r"'[^']*'|( NOT IN | IN )?:([a-z_][a-z0-9_]*)")
_MEMBERSHIP = {" IN ": " = ANY({})", " NOT IN ": " <> ALL({})", None: "{}"}
_ENTITY_TABLE = re.compile(r"CREATE TABLE (\w+) \(\s+entity_id ")
_TYPES = {
    r"\bBLOB\b": "bytea",
    r"\bINTEGER\b": "bigint",
    r"\bREAL\b": "double precision",
    # Bytewise, as in SQLite, so that order and paging are the same on both.
    r"(?<!AS )\bTEXT\b": 'text COLLATE "C"',
    r" WITHOUT ROWID\b": "",
}


@lru_cache(maxsize=512)
def statement(sql: str) -> tuple[bytes, tuple[str, ...]]:
    """A statement with numbered parameters, and their names in order."""
    numbers: dict[str, int] = {}

    def number(match: re.Match[str]) -> str:
        membership, name = match.groups()
        if name is None:  # A quoted text.
            return match[0]
        return _MEMBERSHIP[membership].format(f"${numbers.setdefault(name, len(numbers) + 1)}")

    return _PARAMETER.sub(number, sql).encode(), tuple(numbers)


def parameter(name: str, value: Any) -> Any:
    if name == _VECTOR:
        return _HalfVector(value)
    if isinstance(value, list | tuple):
        # As a literal, it takes the type of the column that it is compared with.
        items = (str(item).replace("\\", "\\\\").replace('"', '\\"') for item in value)
        return '{"' + '","'.join(items) + '"}' if value else "{}"
    return value


def migration(script: str, vector_type: str) -> bytes:
    for pattern, replacement in _TYPES.items():
        script = re.sub(pattern, replacement, script)
    script = re.sub(rf"\b{_VECTOR} bytea\b", lambda _: f"{_VECTOR} {vector_type}", script)
    # One cached plan serves every entity. Make the planner assume a large entity, since a plan for
    # an average one may scan all the rows of a large one.
    for table in _ENTITY_TABLE.findall(script):
        script += f"\nALTER TABLE {table} ALTER entity_id SET (n_distinct = 1);"
    return script.encode()


class _HalfVector(bytes):
    """Little-endian float16, on its way into a `halfvec` column."""


class _HalfVectorDumper(Dumper):
    format = Format.BINARY  # With no oid, PostgreSQL takes the type from the column.

    def dump(self, obj: _HalfVector) -> bytes:
        return struct.pack(">HH", len(obj) // 2, 0) + _other_byte_order(obj)


class _HalfVectorLoader(Loader):
    format = Format.BINARY

    def load(self, data: Buffer) -> bytes:
        return _other_byte_order(bytes(data[4:]))


class _NumberLoader(Loader):
    """`sum` and `avg` give decimals here, where SQLite gives plain numbers."""

    format = Format.BINARY

    def load(self, data: Buffer) -> float:
        number = NumericBinaryLoader(self.oid).load(data)
        return int(number) if number == int(number) else float(number)


def adapt(connection: Connection, halfvec_oid: int) -> None:
    """Make values come and go as they do with SQLite."""
    connection.adapters.register_dumper(int, Int8BinaryDumper)
    connection.adapters.register_dumper(_HalfVector, _HalfVectorDumper)
    connection.adapters.register_loader(halfvec_oid, _HalfVectorLoader)
    connection.adapters.register_loader("numeric", _NumberLoader)


def _other_byte_order(halves: bytes) -> bytes:
    swapped = array("H", halves)
    swapped.byteswap()
    return swapped.tobytes()
