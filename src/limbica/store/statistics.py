"""Counts over all of an entity's memories that the caller may see."""

from typing import Literal

from limbica.store.database import Row, Transaction
from limbica.store.memories import LISTED, visible, visible_seq


def by(tx: Transaction, column: Literal["type", "project", "learned"]) -> dict[str, int]:
    """The largest group first. "" stands for no value."""
    rows = tx.rows(
        f"""SELECT {column}, count(*) FROM memories WHERE entity_id = :entity {visible(tx)}
            AND {LISTED} GROUP BY {column}""",
        hidden=tx.scope.hidden,
    )
    groups = ((name or "", count) for name, count in rows)
    return dict(sorted(groups, key=lambda group: (-group[1], group[0])))


def totals(tx: Transaction) -> Row:
    """The first and last dates, and how many memories are pinned and superseded."""
    [row] = tx.rows(
        f"""SELECT min(date), max(date), count(pinned), count(superseded_by) FROM memories
            WHERE entity_id = :entity {visible(tx)}""",
        hidden=tx.scope.hidden,
    )
    return row


def messages(tx: Transaction) -> int:
    sql = f"SELECT count(*) FROM messages WHERE entity_id = :entity {visible_seq(tx)}"
    return int(tx.value(sql, hidden=tx.scope.hidden))
