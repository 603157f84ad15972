"""The fingerprints of redacted secrets, and the memories that still hold one."""

import json
from collections.abc import Iterable

from limbica.redaction.known import Fingerprint
from limbica.store.database import Transaction

# The state of the search for secrets in what an earlier version stored. `after` is null at its end.
CHECK = "secrets_check"
_OWN = "FROM known_secrets WHERE entity_id = :entity"


def count(tx: Transaction) -> int:
    return int(tx.value(f"SELECT count(*) {_OWN}"))


def every(tx: Transaction) -> list[Fingerprint]:
    return list(map(Fingerprint._make, tx.rows(f"SELECT digest, length, anchor, anchor_at {_OWN}")))


def save(tx: Transaction, new: Iterable[Fingerprint]) -> None:
    tx.run_many(
        """INSERT INTO known_secrets (entity_id, digest, length, anchor, anchor_at)
           VALUES (:entity, :digest, :length, :anchor, :anchor_at) ON CONFLICT DO NOTHING""",
        (fingerprint._asdict() for fingerprint in sorted(new)),
    )


def holding(tx: Transaction, value: str) -> list[int]:
    """The memories whose fields, tags or messages have this text, whatever their project."""
    rows = tx.rows(
        """SELECT seq FROM memories WHERE entity_id = :entity AND fields LIKE :json ESCAPE '!'
           UNION SELECT seq FROM tags WHERE entity_id = :entity AND tag LIKE :text ESCAPE '!'
           UNION SELECT seq FROM messages WHERE entity_id = :entity
             AND (text LIKE :text ESCAPE '!' OR actions LIKE :json ESCAPE '!')""",
        text=_containing(value),
        json=_containing(json.dumps(value, ensure_ascii=False)[1:-1]),
    )
    return [seq for (seq,) in rows]


def _containing(text: str) -> str:
    return "%" + text.replace("!", "!!").replace("%", "!%").replace("_", "!_") + "%"
