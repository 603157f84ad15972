"""OpenClaw since July 2026: one SQLite file an agent, of which only two tables are queried."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any, cast

import apsw

from limbica.domain.records import Json
from limbica.files.text import decode
from limbica.ingest.readers import host_database
from limbica.ingest.readers.json_lines import parse_row
from limbica.ingest.readers.messages import Message, Reading
from limbica.ingest.readers.openclaw_events import is_wanted, read_events

_NEEDED_COLUMNS = {
    "session_windows": ("session_id", "session_key"),
    "transcript_events": ("session_id", "seq", "event_json", "created_at"),
}
_LARGEST_EVENT = 32 * 2**20
_PAGE = 200

_SESSIONS = """
    SELECT e.session_id, count(*), min(e.seq), max(e.seq),
        (SELECT max(w.session_key) FROM session_windows w WHERE w.session_id = e.session_id)
    FROM transcript_events e WHERE typeof(e.seq) = 'integer' GROUP BY e.session_id
"""
_WRITTEN_AT = "SELECT created_at FROM transcript_events WHERE session_id = ? AND seq = ?"
_EVENTS = """
    SELECT seq, CAST(event_json AS BLOB), {compressed}, created_at FROM transcript_events
    WHERE session_id = ? AND seq > ? AND seq <= ? ORDER BY seq LIMIT ?
"""


def find(agent_folder: Path) -> list[Path]:
    return list(agent_folder.glob("agent/openclaw-agent.sqlite"))


def read(reading: Reading) -> Iterator[Message]:
    with host_database.opened(reading.path) as db:
        yield from _read_sessions(db, reading)


def _read_sessions(db: apsw.Connection, reading: Reading) -> Iterator[Message]:
    query = _events_query(db, reading.path)
    before = reading.bookmark.get("sessions", {})
    states = reading.bookmark["sessions"] = {}
    sessions: list[Any] = db.execute(_SESSIONS).fetchall()
    for number, (session, count, first, last, key) in enumerate(sessions):
        reading.advance(number / len(sessions))
        if not is_wanted(str(key), reading):
            continue
        state = dict(before.get(str(session), {}))
        # OpenClaw can rewrite a session, and then numbers its events anew.
        if state and db.execute(_WRITTEN_AT, (session, state["seq"])).get != state["written"]:
            state = {}
        if state.get("events") != count or state["seq"] != last:
            if reading.whole or state.get("seq") == last:
                state = {}
            events = _events(db, query, session, state.get("seq", first - 1), last, reading)
            yield from read_events(events, str(session), state, reading, [str(key)])
            written = db.execute(_WRITTEN_AT, (session, last)).get
            state.update(seq=last, events=count, written=written)
        states[str(session)] = state


def _events_query(db: apsw.Connection, path: Path) -> str:
    host_database.require(db, path, "OpenClaw", _NEEDED_COLUMNS)
    has_zstd = "event_zstd" in host_database.columns_of(db, "transcript_events")
    return _EVENTS.format(compressed="event_zstd" if has_zstd else "NULL")


def _events(
    db: apsw.Connection, query: str, session: str, after: int, last: int, reading: Reading
) -> Iterator[Json]:
    """A page at a time, so that OpenClaw never waits for a slow judge or a long import."""
    while page := db.execute(query, (session, after, last, _PAGE)).fetchall():
        after = cast(int, page[-1][0])
        for seq, text, compressed, written in page:
            data = _decompress(compressed) if text is None else text
            event = parse_row(decode(cast(bytes, data)))
            if event is None:
                reading.skip(f"event {seq!r} of session {session} is damaged")
            else:
                yield {"timestamp": written, **event}


def _decompress(frame: object) -> bytes:
    """Nothing if the frame is damaged. One past the limit is cut, so it will not parse."""
    import zstandard

    if not isinstance(frame, bytes):
        return b""
    try:
        with zstandard.ZstdDecompressor().stream_reader(frame) as stream:
            chunks = (stream.read(2**16) for _ in range(_LARGEST_EVENT >> 16))
            return b"".join(takewhile(bool, chunks))
    except zstandard.ZstdError:
        return b""
