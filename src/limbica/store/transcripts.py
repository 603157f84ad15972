"""What has been read of transcripts, and what was felt in each conversation."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from limbica.domain.records import Json
from limbica.store.database import Transaction


class Feeling(NamedTuple):
    seq: int
    origin: str
    at: int
    label: str
    intensity: float  # From 0 to 1.


def watermarks(tx: Transaction, names: Sequence[str]) -> dict[str, str]:
    sql = "SELECT name, bookmark FROM watermarks WHERE entity_id = :entity AND name IN :names"
    return dict(tx.rows(sql, names=list(names)))


def save_watermarks(tx: Transaction, entries: Iterable[Json]) -> None:
    tx.run_many(
        """INSERT INTO watermarks (entity_id, name, bookmark) VALUES (:entity, :name, :bookmark)
           ON CONFLICT (entity_id, name) DO UPDATE SET bookmark = excluded.bookmark""",
        entries,
    )


def uncounted(tx: Transaction, digests: Sequence[str]) -> set[str]:
    sql = "SELECT digest FROM counted_messages WHERE entity_id = :entity AND digest IN :digests"
    return set(digests).difference(digest for (digest,) in tx.rows(sql, digests=list(digests)))


def count(tx: Transaction, digests: Iterable[str]) -> None:
    tx.run_many(
        "INSERT INTO counted_messages (entity_id, digest) VALUES (:entity, :digest)",
        ({"digest": digest} for digest in sorted(digests)),
    )


def feeling_origin(conversation: str, message: str) -> str:
    """Both are hexadecimal, so a conversation's feelings lie together under any collation."""
    return conversation + message


def feelings_in(tx: Transaction, conversation: str) -> list[Feeling]:
    rows = tx.rows(
        """SELECT seq, origin, date, fields FROM memories
           WHERE entity_id = :entity AND origin BETWEEN :first AND :last""",
        first=feeling_origin(conversation, "0" * len(conversation)),
        last=feeling_origin(conversation, "f" * len(conversation)),
    )
    found = ((row[:3], json.loads(row[3])) for row in rows)
    return [
        Feeling._make((*columns, fields["primary_state"], fields["intensity"] / 10))
        for columns, fields in found
    ]
