"""What each of a host's sessions has been told, and what was learned."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from limbica.domain.records import Memory
from limbica.domain.times import DAY
from limbica.store import memories, messages
from limbica.store.database import Transaction

KEPT = 30 * DAY
NO_SESSION = ""
# The numbers under which the parts of a recorded session are logged. Its threads count from 1.
SESSION_PARTS = {"summary": 0, "where_left_off": -1, "anticipating": -2}
_CHECKED_CHARACTERS = 2_000
STOP = "stop"  # An event of the guard. Its `message` is a checksum of the call.


class HostSession(NamedTuple):
    session: str
    round: int = 0  # How often it was compacted.
    compacted: int | None = None
    briefed: int | None = None
    briefed_change: int | None = None  # The entity's change counter at that time.
    mood: str | None = None  # A digest of the words that it was last told.


class ActivityEntry(NamedTuple):
    event: str
    seq: int
    # The message's number, or 0 for a whole memory. For a recorded session, it is a thread's
    # position or one of SESSION_PARTS.
    message: int
    reason: str


class Logged(NamedTuple):
    session: str
    at: int
    entry: ActivityEntry
    wording: int | None  # The checksum of its text at that time.


def host_session(tx: Transaction, session: str) -> HostSession:
    row = tx.row(
        f"""SELECT {", ".join(HostSession._fields)} FROM host_sessions
            WHERE entity_id = :entity AND session = :session""",
        session=session,
    )
    return HostSession._make(row) if row else HostSession(session)


def save_session(tx: Transaction, state: HostSession, now: int) -> None:
    tx.run(
        """INSERT INTO host_sessions (entity_id, session, round, compacted, briefed, briefed_change,
                                      mood, seen)
           VALUES (:entity, :session, :round, :compacted, :briefed, :briefed_change, :mood, :now)
           ON CONFLICT (entity_id, session) DO UPDATE SET round = excluded.round,
               compacted = excluded.compacted, briefed = excluded.briefed, mood = excluded.mood,
               briefed_change = excluded.briefed_change, seen = excluded.seen""",
        now=now,
        **state._asdict(),
    )


def told(tx: Transaction, state: HostSession) -> set[tuple[int, int]]:
    """The seq and message of all that a session has been told since it was last compacted."""
    rows = tx.rows(
        """SELECT seq, message FROM activity WHERE entity_id = :entity AND session = :session
           AND round = :round AND event IN ('briefing', 'reminder')""",
        session=state.session,
        round=state.round,
    )
    return {(seq, message) for seq, message in rows}


def was_stopped(tx: Transaction, session: str, call: int) -> bool:
    sql = """SELECT 1 FROM activity WHERE entity_id = :entity AND session = :session
             AND event = :event AND message = :call LIMIT 1"""
    return tx.row(sql, session=session, event=STOP, call=call) is not None


def texts_of(tx: Transaction, entries: Sequence[ActivityEntry]) -> list[str | None]:
    """What each entry stands for, as it reads now. None if that is gone."""
    found = {one.seq: one for one in memories.by_seq(tx, list({one.seq for one in entries}))}
    return [_text(tx, found[one.seq], one.message) if one.seq in found else None for one in entries]


def _text(tx: Transaction, memory: Memory, number: int) -> str | None:
    if memory.type == "session":
        parts = {n: memory.fields[name] for name, n in SESSION_PARTS.items()}
        parts |= enumerate(memory.fields["open_threads"] or (), 1)
        return parts.get(number)
    if memory.type == "conversation" and number:
        said = messages.numbered(tx, memory.seq, [number], _CHECKED_CHARACTERS)
        return said[0].text if said else None
    return memory.headline


def checksum(text: str | None) -> int:
    return zlib.crc32((text or "").encode())


def record(tx: Transaction, state: HostSession, entries: Iterable[ActivityEntry], now: int) -> None:
    """An entry whose memory was released meanwhile is left out."""
    entries = list(entries)
    tx.run_many(
        """INSERT INTO activity (entity_id, session, round, event, seq, message, reason, at,
                                 wording)
           SELECT entity_id, :session, :round, :event, seq, :message, :reason, :now, :wording
           FROM memories WHERE entity_id = :entity AND seq = :seq
           ON CONFLICT (entity_id, session, round, event, seq, message)
           DO UPDATE SET reason = excluded.reason, at = excluded.at, wording = excluded.wording""",
        (
            {"session": state.session, "round": state.round, "now": now, **one._asdict()}
            | {"wording": checksum(text)}
            for one, text in zip(entries, texts_of(tx, entries), strict=True)
        ),
    )
    tx.run("DELETE FROM activity WHERE entity_id = :entity AND at < :old", old=now - KEPT)


def drop_old_sessions(tx: Transaction, now: int) -> None:
    tx.run("DELETE FROM host_sessions WHERE entity_id = :entity AND seen < :old", old=now - KEPT)


def latest(
    tx: Transaction, session: str | None, since: int, limit: int, offset: int
) -> list[Logged]:
    """The newest rows."""
    rows = tx.rows(
        f"""SELECT session, at, event, seq, message, reason, wording FROM activity
            WHERE entity_id = :entity AND at >= :since {"AND session = :session" if session else ""}
                  {memories.visible_seq(tx)}
            ORDER BY at DESC, session, round, event, seq, message LIMIT :limit OFFSET :skipped""",
        session=session,
        since=since,
        limit=limit,
        skipped=offset,
        hidden=tx.scope.hidden,
    )
    entries = ((row[0], row[1], ActivityEntry._make(row[2:6]), row[6]) for row in rows)
    return [
        Logged(name, at, one._replace(message=0) if one.event == STOP else one, wording)
        for name, at, one, wording in entries
    ]
