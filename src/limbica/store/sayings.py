"""The messages in which each learned note was said, and those of notes that were forgotten."""

from collections.abc import Iterable, Sequence

from limbica.store.database import Transaction
from limbica.store.messages import Address

UNNUMBERED = 0  # Version 0.2 kept only the conversation of a repeat.


def add(tx: Transaction, seq: int, said: Iterable[Address]) -> None:
    tx.run_many(
        """INSERT INTO sayings (entity_id, seq, conversation, message)
           VALUES (:entity, :seq, :conversation, :message) ON CONFLICT DO NOTHING""",
        ({"seq": seq, "conversation": talk, "message": n} for talk, n in said),
    )


def remove(tx: Transaction, seq: int, said: Iterable[Address]) -> None:
    tx.run_many(
        """DELETE FROM sayings WHERE entity_id = :entity AND seq = :seq
           AND conversation = :conversation AND message = :message""",
        ({"seq": seq, "conversation": talk, "message": n} for talk, n in said),
    )


def of(tx: Transaction, seq: int) -> list[Address]:
    """Where a note was said, in the order of storing."""
    sql = "SELECT conversation, message FROM sayings WHERE entity_id = :entity AND seq = :seq"
    return sorted((talk, n) for talk, n in tx.rows(sql, seq=seq))


def in_conversation(tx: Transaction, conversation: int) -> dict[int, list[int]]:
    """The seq of each note that was said there, with the numbers of its messages."""
    sql = "SELECT seq, message FROM sayings WHERE entity_id = :entity AND conversation = :talk"
    found: dict[int, list[int]] = {}
    for seq, n in sorted(tx.rows(sql, talk=conversation)):
        found.setdefault(seq, []).append(n)
    return found


def withhold(tx: Transaction, said: Iterable[Address]) -> None:
    tx.run_many(
        """INSERT INTO withheld_messages (entity_id, seq, n) VALUES (:entity, :seq, :n)
           ON CONFLICT DO NOTHING""",
        ({"seq": seq, "n": n} for seq, n in said),
    )


def withheld(tx: Transaction, conversations: Sequence[int]) -> set[Address]:
    """The messages of these conversations that are never told unasked."""
    sql = "SELECT seq, n FROM withheld_messages WHERE entity_id = :entity AND seq IN :seqs"
    return {(seq, n) for seq, n in tx.rows(sql, seqs=list(conversations))}
