"""The part of migration 7 that SQL cannot do: splitting each conversation into messages."""

from limbica.domain.sessions.messages import split_content
from limbica.store.database import Transaction


def split_bodies(tx: Transaction) -> None:
    """It has its own SQL, as it must keep working on the tables of format 7."""
    conversations = tx.rows(
        """SELECT m.entity_id, m.seq, m.date, m.origin FROM bodies b
           JOIN memories m ON m.entity_id = b.entity_id AND m.seq = b.seq"""
    )
    for owner, seq, date, origin in conversations:
        place = {"owner": owner, "seq": seq}
        body = tx.value("SELECT text FROM bodies WHERE entity_id = :owner AND seq = :seq", **place)
        rows, start = [], 0
        for n, message in enumerate(split_content(body, date, imported=bool(origin)), 1):
            numbers = {"n": n, "start": start, "trusted": int(message.trusted)}
            rows.append(message._asdict() | place | numbers)
            start += len(message.line) + 1
        tx.run_many(
            """INSERT INTO messages (entity_id, seq, n, start, role, speaker, date, trusted, prefix,
                                     suffix, text)
               VALUES (:owner, :seq, :n, :start, :role, :speaker, :date, :trusted, :prefix,
                       :suffix, :text)""",
            rows,
        )
    tx.run("DROP TABLE bodies")
