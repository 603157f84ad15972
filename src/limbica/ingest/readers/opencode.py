"""OpenCode: all sessions in one SQLite file, of which only three tables are queried."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import apsw

from limbica.domain.records import Json
from limbica.ingest.readers import host_database, untaught
from limbica.ingest.readers.actions import Step, ToolCall, ToolCalls
from limbica.ingest.readers.answers import exchanges, questions_in
from limbica.ingest.readers.json_lines import parse_row
from limbica.ingest.readers.messages import (
    ASSISTANT,
    USER,
    Conversation,
    Message,
    Reading,
    digest,
    json_object,
    json_text,
)
from limbica.ingest.readers.wrappers import spoken_text, without_added_context

SOURCE = "opencode"

_NEEDED_COLUMNS = {
    "session": ("id", "parent_id", "directory", "permission", "time_created"),
    "message": ("id", "session_id", "time_created", "data"),
    "part": ("id", "message_id", "data"),
}
# A session with a parent is a sub-agent's.
_SESSIONS = """
    SELECT id, directory, permission FROM session WHERE parent_id IS NULL ORDER BY time_created
"""
_MESSAGES = """
    SELECT time_created, id, data FROM message
    WHERE session_id = ? AND (time_created, id) > (?, ?) ORDER BY time_created, id
"""
_PARTS = "SELECT data FROM part WHERE message_id = ? ORDER BY id"
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"', re.DOTALL)


def find(data_folder: Path) -> list[Path]:
    return list(data_folder.glob("opencode.db"))


def recognises(path: Path) -> bool:
    with host_database.opened(path) as db:
        return bool(host_database.columns_of(db, "part"))


def read(reading: Reading) -> Iterator[Message]:
    with host_database.opened(reading.path) as db:
        host_database.require(db, reading.path, "OpenCode", _NEEDED_COLUMNS)
        before = {} if reading.whole else reading.bookmark.get("sessions", {})
        states = reading.bookmark["sessions"] = {}
        sessions: list[Any] = db.execute(_SESSIONS).fetchall()
        for number, (session, folder, permissions) in enumerate(sessions):
            reading.advance(number / len(sessions))
            state = states[str(session)] = dict(before.get(str(session), {}))
            is_headless = '"question"' in str(permissions)  # Nobody is there to be asked.
            for message in _session(db, str(session), state, reading):
                if message.role == USER and is_headless:
                    message = message._replace(text=_unquoted(message.text))
                    if "first" not in state:
                        untaught.check_headless(reading, message)
                # A fork starts with a copy of its parent, so the first message names both.
                name = state.setdefault("first", message.key)
                yield message._replace(
                    conversation=Conversation(SOURCE, name, None, json_text(folder))
                )


def _session(db: apsw.Connection, session: str, state: Json, reading: Reading) -> Iterator[Message]:
    rows: list[Any] = db.execute(_MESSAGES, (session, *state.get("after", (0, "")))).fetchall()
    infos = [parse_row(str(data)) for _, _, data in rows]
    answers = [n for n, info in enumerate(infos) if info and info.get("role") == ASSISTANT]
    for number, ((created, name, _), info) in enumerate(zip(rows, infos, strict=True)):
        parts = [parse_row(str(data)) for (data,) in db.execute(_PARTS, (name,)).fetchall()]
        is_answering = number in answers[-1:] and "completed" not in json_object(
            (info or {}).get("time")
        )
        if is_answering or (not parts and number == len(rows) - 1):
            return  # It is still being written.
        if info is None or None in parts:
            reading.skip(f"message {name} of session {session} is damaged")
        if info and info.get("role") in (USER, ASSISTANT) and info.get("summary") is not True:
            yield from _messages(info, list(filter(None, parts)), created, session, reading)
        state["after"] = [created, name]


def _messages(
    info: Json, parts: list[Json], created: object, session: str, reading: Reading
) -> Iterator[Message]:
    # A copy has new ids, but the same time.
    created = json_object(info.get("time")).get("created") or created
    conversation, date = Conversation(SOURCE, ""), reading.date_of(created)
    for number, part in enumerate(parts):
        if part.get("type") == "text" and not (part.get("synthetic") or part.get("ignored")):
            # Our plugin notes there what was typed for a command, whose template is the text.
            typed = json_object(part.get("metadata")).get("limbica_typed")
            text = spoken_text(part.get("text") if typed is None else typed)
            if text := without_added_context(text) if info["role"] == USER else text:
                name = digest(created, number)
                yield Message(conversation, name, info["role"], text, date, session=session)
        elif part.get("tool") == "question":
            state = json_object(part.get("state"))
            given = json_object(state.get("metadata")).get("answers")
            questions = (one.get("question") for one in questions_in(state.get("input")))
            pairs = zip(questions, given if isinstance(given, list) else (), strict=False)
            for name, role, text in exchanges(pairs):
                name = digest(created, number, name)
                yield Message(conversation, name, role, text, date, session=session)
        elif part.get("type") == "tool" and reading.include_actions:
            yield from (step.message(conversation, session) for step in _steps(part, created, date))


def _steps(part: Json, turn: object, date: datetime) -> list[Step]:
    state, calls = json_object(part.get("state")), ToolCalls()
    call = ToolCall.of(part.get("callID"), part.get("tool"), state.get("input"))
    error = json_text(state.get("error"))
    if error and error.startswith("The user rejected"):
        return []
    if status := json_object(state.get("metadata")).get("exit"):
        error = f"Exit code {status}\n{state.get('output') or ''}"
    return [*calls.begin(call, turn, date), *calls.end(call.id, error, turn, date)]


def _unquoted(text: str) -> str:
    """`opencode run` puts quotes around an argument that holds a space."""
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].replace('\\"', '"') or text if quoted else text
