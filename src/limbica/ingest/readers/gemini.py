"""Gemini CLI: one JSON Lines file a session, under `tmp/<project>/chats/`.

A message's row is written again, whole, each time one of its tool calls moves on.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from limbica.domain.records import Json
from limbica.files.text import read_text
from limbica.ingest.readers import untaught
from limbica.ingest.readers.actions import Step, ToolCall, ToolCalls
from limbica.ingest.readers.json_lines import read_rows
from limbica.ingest.readers.messages import (
    ASSISTANT,
    USER,
    Conversation,
    Message,
    Reading,
    json_object,
    json_text,
    texts_in,
)
from limbica.ingest.readers.wrappers import spoken_text, without_added_context

SOURCE = "gemini"

_ROLES = {"user": USER, "gemini": ASSISTANT}
_NOT_TYPED = re.compile(r"System: Please continue|<state_snapshot>")
_FILES_FOLLOW = "--- Content from referenced files ---"
_EXIT_CODE = re.compile(r"^Exit Code: -?[1-9]", re.MULTILINE)


def find(folder: Path) -> list[Path]:
    return list(folder.glob("tmp/*/chats/session-*.jsonl"))


def recognises(row: Json) -> bool:
    return ("sessionId" in row and "projectHash" in row) or row.get("type") == "gemini"


def read(reading: Reading) -> Iterator[Message]:
    bookmark, folder, seen = reading.bookmark, _project_folder(reading.path), set()
    for row in read_rows(reading):
        if "projectHash" in row and "session" not in bookmark:
            bookmark["session"] = json_text(row.get("sessionId"))
            bookmark["subagent"] = row.get("kind") == "subagent"
        untaught.undo_from(reading, row.get("$rewindTo"))
        if (role := _ROLES.get(str(row.get("type")))) is None or bookmark.get("subagent"):
            continue
        session = bookmark.get("session") or reading.path.stem
        conversation = Conversation(SOURCE, session, folder=folder)
        date, messages = reading.date_of(row.get("timestamp")), []
        if text := _typed(row) if role == USER else spoken_text(row.get("content")):
            name = str(row.get("id") or date)
            messages.append(Message(conversation, name, role, text, date, session=session))
            if role == USER:
                untaught.add_turn(reading, messages[0], name)
        if reading.include_actions:
            messages += [step.message(conversation, session) for step in _steps(row, reading)]
        for message in messages:
            if message.key not in seen:
                seen.add(message.key)
                yield message


def _project_folder(path: Path) -> str | None:
    with suppress(OSError):
        return read_text(path.parent.parent / ".project_root").strip() or None
    return None


def _typed(row: Json) -> str:
    content = "\n\n".join(texts_in(row.get("displayContent") or row.get("content")))
    text = spoken_text(without_added_context(content.partition(_FILES_FOLLOW)[0]))
    return "" if _NOT_TYPED.match(text) else text


def _steps(row: Json, reading: Reading) -> Iterator[Step]:
    entries, calls = row.get("toolCalls"), ToolCalls()
    for entry in map(json_object, entries if isinstance(entries, list) else []):
        if entry.get("status") not in ("success", "error"):
            continue
        results = entry.get("result")
        result = json_object(results[0] if isinstance(results, list) and results else None)
        response = json_object(json_object(result.get("functionResponse")).get("response"))
        call = ToolCall.of(entry.get("id"), entry.get("name"), entry.get("args"))
        error = json_text(response.get("error")) or (
            call.command and error_in(response.get("output"))
        )
        date = reading.date_of(entry.get("timestamp"))
        yield from calls.begin(call, row.get("id"), date)
        yield from calls.end(call.id, error or None, row.get("id"), date)


def error_in(output: object) -> str | None:
    """A command's output, if it failed. Gemini CLI reports that only in the text."""
    if isinstance(output, str) and _EXIT_CODE.search(output[-300:]):
        return output.replace("Output: ", "", 1).replace("(empty)", "", 1)
    return None
