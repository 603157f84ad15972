"""The messages of conversations, and the keys by which an import knows them again."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from limbica.domain.records import Action
from limbica.domain.sessions.messages import ChatMessage
from limbica.store.database import Row, Transaction

Address = tuple[int, int]  # A conversation's seq, and a message's number in it.

_COLUMNS = "role, speaker, date, {text}, prefix, suffix, actions, session, trusted, n, start"
_OWN = "FROM messages WHERE entity_id = :entity AND seq = :seq"
_PAGE = 500


def insert(tx: Transaction, seq: int, new: Iterable[ChatMessage]) -> None:
    tx.run_many(
        f"""INSERT INTO messages (entity_id, seq, {_COLUMNS.format(text="text")})
            VALUES (:entity, :seq, :role, :speaker, :date, :text, :prefix, :suffix, :actions,
                    :session, :trusted, :n, :start)""",
        (_columns(seq, message) for message in new),
    )


def update(tx: Transaction, seq: int, changed: Iterable[ChatMessage]) -> None:
    tx.run_many(
        """UPDATE messages SET role = :role, speaker = :speaker, date = :date, text = :text,
               prefix = :prefix, suffix = :suffix, actions = :actions, start = :start,
               trusted = :trusted
           WHERE entity_id = :entity AND seq = :seq AND n = :n""",
        (_columns(seq, message) for message in changed),
    )


def delete(tx: Transaction, seq: int, numbers: Sequence[int]) -> None:
    tx.run(f"DELETE {_OWN} AND n IN :numbers", seq=seq, numbers=list(numbers))


def numbered(
    tx: Transaction, seq: int, numbers: Sequence[int], characters: int | None = None
) -> list[ChatMessage]:
    """These messages in order. `characters` cuts each text, for a caller that reads no further."""
    found = _select(tx, seq, "AND n IN :numbers", characters, numbers=list(numbers))
    return sorted(found, key=lambda message: message.start)


def after(
    tx: Transaction, seq: int, start: int, limit: int, characters: int | None = None
) -> list[ChatMessage]:
    """The next messages whose lines start after a place in the content."""
    clause = "AND start > :start ORDER BY start LIMIT :limit"
    return _select(tx, seq, clause, characters, start=start, limit=limit)


def before(
    tx: Transaction, seq: int, start: int, limit: int, characters: int | None = None
) -> list[ChatMessage]:
    """The messages whose lines start before a place in the content, the nearest first."""
    clause = "AND start < :start ORDER BY start DESC LIMIT :limit"
    return _select(tx, seq, clause, characters, start=start, limit=limit)


def around(
    tx: Transaction, seq: int, number: int, earlier: int, later: int, characters: int
) -> list[ChatMessage]:
    """A message, with up to so many of the user's before and after it, and the replies to them."""
    if (start := tx.value(f"SELECT start {_OWN} AND n = :n", seq=seq, n=number)) is None:
        return []
    prompts = f"SELECT start {_OWN} AND role = 'user' AND start"
    first = tx.value(
        f"{prompts} <= :start ORDER BY start DESC LIMIT 1 OFFSET {earlier:d}", seq=seq, start=start
    )
    end = tx.value(
        f"{prompts} > :start ORDER BY start LIMIT 1 OFFSET {later:d}", seq=seq, start=start
    )
    clause = "AND start >= :first AND start < :stop ORDER BY start"
    return _select(tx, seq, clause, characters, first=first or 0, stop=end or 2**62)


def first_prompts(tx: Transaction, seq: int, limit: int, characters: int) -> list[ChatMessage]:
    return _select(
        tx, seq, "AND role = 'user' ORDER BY start LIMIT :limit", characters, limit=limit
    )


def last_actions(tx: Transaction, seq: int, limit: int) -> list[tuple[Action, ...]]:
    """The actions of the last messages that have any, oldest first."""
    clause = "AND actions IS NOT NULL ORDER BY start DESC LIMIT :limit"
    return [message.actions for message in _select(tx, seq, clause, 0, limit=limit)[::-1]]


def start_after(tx: Transaction, seq: int, number: int) -> int | None:
    """Where the first of the messages with a higher number starts."""
    start: int | None = tx.value(
        f"SELECT start {_OWN} AND n > :n ORDER BY n LIMIT 1", seq=seq, n=number
    )
    return start


def latest(
    tx: Transaction, seq: int, limit: int, characters: int | None = None
) -> list[ChatMessage]:
    """The last messages, in order."""
    return before(tx, seq, 2**62, limit, characters)[::-1]


def every(tx: Transaction, seq: int) -> Iterator[ChatMessage]:
    start = -1
    while page := after(tx, seq, start, _PAGE):
        yield from page
        start = page[-1].start


def overlapping(tx: Transaction, seq: int, start: int, end: int) -> list[ChatMessage]:
    """The messages that hold this stretch of the content. A line owns the newline after it."""
    inside = "AND start > :start AND start < :stop ORDER BY start"
    return before(tx, seq, start + 1, 1) + _select(tx, seq, inside, None, start=start, stop=end)


def speakers(tx: Transaction, addresses: Iterable[Address]) -> dict[Address, tuple[str, int]]:
    """The name and the date of each of these messages."""
    wanted = set(addresses)
    rows = tx.rows(
        """SELECT seq, n, role, speaker, date FROM messages
           WHERE entity_id = :entity AND seq IN :seqs AND n IN :numbers""",
        seqs=list({seq for seq, _ in wanted}),
        numbers=list({n for _, n in wanted}),
    )
    return {(seq, n): (speaker or role.title(), date) for seq, n, role, speaker, date in rows}


def has_lost_any(tx: Transaction, seq: int) -> bool:
    """Whether a message that an import stored has been erased since."""
    sql = f"""SELECT 1 FROM message_keys WHERE entity_id = :entity AND seq = :seq AND n > 0
              AND n NOT IN (SELECT n {_OWN}) LIMIT 1"""
    return tx.row(sql, seq=seq) is not None


def in_session(tx: Transaction, session: str) -> list[int]:
    """The conversations that hold messages of a host's session."""
    rows = tx.rows(
        "SELECT DISTINCT seq FROM messages WHERE entity_id = :entity AND session = :session",
        session=session,
    )
    return [seq for (seq,) in rows]


def addresses_of(tx: Transaction, keys: Sequence[str]) -> dict[str, Address]:
    """Where each key that is known was stored. That message may have been erased since."""
    rows = tx.rows(
        "SELECT key, seq, n FROM message_keys WHERE entity_id = :entity AND key IN :keys",
        keys=list(keys),
    )
    return {key: (seq, n) for key, seq, n in rows}


def keys_after(tx: Transaction, key: str, limit: int) -> list[tuple[str, int, int]]:
    """The next keys of all conversations, each with its conversation's seq and its number."""
    sql = """SELECT key, seq, n FROM message_keys WHERE entity_id = :entity AND key > :key
             ORDER BY key LIMIT :limit"""
    return [(key, seq, n) for key, seq, n in tx.rows(sql, key=key, limit=limit)]


def save_keys(tx: Transaction, seq: int, numbers: dict[str, int]) -> None:
    tx.run_many(
        """INSERT INTO message_keys (entity_id, key, seq, n) VALUES (:entity, :key, :seq, :n)
           ON CONFLICT DO NOTHING""",
        ({"key": key, "seq": seq, "n": n} for key, n in sorted(numbers.items())),
    )


def _select(
    tx: Transaction, seq: int, clause: str, characters: int | None, **parameters: Any
) -> list[ChatMessage]:
    text = "text" if characters is None else f"substr(text, 1, {characters:d})"
    rows = tx.rows(f"SELECT {_COLUMNS.format(text=text)} {_OWN} {clause}", seq=seq, **parameters)
    return list(map(_message, rows))


def _message(row: Row) -> ChatMessage:
    stored = ChatMessage._make(row)
    actions = tuple(Action(*pair) for pair in json.loads(row[6])) if row[6] else ()
    return stored._replace(actions=actions, trusted=bool(stored.trusted))


def _columns(seq: int, message: ChatMessage) -> dict[str, Any]:
    actions = json.dumps(message.actions, ensure_ascii=False) if message.actions else None
    return message._asdict() | {"seq": seq, "actions": actions, "trusted": int(message.trusted)}
