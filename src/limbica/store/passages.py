"""A memory's passages and their vectors."""

from collections.abc import Iterable, Sequence

from limbica.domain.records import Depth, Embedding, Passage
from limbica.store.database import Transaction
from limbica.store.memories import visible_seq

_OWN = "FROM passages WHERE entity_id = :entity AND seq = :seq"


def append(tx: Transaction, seq: int, new: Sequence[Passage]) -> int:
    """Add passages after the memory's last, and return the position of the first."""
    last = tx.value(f"SELECT position {_OWN} ORDER BY position DESC LIMIT 1", seq=seq)
    first = 0 if last is None else last + 1
    tx.run_many(
        """INSERT INTO passages (entity_id, seq, position, terms, text, message, date, depth)
           VALUES (:entity, :seq, :position, :terms, :text, :message, :date, :depth)""",
        (
            {**passage._asdict(), "seq": seq, "position": position, "depth": int(passage.depth)}
            for position, passage in enumerate(new, first)
        ),
    )
    return first


def replace(tx: Transaction, seq: int, new: Sequence[Passage], messages: Sequence[int]) -> None:
    """Replace the passages of these messages; 0 stands for the memory's fields.

    Those that are unchanged from the start keep their vectors.
    """
    stored = tx.rows(
        f"""SELECT position, text, terms, message, date, depth {_OWN} AND message IN :messages
            ORDER BY position""",
        seq=seq,
        messages=list(messages),
    )
    kept = 0
    while kept < min(len(stored), len(new)) and stored[kept][1:] == new[kept]:
        kept += 1
    if outdated := [position for position, *_ in stored[kept:]]:
        tx.run(f"DELETE {_OWN} AND position IN :positions", seq=seq, positions=outdated)
    append(tx, seq, new[kept:])


def clear(tx: Transaction, seq: int) -> None:
    tx.run(f"DELETE {_OWN}", seq=seq)
    tx.run("DELETE FROM stale_passages WHERE entity_id = :entity AND seq = :seq", seq=seq)


def set_dates(tx: Transaction, seq: int, dates: dict[int, int]) -> None:
    """Give the passages of these messages new dates."""
    rows = tx.rows(f"SELECT position, message {_OWN}", seq=seq)
    tx.run_many(
        """UPDATE passages SET date = :date
           WHERE entity_id = :entity AND seq = :seq AND position = :position""",
        ({"seq": seq, "position": at, "date": dates[n]} for at, n in rows if n in dates),
    )


def next_stale(tx: Transaction) -> int | None:
    """The newest conversation whose passages were made by format 6."""
    seq: int | None = tx.value("SELECT max(seq) FROM stale_passages WHERE entity_id = :entity")
    return seq


def stale(tx: Transaction) -> list[int]:
    return [seq for (seq,) in tx.rows("SELECT seq FROM stale_passages WHERE entity_id = :entity")]


def is_stale(tx: Transaction, seq: int) -> bool:
    sql = "SELECT 1 FROM stale_passages WHERE entity_id = :entity AND seq = :seq"
    return tx.row(sql, seq=seq) is not None


def latest_words(tx: Transaction, limit: int) -> list[str]:
    """The texts of the newest notes, and of what people said in the newest conversations."""
    rows = tx.rows(
        f"""SELECT text FROM passages WHERE entity_id = :entity AND depth = :depth{visible_seq(tx)}
            ORDER BY seq DESC, position DESC LIMIT :limit""",
        depth=int(Depth.TOKENS),
        hidden=tx.scope.hidden,
        limit=limit,
    )
    return [text for (text,) in rows]


def without_vector(
    tx: Transaction, seq: int, model: str, depth: int, start: int, limit: int
) -> list[tuple[int, str, Depth]]:
    """The position, text and depth of a memory's next passages that this model must embed."""
    return tx.rows(
        """SELECT position, text, depth FROM passages p
           WHERE entity_id = :entity AND seq = :seq AND position >= :start AND depth = :depth
             AND NOT EXISTS (
               SELECT 1 FROM vectors v WHERE v.entity_id = :entity AND v.seq = :seq
                  AND v.position = p.position AND v.model = :model)
           ORDER BY position LIMIT :limit""",
        seq=seq,
        model=model,
        depth=depth,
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
