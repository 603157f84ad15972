"""Gemini CLI: one JSON Lines file a session, under `tmp/<project>/chats/`.

A message's row is written again, whole, each time one of its tool calls moves on. Older versions
wrote one JSON document instead, with the same rows as its `messages`.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePath

from limbica.domain.errors import InvalidInputError
from limbica.domain.records import Json
from limbica.files.text import read_text
from limbica.ingest.readers import untaught
from limbica.ingest.readers.actions import Step, ToolCall, ToolCalls
from limbica.ingest.readers.answers import exchanges, questions_in
from limbica.ingest.readers.json_lines import parse_row, read_rows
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
DOCUMENT_HEAD = re.compile(r'\{\s*"sessionId"[^\[\]{}]*"projectHash"[^\[\]{}]*"messages"\s*:')
_NOT_TYPED = re.compile(r"System: Please continue")
_SUMMARY = ("<state_snapshot>", "<scratchpad>")
_PATH = re.compile(r'"((?:/|[A-Za-z]:\\)[^"\n]{1,300})"')
_FILES_FOLLOW = "--- Content from referenced files ---"
_EXIT_CODE = re.compile(r"^Exit Code: -?[1-9]", re.MULTILINE)


def find(folder: Path) -> list[Path]:
    found = folder.glob("tmp/*/chats/session-*")
    return [path for path in found if path.suffix in (".json", ".jsonl")]


def recognises(row: Json) -> bool:
    return ("sessionId" in row and "projectHash" in row) or row.get("type") == "gemini"


def read(reading: Reading) -> Iterator[Message]:
    return _read(reading, read_rows(reading), _project_folder(reading.path))


def read_document(reading: Reading) -> Iterator[Message]:
    """The host writes all of it anew at each turn, so all of it is read each time."""
    text = read_text(reading.path)
    if (document := parse_row(text)) is None:
        raise InvalidInputError(
            f"{reading.path} is not valid JSON. Gemini CLI may still be writing it."
        )
    reading.bookmark.clear()
    folder = _project_folder(reading.path) or _hashed_folder(document, text, reading.path)
    rows = document.pop("messages", None)
    yield from _read(
        reading, [document, *map(json_object, rows if isinstance(rows, list) else ())], folder
    )


def _read(reading: Reading, rows: Iterable[Json], folder: str | None) -> Iterator[Message]:
    bookmark, seen = reading.bookmark, set()
    for row in rows:
        if _is_copy(row, bookmark):
            continue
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
        for name, speaker, text in _answered(row):
            messages.append(Message(conversation, name, speaker, text, date, session=session))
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


def _hashed_folder(document: Json, text: str, path: Path) -> str | None:
    """Older files name their folder only by its hash, which is tried on the paths that they, or
    the host's list of projects, mention."""
    with suppress(OSError, IndexError):
        text += read_text(path.parents[3] / "projects.json")
    mentioned = {PurePath(one.replace("\\\\", "\\")) for one in _PATH.findall(text)}
    folders = {str(folder) for one in mentioned for folder in (one, *one.parents)}
    hashes = {sha256(folder.encode("utf-8", "replace")).hexdigest(): folder for folder in folders}
    return hashes.get(str(document.get("projectHash")))


def _is_copy(row: Json, bookmark: Json) -> bool:
    """A compression writes its summary and the turns that it keeps again, under new ids."""
    opening = next(texts_in(row.get("content")), "").lstrip()
    if row.get("type") == "user" and opening.startswith(_SUMMARY):
        bookmark["in_copies"] = True
    elif "$patch" in row or "model" in row or "messages" in json_object(row.get("$set")):
        bookmark["in_copies"] = False  # No copy names a model.
    return bool(bookmark.get("in_copies"))


def _answered(row: Json) -> Iterator[tuple[str, str, str]]:
    for call in _calls_in(row):
        if call.get("name") == "ask_user":
            given = json_object(
                (parse_row(str(_response(call).get("output"))) or {}).get("answers")
            )
            questions = enumerate(questions_in(call.get("args")))
            pairs = ((one.get("question"), given.get(str(number))) for number, one in questions)
            for name, role, text in exchanges(pairs):
                yield f"{call.get('id')}{name}", role, text


def _calls_in(row: Json) -> list[Json]:
    calls = row.get("toolCalls")
    return list(map(json_object, calls)) if isinstance(calls, list) else []


def _response(call: Json) -> Json:
    results = call.get("result")
    result = json_object(results[0] if isinstance(results, list) and results else None)
    return json_object(json_object(result.get("functionResponse")).get("response"))


def _typed(row: Json) -> str:
    content = "\n\n".join(texts_in(row.get("displayContent") or row.get("content")))
    text = spoken_text(without_added_context(content.partition(_FILES_FOLLOW)[0]))
    return "" if _NOT_TYPED.match(text) else text


def _steps(row: Json, reading: Reading) -> Iterator[Step]:
    calls = ToolCalls()
    for entry in _calls_in(row):
        if entry.get("status") not in ("success", "error"):
            continue
        response = _response(entry)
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
