"""The part of a migration that SQL cannot do: finding out who wrote each learned note."""

import json

from limbica.language.learning.quotes import is_said_in
from limbica.store.database import Transaction


def attribute_notes(tx: Transaction) -> None:
    """A tool call could reword a note, so one is the user's only if its message says it."""
    notes = tx.rows("SELECT entity_id, seq, type, fields FROM memories WHERE learned IS NOT NULL")
    for owner, seq, kind, stored in notes:
        fields = json.loads(stored)
        text = fields[{"moment": "event", "insight": "content"}.get(kind, kind)]
        conversation, n = fields.get("_source", (0, 0))
        message = tx.value(
            """SELECT text FROM messages WHERE entity_id = :owner AND seq = :seq AND n = :n
               AND role = 'user' AND trusted = 1""",
            owner=owner,
            seq=conversation,
            n=n or 0,
        )
        is_own = is_said_in(text, message or "")
        fields["learned"] |= {
            "status": "active",
            "by": "user" if is_own else "agent",
            "quote": text if is_own else None,
            "until": None,
        }
        tx.run(
            "UPDATE memories SET fields = :fields WHERE entity_id = :owner AND seq = :seq",
            fields=json.dumps(fields, ensure_ascii=False),
            owner=owner,
            seq=seq,
        )
