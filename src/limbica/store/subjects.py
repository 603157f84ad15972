"""The keywords of short statements, and the queue of what learning has yet to read."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import product

from limbica.store.database import Transaction
from limbica.store.memories import LISTED

_PER_TERM = 64  # Only the latest holders of a term count, so a look-up costs the same at any size.


def replace(tx: Transaction, seq: int, terms: Collection[int]) -> None:
    tx.run("DELETE FROM subjects WHERE entity_id = :entity AND seq = :seq", seq=seq)
    tx.run_many(
        "INSERT INTO subjects (entity_id, seq, term) VALUES (:entity, :seq, :term)",
        ({"seq": seq, "term": term} for term in terms),
    )


def sharing(tx: Transaction, terms: Collection[int], project: str | None, limit: int) -> list[int]:
    """The statements of a project, or of none, that best match these terms. Rare terms weigh more.

    Proposals are ranked separately, so that they cannot crowd out active notes.
    """
    shares: dict[bool, Counter[int]] = {True: Counter(), False: Counter()}
    for term, is_listed in product(terms, shares):
        rows = tx.rows(
            f"""SELECT s.seq FROM subjects s CROSS JOIN memories m
                WHERE s.entity_id = :entity AND s.term = :term AND m.entity_id = :entity
                  AND m.seq = s.seq AND (m.project IS NULL OR m.project = :project)
                  AND {"" if is_listed else "NOT"} {LISTED}
                ORDER BY s.seq DESC LIMIT {_PER_TERM}""",
            term=term,
            project=project or "",
        )
        shares[is_listed].update({seq: 2 * _PER_TERM - len(rows) for (seq,) in rows})
    return [seq for found in shares.values() for seq, _ in found.most_common(limit)]


def unread(tx: Transaction, limit: int) -> list[int]:
    """The oldest that learning has not read."""
    sql = "SELECT seq FROM learning_queue WHERE entity_id = :entity ORDER BY seq LIMIT :limit"
    return [seq for (seq,) in tx.rows(sql, limit=limit)]


def mark_read(tx: Transaction, seqs: Sequence[int]) -> None:
    tx.run("DELETE FROM learning_queue WHERE entity_id = :entity AND seq IN :seqs", seqs=list(seqs))
