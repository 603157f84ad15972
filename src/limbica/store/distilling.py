"""How far the distiller has read each conversation."""

import json
from typing import NamedTuple

from limbica.store.database import Transaction

_INSERT = """INSERT INTO distilling (entity_id, seq, source, done, last)
             VALUES (:{owner}, :seq, :source, :done, :last)"""


class Waiting(NamedTuple):
    seq: int
    project: str | None
    done: int  # The number of the last message that was read,
    last: int  # and of the last that is stored.


def grow(tx: Transaction, seq: int, source: str, last: int) -> None:
    tx.run(
        _INSERT.format(owner="entity")
        + " ON CONFLICT (entity_id, seq) DO UPDATE SET last = excluded.last",
        seq=seq,
        source=source,
        done=0,
        last=last,
    )


def mark_done(tx: Transaction, seq: int, n: int) -> None:
    sql = "UPDATE distilling SET done = :n WHERE entity_id = :entity AND seq = :seq AND done < :n"
    tx.run(sql, seq=seq, n=n)


def waiting(tx: Transaction, source: str | None) -> list[Waiting]:
    """The conversations of a source, or of any, with unread messages. The newest is first."""
    rows = tx.rows(
        f"""SELECT d.seq, m.project, d.done, d.last FROM distilling d CROSS JOIN memories m
            WHERE d.entity_id = :entity AND d.done < d.last AND m.entity_id = :entity
              AND m.seq = d.seq {"AND d.source = :source" if source else ""}
            ORDER BY m.date DESC, m.seq DESC""",
        source=source,
    )
    return list(map(Waiting._make, rows))


def add_stored(tx: Transaction) -> None:
    """The part of the table's migration that SQL cannot do."""
    rows = tx.rows(
        """SELECT entity_id, seq, fields, (SELECT max(n) FROM messages said
               WHERE said.entity_id = m.entity_id AND said.seq = m.seq)
           FROM memories m WHERE type = 'conversation' AND origin IS NOT NULL"""
    )
    for owner, seq, stored, last in rows:
        source = json.loads(stored).get("source") or ""
        place = {"owner": owner, "seq": seq}
        tx.run(_INSERT.format(owner="owner"), source=source, done=0, last=last or 0, **place)
