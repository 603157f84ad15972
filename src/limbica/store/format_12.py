"""The part of migration 13 that SQL cannot do: listing where each learned note was said."""

import json

from limbica.store.database import Transaction


def list_sayings(tx: Transaction) -> None:
    """It has its own SQL, as it must keep working on the tables of format 13."""
    rows = []
    for owner, seq, stored in tx.rows(
        "SELECT entity_id, seq, fields FROM memories WHERE learned IS NOT NULL"
    ):
        fields = json.loads(stored)
        first = [fields["_source"]] if "_source" in fields else []
        for talk, n in (*first, *((talk, 0) for talk in fields.get("_repeated_in", ()))):
            rows.append({"owner": owner, "seq": seq, "talk": talk, "n": n})
    tx.run_many(
        """INSERT INTO sayings (entity_id, seq, conversation, message)
           SELECT entity_id, :seq, seq, :n FROM memories WHERE entity_id = :owner AND seq = :talk
           ON CONFLICT DO NOTHING""",
        rows,
    )
