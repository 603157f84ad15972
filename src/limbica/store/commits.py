"""Which commits a store has met."""

from collections.abc import Sequence

from limbica.store.database import Transaction


def known_among(tx: Transaction, origins: Sequence[str]) -> set[str]:
    """Those that are stored, or were released."""
    rows = tx.rows(
        """SELECT origin FROM memories WHERE entity_id = :entity AND origin IN :origins
           UNION SELECT origin FROM releases WHERE entity_id = :entity AND origin IN :origins""",
        origins=list(origins),
    )
    return {origin for (origin,) in rows}
