"""GitHub Copilot CLI: one JSON Lines file of events a session, under `session-state/`."""

import re
from collections.abc import Iterator
from pathlib import Path

from limbica.domain.records import Json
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
)
from limbica.ingest.readers.wrappers import spoken_text, without_added_context

SOURCE = "copilot"

_ROLES = {"user.message": USER, "assistant.message": ASSISTANT}
_EXIT_CODE = re.compile(r"<[^<>\n]{0,80}with exit code (-?\d+)>")
_ANSWER = re.compile(r"User (?:responded|selected): (.+?)(?:\n\nTool \"ask_user\" .*)?", re.DOTALL)


def find(folder: Path) -> list[Path]:
    return list(folder.glob("session-state/*/events.jsonl"))


def file_of(folder: Path, session: str) -> Path:
    return folder / "session-state" / Path(session).name / "events.jsonl"


def recognises(row: Json) -> bool:
    return row.get("type") in ("session.start", *_ROLES) and "data" in row


def error_in(output: str) -> str | None:
    """A command's output, if it failed. What follows its exit code is from hooks."""
    ends = list(_EXIT_CODE.finditer(output))
    if not ends or ends[-1][1] == "0":
        return None
    return f"{output[: ends[-1].start()]}\nExit code {ends[-1][1]}"


def read(reading: Reading) -> Iterator[Message]:
    bookmark, calls = reading.bookmark, ToolCalls()

    def conversation() -> Conversation:
        session = bookmark.get("session") or reading.path.parent.name
        return Conversation(SOURCE, session, folder=bookmark.get("folder"))

    def located(steps: list[Step]) -> list[Message]:
        return [reading.located(one.message(conversation(), conversation().id)) for one in steps]

    for row in read_rows(reading):
        kind, data = row.get("type"), json_object(row.get("data"))
        if row.get("agentId") or data.get("parentToolCallId"):  # A sub-agent's.
            continue
        context = data if kind == "session.context_changed" else json_object(data.get("context"))
        reading.move_to(json_text(context.get("cwd")))
        if kind == "session.start":
            bookmark["session"] = json_text(data.get("sessionId"))
            bookmark["folder"] = json_text(context.get("cwd"))
        date, call_id = reading.date_of(row.get("timestamp")), data.get("toolCallId")
        if kind == "user.message":
            bookmark["turn"] = row.get("id")
        if said := _said(str(kind), data, bookmark):
            yield from located(calls.flush())
            talk, name = conversation(), str(row.get("id") or date)
            yield reading.located(Message(talk, name, *said, date, session=talk.id))
        elif reading.include_actions and kind == "tool.execution_start":
            call = ToolCall.of(call_id, data.get("toolName"), data.get("arguments"))
            yield from located(list(calls.begin(call, bookmark.get("turn"), date)))
        elif reading.include_actions and kind == "tool.execution_complete":
            if json_object(data.get("error")).get("code") in ("denied", "rejected"):
                calls.cancel(call_id)
            else:
                yield from located(calls.end(call_id, _error_of(data), bookmark.get("turn"), date))
    yield from located(calls.flush())


def _said(kind: str, data: Json, bookmark: Json) -> tuple[str, str] | None:
    """The role and the text of a message, of a question to the user, or of its answer."""
    role, text = _ROLES.get(kind), data.get("content")
    if role == USER and data.get("source") not in (None, "user"):  # A skill's, or the host's.
        return None
    if kind == "tool.execution_start" and data.get("toolName") == "ask_user":
        bookmark["asking"] = data.get("toolCallId")
        role, text = ASSISTANT, json_object(data.get("arguments")).get("question")
    elif kind == "tool.execution_complete" and data.get("toolCallId") == bookmark.get("asking"):
        answer = _ANSWER.fullmatch(json_text(json_object(data.get("result")).get("content")) or "")
        role, text = USER, answer and answer[1]
    spoken = spoken_text(text) if role else ""
    spoken = without_added_context(spoken) if role == USER else spoken
    return (role, spoken) if role and spoken else None


def _error_of(data: Json) -> str | None:
    if data.get("success") is False:
        return json_text(json_object(data.get("error")).get("message")) or ""
    output = json_text(json_object(data.get("result")).get("content")) or ""
    code = json_object(data.get("shellExecution")).get("exitCode")
    return (error_in(output) or output) if code else None
