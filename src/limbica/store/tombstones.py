"""Digests of erased messages, which keep a copy from being stored or felt again."""

from collections.abc import Collection, Iterable, Sequence

from limbica.domain.sessions.messages import ChatMessage, text_digest
from limbica.store.database import Transaction
from limbica.text import digest

_DISTINCTIVE = 24  # A shorter text, such as "yes, go ahead", is also said in other conversations.


def bury_messages(tx: Transaction, seq: int, gone: Sequence[ChatMessage], now: int) -> None:
    """Record messages that were erased one by one. Their text is refused in any conversation."""
    _save(tx, (_at(text_digest(m.role, m.text), m.date) for m in gone if m.text), now)
    _save(tx, (text_digest(m.role, m.text) for m in gone if len(m.text) >= _DISTINCTIVE), now)
    tx.run(
        """INSERT INTO counted_messages (entity_id, digest)
           SELECT entity_id, key FROM message_keys
           WHERE entity_id = :entity AND seq = :seq AND n IN :numbers ON CONFLICT DO NOTHING""",
        seq=seq,
        numbers=[message.n for message in gone],
    )


def bury_conversation(
    tx: Transaction, said: Iterable[ChatMessage], taught: Collection[int], now: int
) -> None:
    """Record an erased conversation. A copy is refused only if both its text and its time match.

    Another conversation may rightly hold the same words. Short messages are skipped, except those
    in `taught`, which gave notes.
    """
    distinctive = [one for one in said if len(one.text) >= _DISTINCTIVE or one.n in taught]
    _save(tx, (_at(text_digest(m.role, m.text), m.date) for m in distinctive), now)


def is_erased(tx: Transaction, said: str, date: int | None) -> bool:
    """Whether a message is a copy of an erased one. `said` is its `text_digest`.

    Text that is dated after the erasure is new. Text with no date counts as a copy.
    """
    erased = tx.value(
        "SELECT max(erased) FROM erased_texts WHERE entity_id = :entity AND digest IN :digests",
        digests=[said, _at(said, date)],
    )
    return erased is not None and (date is None or date <= erased)


def any_exist(tx: Transaction) -> bool:
    return tx.row("SELECT 1 FROM erased_texts WHERE entity_id = :entity LIMIT 1") is not None


def _at(said: str, date: int | None) -> str:
    return digest(said, date)


def _save(tx: Transaction, digests: Iterable[str], now: int) -> None:
    tx.run_many(
        """INSERT INTO erased_texts (entity_id, digest, erased) VALUES (:entity, :digest, :now)
           ON CONFLICT (entity_id, digest) DO UPDATE SET erased = excluded.erased""",
        ({"digest": one, "now": now} for one in sorted(set(digests))),
    )
