"""Claude Code: one JSON Lines file a session, under `projects/`."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from limbica.domain.records import Json
from limbica.ingest.readers import untaught
from limbica.ingest.readers.actions import Step, ToolCall, ToolCalls
from limbica.ingest.readers.answers import exchanges
from limbica.ingest.readers.claude_code_queue import InputQueue, is_from_person
from limbica.ingest.readers.json_lines import read_rows
from limbica.ingest.readers.messages import (
    ASSISTANT,
    USER,
    Conversation,
    Message,
    Reading,
    blocks_in,
    json_object,
    json_text,
    texts_in,
)
from limbica.ingest.readers.wrappers import spoken_text, without_added_context

SOURCE = "claude-code"

_NOT_SPOKEN = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")
_BOOKKEEPING = ("queue-operation", "file-history-snapshot", "permission-mode", "summary")
_NOTICE = re.compile(r"\[Request interrupted by user|Caveat: The messages below were generated")
_REFUSAL = re.compile(r"The user doesn't want to|\[Request interrupted by user")
_REASON_FOR_REFUSAL = "the user said:\n"
_COMMAND_NAME = re.compile(r"<command-name>/?([^<\s]{1,200})</command-name>")
# Commands that steer Claude Code itself, and ask nothing of the model.
_CONTROLS = re.compile(
    r"add-dir|agents|clear|color|compact|config|context|copy|cost|effort|exit|export|fast|help"
    r"|hooks|log(?:in|out)|mcp|memory|model|output-style|permissions|plugins?|rename|resume|rewind"
    r"|status|theme|usage"
)
_OWN_NOTES = re.compile(r"/projects/(?:[A-Za-z]-)?-[^/]*/memory\Z")
_ANSWER_WAIT = timedelta(hours=1)


def find(folder: Path) -> list[Path]:
    return list(folder.glob("projects/*/*.jsonl"))


def subject_of(notes: Path) -> Path:
    """The folder that the notes in this one are about: itself, unless Claude Code keeps them.

    It keeps them in `projects/NAME/memory`. NAME loses the path's separators, so the path is read
    from a transcript that lies beside them.
    """
    for folder in (notes, *notes.parents):
        if _OWN_NOTES.search(folder.as_posix()):
            for transcript in sorted(folder.parent.glob("*.jsonl")):
                for row in read_rows(Reading(transcript)):
                    if cwd := json_text(row.get("cwd")):
                        return Path(cwd)
    return notes


def recognises(row: Json) -> bool:
    kind = row.get("type")
    return kind in _BOOKKEEPING or (kind in (USER, ASSISTANT) and "message" in row)


def read(reading: Reading) -> Iterator[Message]:
    session = _Session(reading)
    for row in read_rows(reading, session.is_waiting):
        yield from session.read(row)
    yield from session.finish()


class _Session:
    """One pass over a session's rows.

    A resumed session starts a new file with a copy of the old, so the conversation is named after
    its first plain message. What comes before that, such as a slash command, waits for the name.
    """

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._bookmark = reading.bookmark
        self._calls = ToolCalls()
        self._queue = InputQueue()
        self._unnamed: list[Message] = []
        self._session = Conversation(SOURCE, reading.path.stem)

    @property
    def _turn(self) -> object:
        return self._bookmark.get("count")

    def is_waiting(self) -> bool:
        return bool(self._unnamed) or self._queue.is_waiting()

    def read(self, row: Json) -> Iterator[Message]:
        if any(map(row.get, _NOT_SPOKEN)):
            return
        if session := row.get("sessionId"):
            self._session = Conversation(SOURCE, str(session))
        if "first" not in self._bookmark and row.get("cwd"):
            self._bookmark["folder"] = json_text(row["cwd"])
        self._reading.move_to(json_text(row.get("cwd")))
        self._unnamed += map(self._reading.located, self._messages_in(row))
        yield from self._named()

    def finish(self) -> Iterator[Message]:
        self._unnamed += map(self._reading.located, self._messages_of(self._calls.flush()))
        is_over = datetime.now(UTC) - self._reading.modified > _ANSWER_WAIT
        if is_over:
            self._unnamed += map(self._reading.located, self._typed_meanwhile())
        if is_over and self._unnamed:
            self._bookmark.setdefault("first", self._unnamed[0].key)
        yield from self._named()

    def _named(self) -> Iterator[Message]:
        if self._unnamed and (name := self._bookmark.get("first")):
            conversation = Conversation(SOURCE, name, folder=self._bookmark.get("folder"))
            messages, self._unnamed = self._unnamed, []
            yield from (message._replace(conversation=conversation) for message in messages)

    def _messages_in(self, row: Json) -> Iterator[Message]:
        role = row.get("type")
        if role not in (USER, ASSISTANT):
            if content := self._queue.read(row):
                yield from self._typed(row, content)
            return
        body = json_object(row.get("message"))
        if role == ASSISTANT:
            yield from self._typed_meanwhile()
        yield from self._tool_results(row, body.get("content"))
        answered = json_object(json_object(row.get("toolUseResult")).get("answers"))
        for name, speaker, text in exchanges(answered.items()):
            yield self._message(
                row, f"{row.get('uuid') or row.get('timestamp')}{name}", speaker, text
            )
        if body.get("model") != "<synthetic>":
            yield from self._spoken(row, role, body.get("content"))
        for block in blocks_in(body.get("content"), "tool_use") * self._reading.include_actions:
            call = ToolCall.of(block.get("id"), block.get("name"), block.get("input"))
            date = self._reading.date_of(row.get("timestamp"))
            yield from self._messages_of(list(self._calls.begin(call, self._turn, date)))

    def _spoken(self, row: Json, role: str, content: object) -> Iterator[Message]:
        text = spoken_text(content)
        if not text or _NOTICE.match(text):
            if role == USER and not text and _slash_command(content):
                self._queue.clear()
                yield from self._typed(row, content)
            return
        self._bookmark["count"] = count = self._bookmark.get("count", 0) + 1
        message = self._message(row, str(row.get("uuid") or f"#{count}"), role, text)
        self._bookmark.setdefault("first", message.key)
        if role == USER:
            self._queue.clear()
            text = without_added_context(text) if is_from_person(row) else ""
        if text:
            yield from self._messages_of(self._calls.flush())
            message = message._replace(text=text)
            if role == USER:
                self._begin_turn(row, message)
            yield message

    def _begin_turn(self, row: Json, message: Message) -> None:
        """After a rewind, a prompt has the same parent as the first that it undoes."""
        message = message._replace(conversation=Conversation(SOURCE, self._bookmark["first"]))
        if self._turn == 1 and str(row.get("entrypoint")).startswith("sdk"):
            untaught.check_headless(self._reading, message)
        parent = json_text(row.get("parentUuid"))
        untaught.undo_from(self._reading, parent, but=message)
        untaught.add_turn(self._reading, message, parent)

    def _typed(self, row: Json, content: object) -> Iterator[Message]:
        """The user's words from anything but a plain message."""
        if text := without_added_context(spoken_text(content)) or _slash_command(content):
            yield self._message(row, str(row.get("uuid") or f"@{row.get('timestamp')}"), USER, text)

    def _typed_meanwhile(self) -> Iterator[Message]:
        for row in self._queue.pop_delivered():
            yield from self._typed(row, row.get("content"))

    def _tool_results(self, row: Json, content: object) -> Iterator[Message]:
        for block in blocks_in(content, "tool_result"):
            error = "\n".join(texts_in(block.get("content"))) if block.get("is_error") else None
            if error and _REFUSAL.match(error):
                self._calls.cancel(block.get("tool_use_id"))
                yield from self._typed(row, error.partition(_REASON_FOR_REFUSAL)[2])
            elif self._reading.include_actions:
                date = self._reading.date_of(row.get("timestamp"))
                steps = self._calls.end(block.get("tool_use_id"), error, self._turn, date)
                yield from self._messages_of(steps)

    def _message(self, row: Json, name: str, role: str, text: str) -> Message:
        date = self._reading.date_of(row.get("timestamp"))
        return Message(self._session, name, role, text, date, session=self._session.id)

    def _messages_of(self, steps: list[Step]) -> list[Message]:
        return [step.message(self._session, self._session.id) for step in steps]


def _slash_command(content: object) -> str:
    """The command as it was typed, if it asks the model for something."""
    text = "\n".join(texts_in(content)).lstrip()
    name = _COMMAND_NAME.search(text) if text.startswith("<command-") else None
    if not name or _CONTROLS.fullmatch(name[1]):
        return ""
    request = spoken_text(text.partition("<command-args>")[2].rpartition("</command-args>")[0])
    # Only a command that expands to a prompt is written with its message first.
    is_prompt = text.startswith("<command-message>")
    return f"/{name[1]} {request}".strip() if request or is_prompt else ""
