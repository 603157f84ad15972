"""A memory's passages and their vectors."""

from collections.abc import Iterable, Sequence

from limbica.domain.records import Embedding, Passage
from limbica.store.database import Transaction


def replace(tx: Transaction, seq: int, passages: Sequence[Passage]) -> None:
    """Store a memory's passages. Those that are unchanged keep their vectors."""
    stored = tx.rows(
        "SELECT position, text, terms FROM passages WHERE entity_id = :entity AND seq = :seq",
        seq=seq,
    )
    kept = {
        position
        for position, text, terms in stored
        if position < len(passages) and passages[position] == (text, terms)
    }
    if outdated := [position for position, *_ in stored if position not in kept]:
        tx.run(
            """DELETE FROM passages
               WHERE entity_id = :entity AND seq = :seq AND position IN :positions""",
            seq=seq,
            positions=outdated,
        )
    tx.run_many(
        """INSERT INTO passages (entity_id, seq, position, terms, text)
           VALUES (:entity, :seq, :position, :terms, :text)""",
        (
            {"seq": seq, "position": position, **passage._asdict()}
            for position, passage in enumerate(passages)
            if position not in kept
        ),
    )


def without_vector(
    tx: Transaction, seq: int, model: str, start: int, limit: int
) -> list[tuple[int, str]]:
    """The position and text of a memory's next passages that this model has not embedded."""
    return tx.rows(
        """SELECT position, text FROM passages p
           WHERE entity_id = :entity AND seq = :seq AND position >= :start AND NOT EXISTS (
               SELECT 1 FROM vectors v WHERE v.entity_id = :entity AND v.seq = :seq
                  AND v.position = p.position AND v.model = :model)
           ORDER BY position LIMIT :limit""",
        seq=seq,
        model=model,
        start=start,
        limit=limit,
    )


def save_vectors(
    tx: Transaction, seq: int, model: str, embeddings: Iterable[tuple[int, Embedding]]
) -> None:
    tx.run_many(
        """INSERT INTO vectors (entity_id, seq, position, model, vector, tokens)
           VALUES (:entity, :seq, :position, :model, :vector, :tokens)
           ON CONFLICT (entity_id, seq, position) DO UPDATE
           SET model = excluded.model, vector = excluded.vector, tokens = excluded.tokens""",
        (
            {"seq": seq, "position": position, "model": model, **embedding._asdict()}
            for position, embedding in embeddings
        ),
    )
