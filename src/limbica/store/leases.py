"""Leases: one holder at a time for a named job. One that is not renewed runs out."""

from limbica.store.database import Transaction


def take(tx: Transaction, name: str, holder: str, now: int, duration: int) -> bool:
    """Take or renew a lease, and say whether `holder` now has it."""
    # A lease that ends too far in the future was taken before the clock was set back.
    taken = tx.row(
        """INSERT INTO leases (entity_id, name, holder, expires)
           VALUES (:entity, :name, :holder, :expires)
           ON CONFLICT (entity_id, name) DO UPDATE
           SET holder = excluded.holder, expires = excluded.expires
           WHERE leases.holder = :holder OR leases.expires NOT BETWEEN :now AND :latest
           RETURNING holder""",
        name=name,
        holder=holder,
        now=now,
        expires=now + duration,
        latest=now + 2 * duration,
    )
    return taken is not None


def give_up(tx: Transaction, name: str, holder: str) -> None:
    tx.run(
        "DELETE FROM leases WHERE entity_id = :entity AND name = :name AND holder = :holder",
        name=name,
        holder=holder,
    )
