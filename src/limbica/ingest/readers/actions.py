"""What an assistant did with its tools: paths, commands and errors, but no contents or output."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from limbica.domain.records import Action, Json
from limbica.domain.sessions.tool_output import error_lines
from limbica.ingest.readers.json_lines import parse_row
from limbica.ingest.readers.messages import ASSISTANT, Conversation, Message, digest, json_text
from limbica.redaction import REDACTED, conceal, find_secrets, unusual_secrets
from limbica.text import clean, one_line

# The names that the hosts give their tools and arguments, in lower case.
_SHELLS = (
    *("bash", "powershell", "shell", "shell_command", "local_shell", "container.exec"),
    *("exec", "exec_command", "run_shell_command", "run_terminal_cmd"),
)
_EDITORS = (
    *("write", "edit", "multiedit", "notebookedit", "write_file", "replace"),
    *("create", "strreplace"),
)
_PATH_ARGUMENTS = ("file_path", "filePath", "path", "notebook_path")

_PATCHED_FILE = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$", re.MULTILINE)
_COMMAND_LINE = re.compile(r"^[ \t]*[^\s#].*", re.MULTILINE)
_EXIT_STATUS = re.compile(r"\AExit code \d|exited with code [1-9]")
_LINE_CHARACTERS = 300
_REDACTED_CHARACTERS = 20_000  # Far more than is kept, so that no secret is cut before it is found.


class ToolCall(NamedTuple):
    id: str
    name: str
    command: str | None = None
    written: tuple[str, ...] = ()
    path: str | None = None

    @classmethod
    def of(cls, call_id: object, name: object, arguments: object) -> "ToolCall":
        """`arguments` is an object, that object as JSON, or a patch."""
        tool = str(name).lower()
        given = parse_row(arguments) if isinstance(arguments, str) else arguments
        given = given if isinstance(given, dict) else {"input": arguments}
        path = next(filter(None, (json_text(given.get(key)) for key in _PATH_ARGUMENTS)), None)
        command = command_in(given) if tool in _SHELLS else None
        written = [path] if path and tool in _EDITORS else []
        if tool in ("apply_patch", "applypatch") or (
            command and command.lstrip().startswith("apply_patch")
        ):
            texts = (json_text(given.get(key)) for key in ("input", "patchText", "command"))
            patch = command or next(filter(None, texts), "")
            written, command = _PATCHED_FILE.findall(patch), None
        return cls(
            str(call_id), str(name), command, tuple(written), path or next(iter(written), None)
        )

    def actions(self) -> list[Action]:
        """What it did, as long as it is not known to have failed."""
        if self.command:
            return [Action("ran", first_line(self.command))]
        return [Action("wrote", first_line(path)) for path in dict.fromkeys(self.written)]

    def failure(self, output: str) -> list[Action]:
        """The call and its error. A failed edit wrote nothing, and its error may quote the file."""
        if self.command:
            return [*self.actions(), Action("failed", error_lines(output))]
        if "limbica" in self.name:
            return []
        tried = first_line(f"{self.name} {self.path or ''}")
        return [Action("ran", tried), Action("failed", error_lines(output, first_only=True))]


def command_in(arguments: Json) -> str | None:
    """A shell tool's command. Codex gives a list such as `["bash", "-lc", "make"]`."""
    command = arguments.get("command") or arguments.get("cmd")
    if isinstance(command, list):
        words = list(map(str, command))
        is_wrapped = len(words) > 2 and words[-2].lower() in ("-c", "-lc", "-command", "/c")
        command = words[-1] if is_wrapped else " ".join(words)
    return json_text(command)


def first_line(text: str) -> str:
    text = conceal(clean(text.lstrip()[:_REDACTED_CHARACTERS]))[0]
    line = _COMMAND_LINE.search(text)
    return one_line(line[0] if line else text, _LINE_CHARACTERS)


class Step(NamedTuple):
    """An action, before it is put into a conversation."""

    id: str
    action: Action
    date: datetime
    secrets: tuple[str, ...] = ()

    def message(self, conversation: Conversation, session: str | None) -> Message:
        message = Message(conversation, self.id, ASSISTANT, "", self.date, session=session)
        return message._replace(actions=(self.action,), secrets=self.secrets)


class ToolCalls:
    """Keeps each call until its result comes, so that a failure directly follows its own call.

    `turn` tells apart calls of one id: some local models count from 1 in every turn.
    """

    def __init__(self) -> None:
        self._waiting: dict[str, tuple[ToolCall, object, datetime]] = {}
        self._reported: dict[str, ToolCall] = {}  # Given out before their results came.
        self._ended: set[str] = set()

    def knows(self, call_id: object) -> bool:
        name = str(call_id)
        return name in self._waiting or name in self._reported or name in self._ended

    def begin(self, call: ToolCall, turn: object, date: datetime) -> Iterator[Step]:
        if call.id in self._waiting:
            yield from self.flush()
        self._ended.discard(call.id)
        self._waiting[call.id] = call, turn, date

    def end(self, call_id: object, error: str | None, turn: object, date: datetime) -> list[Step]:
        """The call's actions. `error` is its output if it failed."""
        name = str(call_id)
        if name in self._ended:
            return []
        self._ended.add(name)
        if name in self._waiting:
            call, turn, _ = self._waiting.pop(name)
            actions = call.actions() if error is None else call.failure(error)
            return _steps(name, actions, turn, date, call.command)
        earlier = self._reported.pop(name, None)
        if error is None:
            return []
        if earlier:
            actions = [one for one in earlier.failure(error) if one not in earlier.actions()]
        else:  # An earlier pass read the call.
            lines = error_lines(error, first_only=not _EXIT_STATUS.search(error))
            actions = [Action("failed", lines)]
        return _steps(name, actions, turn, date)

    def cancel(self, call_id: object) -> None:
        """Forget a call that the user did not let run."""
        self._waiting.pop(str(call_id), None)

    def flush(self) -> list[Step]:
        """The calls that still have no result."""
        steps = []
        for name, (call, turn, date) in self._waiting.items():
            steps += _steps(name, call.actions(), turn, date, call.command)
            self._reported[name] = call
        self._waiting.clear()
        return steps


def _steps(
    call_id: str, actions: list[Action], turn: object, date: datetime, command: str | None = None
) -> list[Step]:
    steps = [Step(f"{a.kind}:{digest(call_id, turn, a.text)[:16]}", a, date) for a in actions]
    if command and REDACTED in actions[0].text:
        head = clean(command.lstrip()[:_REDACTED_CHARACTERS])
        steps[0] = steps[0]._replace(secrets=tuple(unusual_secrets(head, find_secrets(head))))
    return steps
