"""What has happened to the mood since a value of the entity's change counter."""

from limbica.store.database import Transaction


def entered_after(tx: Transaction, change: int, limit: int) -> list[int]:
    """The seq of the next events, in the order of storing."""
    rows = tx.rows(
        "SELECT seq FROM ledger WHERE entity_id = :entity AND seq > :seq ORDER BY seq LIMIT :limit",
        seq=change,
        limit=limit,
    )
    return [row[0] for row in rows]


def any_released_after(tx: Transaction, change: int) -> bool:
    sql = "SELECT 1 FROM releases WHERE entity_id = :entity AND changed > :change LIMIT 1"
    return tx.row(sql, change=change) is not None
