"""Digests of a deleted entity's messages, which keep capture from importing them again."""

from collections.abc import Sequence

from limbica.domain.entities import Entity, EntityName
from limbica.store.database import Transaction
from limbica.text import digest

DELETED = "deleted"  # The key of a message that went with the entity.
ERASED = "erased"  # The key of one that had been erased before.
_TEXT, _ORIGIN = "text", "origin"  # Rows of `erased_texts` and of `releases`.

_KEPT = {
    ERASED: """SELECT key AS digest, 0 AS at FROM message_keys k WHERE entity_id = :id
               AND NOT EXISTS (SELECT 1 FROM messages m
                               WHERE m.entity_id = :id AND m.seq = k.seq AND m.n = k.n)""",
    DELETED: """SELECT key AS digest, 0 AS at FROM message_keys WHERE entity_id = :id
                UNION SELECT digest, 0 FROM counted_messages WHERE entity_id = :id
                UNION SELECT origin, 0 FROM memories WHERE entity_id = :id AND type = 'commit'
                UNION SELECT origin, 0 FROM memories m
                      WHERE entity_id = :id AND origin IS NOT NULL
                        AND (fields LIKE '%"_imported"%' OR fields LIKE '%"_install"%')""",
    _TEXT: "SELECT digest, erased AS at FROM erased_texts WHERE entity_id = :id",
    _ORIGIN: """SELECT origin AS digest, max(forgotten) AS at FROM releases
                WHERE entity_id = :id AND origin IS NOT NULL GROUP BY origin""",
}


def keep(tx: Transaction, entity: Entity) -> None:
    """Call it before the entity's rows go. Version 0.1 gave its messages no keys, so there the
    origin of a conversation stands for them."""
    for kind, select in _KEPT.items():
        tx.run(
            f"""INSERT INTO remains (owner, kind, digest, at)
                SELECT :owner, '{kind}', digest, at FROM ({select}) AS kept WHERE true
                ON CONFLICT (owner, kind, digest) DO UPDATE SET at = excluded.at""",
            owner=digest(entity.name),
            id=entity.id,
        )


def among(tx: Transaction, name: EntityName, kind: str, digests: Sequence[str]) -> set[str]:
    sql = "SELECT digest FROM remains WHERE owner = :owner AND kind = :kind AND digest IN :digests"
    rows = tx.rows(sql, owner=digest(name), kind=kind, digests=list(digests))
    return {one for (one,) in rows}


def any_of(tx: Transaction, name: EntityName) -> bool:
    sql = "SELECT 1 FROM remains WHERE owner = :owner LIMIT 1"
    return tx.row(sql, owner=digest(name)) is not None


def inherit(tx: Transaction, entity: Entity) -> None:
    """Carry over what a deleted entity of the same name had erased, so that it stays erased."""
    given = {"owner": digest(entity.name), "id": entity.id}
    tx.run(
        f"""INSERT INTO erased_texts (entity_id, digest, erased)
            SELECT :id, digest, at FROM remains WHERE owner = :owner AND kind = '{_TEXT}'""",
        **given,
    )
    # Negative change numbers keep indexes from treating these rows as new.
    tx.run(
        f"""INSERT INTO releases (entity_id, changed, seq, origin, forgotten)
            SELECT :id, -row_number() OVER (ORDER BY digest), 0, digest, at FROM remains
            WHERE owner = :owner AND kind = '{_ORIGIN}'""",
        **given,
    )
