"""Codex: one JSON Lines file a session, under `sessions/`. Older ones may be compressed."""

import glob
import re
from collections.abc import Iterator
from pathlib import Path

from limbica.domain.records import Json
from limbica.ingest.readers import untaught
from limbica.ingest.readers.actions import Step
from limbica.ingest.readers.answers import exchanges, questions_in
from limbica.ingest.readers.codex_tools import CodexCalls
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

SOURCE = "codex"

_FOLDERS = ("sessions", "archived_sessions")
_SUFFIXES = (".jsonl", ".jsonl.zst")
_ROW_TYPES = ("session_meta", "response_item", "turn_context", "event_msg")
_PROJECT_INSTRUCTIONS = "# AGENTS.md instructions"
_AFTER_EDITOR_CONTEXT = "## My request for Codex:"
_COPIED_TURN = "external-import-turn-"
_DEEPEST_FORK = 50
_INHERITED_KEPT = 200
_CREDENTIALS = re.compile(r"(?<=://)[^/]*@")
_EARLY_HEADER = {"id", "timestamp", "instructions"}
_EARLY_FOLDER = re.compile(
    r"<environment_context>\s*(?:<cwd>|Current working directory: )([^<\n]+)"
)


def find(folder: Path) -> list[Path]:
    return [
        path
        for name in _FOLDERS
        for path in folder.glob(f"{name}/**/rollout-*")
        if path.name.endswith(_SUFFIXES)
    ]


def recognises(row: Json) -> bool:
    is_early = row.get("record_type") == "state" or row.keys() >= _EARLY_HEADER
    return is_early or (row.get("type") in _ROW_TYPES and "payload" in row)


def read(reading: Reading) -> Iterator[Message]:
    return _read(reading, read_rows(reading), (reading.path,))


def _read(reading: Reading, rows: Iterator[Json], lineage: tuple[Path, ...]) -> Iterator[Message]:
    bookmark, calls = reading.bookmark, CodexCalls(reading.bookmark)
    asked: Json = {}
    for row in rows:
        if "payload" not in row:
            row = _from_early_format(row, reading)
        kind, payload = row.get("type"), json_object(row.get("payload"))
        if kind in ("session_meta", "turn_context") and not bookmark.get("folder"):
            bookmark["folder"] = json_text(payload.get("cwd"))
        reading.move_to(_folder_in(row))
        if kind == "session_meta" and "session" not in bookmark:
            # A fork carries its parent's conversation on.
            bookmark["session"] = json_text(payload.get("forked_from_id") or payload.get("id"))
            bookmark["thread"] = json_text(payload.get("id"))
            bookmark["subagent"] = "subagent" in json_object(payload.get("source"))
            bookmark["remote"] = _CREDENTIALS.sub(
                "", json_text(json_object(payload.get("git")).get("repository_url")) or ""
            )
            bookmark["headless"] = payload.get("source") == "exec"
            bookmark["has_base"] = bool(payload.get("history_base"))
            if bookmark["has_base"] and not bookmark["subagent"]:
                inherited = bookmark["inherited"] = []
                for earlier in _history_before(row, reading, lineage):
                    if earlier.role == USER and len(inherited) < _INHERITED_KEPT:
                        inherited.append(earlier.key[:8])
                    yield earlier
        if turn_id := _turn_in(payload):
            bookmark["is_copy"] = turn_id.startswith(_COPIED_TURN)
        if bookmark.get("is_copy") and payload.get("role") in (USER, ASSISTANT):
            reading.leave_out("messages that Codex copied from another host")
            bookmark["count"] = bookmark.get("count", 0) + bool(_text_of(payload))
        if bookmark.get("subagent") or bookmark.get("is_copy"):
            continue
        if kind == "response_item" and payload.get("type") == "message":
            if message := _message(row, payload, reading):
                yield from _messages_of(calls.flush(), reading)
                if message.role == USER:
                    if bookmark.get("headless") and bookmark["count"] == 1:
                        untaught.check_headless(reading, message)
                    untaught.add_turn(reading, message, row.get("ordinal"))
                yield reading.located(message)
        elif answered := _answered(row, payload, reading, asked):
            yield from map(reading.located, answered)
        elif payload.get("type") == "thread_rolled_back":
            count = payload.get("num_turns")
            untaught.undo_last(reading, count if isinstance(count, int) else 1)
        elif reading.include_actions and kind in ("response_item", "event_msg"):
            turn = bookmark.get("turn"), bookmark.get("has_base") and _thread(reading)
            date = reading.date_of(row.get("timestamp"))
            yield from _messages_of(list(calls.read(payload, turn, date)), reading)
    yield from _messages_of(calls.flush(), reading)


def _from_early_format(row: Json, reading: Reading) -> Json:
    """Until September 2025 a file held a header and bare items, with no time but the header's."""
    bookmark = reading.bookmark
    if "type" not in row and "id" in row:
        bookmark["started"] = row.get("timestamp")
        return {"type": "session_meta", "payload": row}
    if folder := _EARLY_FOLDER.match(next(texts_in(row.get("content")), "")):
        bookmark["folder"] = bookmark.get("folder") or folder[1]
    return {"type": "response_item", "payload": row, "timestamp": bookmark.get("started")}


def _folder_in(row: Json) -> str | None:
    """Some versions write a turn's context after its prompt, but tell the model of a move first."""
    payload = json_object(row.get("payload"))
    if row.get("type") in ("session_meta", "turn_context"):
        return json_text(payload.get("cwd"))
    texts = texts_in(payload.get("content")) if payload.get("role") == USER else ()
    return next((found[1] for text in texts if (found := _EARLY_FOLDER.match(text))), None)


def _turn_in(payload: Json) -> str | None:
    metadata = json_object(payload.get("internal_chat_message_metadata_passthrough"))
    return json_text(payload.get("turn_id") or metadata.get("turn_id"))


def _conversation(reading: Reading) -> Conversation:
    session = reading.bookmark.get("session") or Path(reading.path.name.removesuffix(".zst")).stem
    folder, remote = reading.bookmark.get("folder"), reading.bookmark.get("remote")
    return Conversation(SOURCE, session, folder=folder, remote=remote)


def _thread(reading: Reading) -> str | None:
    return json_text(reading.bookmark.get("thread") or reading.bookmark.get("session"))


def _messages_of(steps: list[Step], reading: Reading) -> list[Message]:
    return [reading.located(one.message(_conversation(reading), _thread(reading))) for one in steps]


def _message(row: Json, payload: Json, reading: Reading) -> Message | None:
    bookmark, role = reading.bookmark, payload.get("role")
    if role not in (USER, ASSISTANT):
        return None
    if not (text := _text_of(payload)):
        return None
    bookmark["count"] = bookmark.get("count", 0) + 1
    name = f"#{bookmark['count']}"
    if role == USER:
        bookmark["turn"] = bookmark["count"]
        text = without_added_context(text)
    date = reading.date_of(row.get("timestamp"))
    message = Message(_conversation(reading), name, role, text, date, session=_thread(reading))
    # A fork counts from 1 again, so its "Done." would pass for its parent's. A user's message
    # keeps the plain id where it can, as the record of what was felt goes by that.
    if bookmark.get("has_base") and (
        role != USER or message.key[:8] in bookmark.get("inherited", ())
    ):
        message = message._replace(id=f"{_thread(reading)}{name}")
    return message if text else None


def _answered(row: Json, payload: Json, reading: Reading, asked: Json) -> list[Message]:
    """`asked` keeps this pass's questions. An answer to one of an earlier pass comes alone."""
    call_id, bookmark = str(payload.get("call_id")), reading.bookmark
    if payload.get("name") == "request_user_input":
        questions = questions_in(parse_row(str(payload.get("arguments"))))
        asked.update({str(one.get("id")): one.get("question") for one in questions})
        bookmark["asking"] = call_id
    if payload.get("type") != "function_call_output" or bookmark.get("asking") != call_id:
        return []
    given = json_object((parse_row("".join(texts_in(payload.get("output")))) or {}).get("answers"))
    pairs = ((asked.get(key), json_object(one).get("answers")) for key, one in given.items())
    date, conversation = reading.date_of(row.get("timestamp")), _conversation(reading)
    return [
        Message(
            conversation,
            f"{call_id}{name}",
            role,
            text.replace("user_note: ", ""),
            date,
            session=_thread(reading),
        )
        for name, role, text in exchanges(pairs)
    ]


def _text_of(payload: Json) -> str:
    return spoken_text(_typed(payload) if payload.get("role") == USER else payload.get("content"))


def _typed(payload: Json) -> list[str]:
    """Codex sends its own context as user messages too."""
    content = payload.get("content")
    metadata = json_object(payload.get("internal_chat_message_metadata_passthrough"))
    kinds = metadata.get("content_item_kinds")
    if isinstance(kinds, list):
        if "user.text" not in kinds:
            return []
        if isinstance(content, list) and len(content) == len(kinds):
            content = [b for b, kind in zip(content, kinds, strict=True) if kind == "user.text"]
    return [
        text.rpartition(_AFTER_EDITOR_CONTEXT)[2]
        for text in texts_in(content)
        if not text.startswith(_PROJECT_INSTRUCTIONS)
    ]


def _history_before(meta: Json, fork: Reading, lineage: tuple[Path, ...]) -> Iterator[Message]:
    """The messages of a fork's parent, which the fork points to and does not copy."""
    payload = meta["payload"]
    base = json_object(payload["history_base"])
    parent = json_text(base.get("thread_id")) or json_text(payload.get("forked_from_id"))
    path = _rollout_of(parent, lineage) if parent and len(lineage) < _DEEPEST_FORK else None
    if path is None:
        return
    reading = Reading(path, include_actions=fork.include_actions)
    forked_at, end = fork.dates.read(meta.get("timestamp")), base.get("end_ordinal_exclusive")

    def rows_until_forked() -> Iterator[Json]:
        for row in read_rows(reading):
            ordinal, date = row.get("ordinal"), reading.dates.read(row.get("timestamp"))
            is_inherited = isinstance(ordinal, int) and isinstance(end, int) and ordinal < end
            if not is_inherited and date and forked_at and date.timestamp() > forked_at.timestamp():
                return
            yield row

    yield from _read(reading, rows_until_forked(), (*lineage, path))
    if parent == payload.get("id") and isinstance(end, int):  # No fork: the thread was reverted.
        places = (place for _, place in reading.bookmark.get("turns", ()))
        untaught.undo_last(reading, sum(isinstance(one, int) and one >= end for one in places))
    fork.unlearned += reading.unlearned


def _rollout_of(thread: str, lineage: tuple[Path, ...]) -> Path | None:
    """Another session's file: among those of the same Codex, or else beside the fork's."""
    folder = lineage[-1].parent
    root = next((above.parent for above in lineage[-1].parents if above.name in _FOLDERS), None)
    pattern = f"*{glob.escape(Path(thread).name)}.jsonl*"
    found = [*folder.glob(pattern)]
    if root and not found:
        found = [path for name in _FOLDERS for path in (root / name).rglob(pattern)]
    return next((p for p in sorted(found) if p.name.endswith(_SUFFIXES) and p not in lineage), None)
