"""Digests of what users' messages say, and of the proposals that they have dropped."""

from collections import Counter
from collections.abc import Collection, Iterable

from limbica.store.database import Transaction
from limbica.store.messages import Address


def add(tx: Transaction, keys: Iterable[str], said_in: Address, date: int) -> None:
    tx.run_many(
        """INSERT INTO mentions (entity_id, key, seq, n, date)
           VALUES (:entity, :key, :seq, :n, :date) ON CONFLICT DO NOTHING""",
        ({"key": key, "seq": said_in[0], "n": said_in[1], "date": date} for key in keys),
    )


def remove(tx: Transaction, seq: int, numbers: Collection[int]) -> None:
    sql = "DELETE FROM mentions WHERE entity_id = :entity AND seq = :seq AND n IN :numbers"
    tx.run(sql, seq=seq, numbers=list(numbers))


def of(tx: Transaction, keys: Collection[str], after: int = -(2**62)) -> list[Address]:
    """The messages since a time that have any of these keys, those with the most first."""
    # Grouped here: for a GROUP BY, SQLite would scan the whole index that is in that order.
    rows = tx.rows(
        """SELECT seq, n, date FROM mentions
           WHERE entity_id = :entity AND key IN :keys AND date > :after""",
        keys=list(keys),
        after=after,
    )
    in_time = sorted((date, seq, n) for seq, n, date in rows)
    return [address for address, _ in Counter((seq, n) for _, seq, n in in_time).most_common()]


def drop(tx: Transaction, keys: Iterable[str]) -> None:
    tx.run_many(
        """INSERT INTO dropped_proposals (entity_id, key) VALUES (:entity, :key)
           ON CONFLICT DO NOTHING""",
        ({"key": key} for key in keys),
    )


def dropped(tx: Transaction, keys: Collection[str]) -> set[str]:
    sql = "SELECT key FROM dropped_proposals WHERE entity_id = :entity AND key IN :keys"
    return {key for (key,) in tx.rows(sql, keys=list(keys))}
