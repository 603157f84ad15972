"""The ledger of emotional events. Each row caches the mood just after it.

A read therefore looks up one row, and a late or undone event replays the rows after it.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from limbica.domain.mood.dynamics import Event, State, Temperament, Warmth, advance, warmed
from limbica.store import entities
from limbica.store.database import Row, Transaction
from limbica.store.memories import visible, visible_seq

BEGINNING = -(2**62)
_REPLAY_BATCH = 2_000
_AFTER_FEELINGS = 2**32

_SELECT = """SELECT seq, tiebreak, at, emotion, intensity, person, adjustment, state
             FROM ledger WHERE entity_id = :entity"""
_LATEST_FIRST = "ORDER BY at DESC, tiebreak DESC, seq DESC"


class LedgerEntry(NamedTuple):
    seq: int
    event: Event
    state: State


def temperament(tx: Transaction) -> Temperament:
    return Temperament(**entities.get_state(tx, "temperament") or {})


def set_temperament(tx: Transaction, new: Temperament) -> None:
    entities.set_state(tx, "temperament", new._asdict())
    replay(tx, BEGINNING)


def add(tx: Transaction, events: dict[int, Event]) -> None:
    """Enter events under their memories' seq. Late ones are much cheaper together than singly."""
    if events:
        tx.run_many(
            """INSERT INTO ledger (entity_id, seq, at, tiebreak, emotion, intensity, person,
                                   person_key, adjustment)
               VALUES (:entity, :seq, :at, :tiebreak, :emotion, :intensity, :person,
                       :person_key, :adjustment)""",
            (_columns(seq, event) for seq, event in events.items()),
        )
        replay(tx, min(event.at for event in events.values()))


def replay(tx: Transaction, since: int) -> None:
    """Work out again every cached state from a time on."""
    nature = temperament(tx)
    state = state_at(tx, since - 1)
    warmths: dict[str, Warmth | None] = {}
    for batch in _batches_from(tx, since):
        updates = []
        for row in batch:
            event, warmth = _event(row), None
            if event.person:
                key = event.person.casefold()
                known = warmths[key] if key in warmths else _warmth_at(tx, key, since - 1)[1]
                warmths[key] = warmth = warmed(known, state, event)
            state = advance(state, event, nature)
            updates.append(
                {"seq": row[0], "state": json.dumps(state), "warmth": warmth and warmth.value}
            )
        tx.run_many(
            """UPDATE ledger SET state = :state, warmth = :warmth
               WHERE entity_id = :entity AND seq = :seq""",
            updates,
        )


def state_at(tx: Transaction, at: int) -> State | None:
    """The state after the last event at or before a time."""
    entries = latest(tx, at, 1)
    return entries[0].state if entries else None


def latest(tx: Transaction, until: int, limit: int, since: int = BEGINNING) -> list[LedgerEntry]:
    rows = tx.rows(
        f"{_SELECT} AND at BETWEEN :since AND :until {_LATEST_FIRST} LIMIT :limit",
        since=since,
        until=until,
        limit=limit,
    )
    return [_entry(row) for row in rows]


def latest_of(tx: Transaction, emotion: str, limit: int) -> list[LedgerEntry]:
    sql = f"{_SELECT} AND emotion = :emotion{visible_seq(tx)} ORDER BY at DESC LIMIT :limit"
    rows = tx.rows(sql, emotion=emotion, limit=limit, hidden=tx.scope.hidden)
    return list(map(_entry, rows))


def entry(tx: Transaction, seq: int) -> LedgerEntry | None:
    row = tx.row(f"{_SELECT} AND seq = :seq", seq=seq)
    return _entry(row) if row else None


def count_emotions(tx: Transaction, since: int, until: int) -> Sequence[tuple[str, int]]:
    return tx.rows(
        f"""SELECT emotion, count(*) FROM ledger
            WHERE entity_id = :entity AND at BETWEEN :since AND :until AND emotion IS NOT NULL
            {visible_seq(tx)} GROUP BY emotion ORDER BY count(*) DESC, emotion""",
        hidden=tx.scope.hidden,
        since=since,
        until=until,
    )


def people(tx: Transaction, at: int) -> dict[str, float]:
    """The warmth toward each person at a time. The query skips through the index by name."""
    found, key = {}, ""
    while key := tx.value(
        """SELECT person_key FROM ledger WHERE entity_id = :entity AND person_key > :key
           ORDER BY person_key LIMIT 1""",
        key=key,
    ):
        name, warmth = _warmth_at(tx, key, at)
        if warmth and (not tx.scope.hidden or _is_known_outside(tx, key)):
            found[name] = warmth.as_of(at)
    return found


def _is_known_outside(tx: Transaction, key: str) -> bool:
    """Whether a person is named anywhere but in the private folders that are hidden."""
    sql = f"SELECT 1 FROM memories WHERE entity_id = :entity AND person_key = :key{visible(tx)}"
    return tx.row(f"{sql} LIMIT 1", key=key, hidden=tx.scope.hidden) is not None


def _warmth_at(tx: Transaction, key: str, at: int) -> tuple[str, Warmth | None]:
    row = tx.row(
        f"""SELECT person, warmth, at FROM ledger
            WHERE entity_id = :entity AND person_key = :key AND at <= :at
            {_LATEST_FIRST} LIMIT 1""",
        key=key,
        at=at,
    )
    return (row[0], Warmth(*row[1:])) if row else (key, None)


def _batches_from(tx: Transaction, since: int) -> Iterator[list[Row]]:
    seq, tiebreak, at = -1, -1, since
    while rows := tx.rows(
        f"""{_SELECT} AND (at, tiebreak, seq) > (:at, :tiebreak, :seq)
            ORDER BY at, tiebreak, seq LIMIT {_REPLAY_BATCH}""",
        at=at,
        tiebreak=tiebreak,
        seq=seq,
    ):
        yield rows
        seq, tiebreak, at = rows[-1][:3]


def _columns(seq: int, event: Event) -> dict[str, Any]:
    content = f"{event.emotion} {event.intensity:.6f} {event.person}".encode()
    exact = {"set_to": event.set_to, "add": event.add, "decay_steps": event.decay_steps}
    if not event.is_adjustment:
        exact = {"strains": event.strains, "eases": event.eases}
    return {
        "seq": seq,
        "at": event.at,
        "tiebreak": _AFTER_FEELINGS if event.is_adjustment else zlib.crc32(content),
        "emotion": event.emotion,
        "intensity": event.intensity,
        "person": event.person,
        "person_key": event.person and event.person.casefold(),
        "adjustment": json.dumps(exact) if any(exact.values()) else None,
    }


def _event(row: Row) -> Event:
    at, emotion, intensity, person, adjustment = row[2:7]
    return Event(at, emotion, intensity, person, **json.loads(adjustment) if adjustment else {})


def _entry(row: Row) -> LedgerEntry:
    return LedgerEntry(row[0], _event(row), State(*json.loads(row[7])))
