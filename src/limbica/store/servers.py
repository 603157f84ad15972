"""The servers that run on a store now, each with its embedding model."""

from limbica.domain.times import SECOND
from limbica.store.database import Transaction

LEASE = 15 * SECOND


def renew(tx: Transaction, server_id: str, model: str, started: int, now: int) -> None:
    tx.run("DELETE FROM servers WHERE expires < :now AND id <> :id", now=now, id=server_id)
    tx.run(
        """INSERT INTO servers (id, model, started, expires)
           VALUES (:id, :model, :started, :expires)
           ON CONFLICT (id) DO UPDATE SET model = excluded.model, expires = excluded.expires""",
        id=server_id,
        model=model,
        started=started,
        expires=now + LEASE,
    )


def change_model(tx: Transaction, old: str, new: str) -> None:
    tx.run("UPDATE servers SET model = :new WHERE model = :old", old=old, new=new)


def remove(tx: Transaction, server_id: str) -> None:
    tx.run("DELETE FROM servers WHERE id = :id", id=server_id)


def standing_model(tx: Transaction, now: int) -> str | None:
    """The model of the server that has run longest. None if no server runs."""
    # A lease that ends implausibly late was taken before the clock was set back.
    model: str | None = tx.value(
        """SELECT model FROM servers WHERE expires BETWEEN :now AND :latest
           ORDER BY started, id LIMIT 1""",
        now=now,
        latest=now + 20 * LEASE,
    )
    return model
