"""What every reader yields, and the state of one pass over a file."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from limbica.domain.records import Action, Json
from limbica.ingest.readers.dates import DateReader
from limbica.text import digest as digest

USER = "user"
ASSISTANT = "assistant"

_NOTES_KEPT = 3
_TEXT_BLOCKS = ("text", "input_text", "output_text")
# A counter, unlike a random id, is unique only within its conversation.
_RANDOM_ID = re.compile(r"(?!0000)[0-9a-f]{8}[0-9a-f-]*")


class Conversation(NamedTuple):
    source: str  # The host or the format.
    id: str  # The same however the conversation grows, and wherever its file is moved.
    title: str | None = None
    folder: str | None = None  # Where the agent was working.
    is_personal: bool = False  # A private chat, whatever folder its agent works in.
    part: str = ""  # Names the turns that were taken in folders with another rule than its start.
    remote: str | None = None  # Its repository's, by which a worktree that has gone is known.

    @property
    def key(self) -> str:
        return digest(self.source, self.id, *filter(None, [self.part]))


class Message(NamedTuple):
    conversation: Conversation
    id: str
    role: str
    text: str
    date: datetime  # With no zone, it is the entity's local time.
    speaker: str | None = None
    # Each action comes as an assistant's message of its own, with no text.
    actions: tuple[Action, ...] = ()
    session: str | None = None  # The host's id of the session, as its hooks give it.
    trusted: bool = True  # False for another person in a group, or a speaker in doubt.
    secrets: tuple[str, ...] = ()  # What was redacted from its action, to be known where it recurs.
    # Where its turn was typed, and where the agent has gone since. Empty: the conversation's.
    folders: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """Names the message in every copy of it: hosts copy history when they fork or migrate."""
        scope = "" if _RANDOM_ID.fullmatch(self.id) else self.conversation.id
        return digest(scope, self.id, self.role, self.text)


class Reading:
    """One pass over one file.

    A reader starts from `bookmark` and leaves in it what the next pass needs to carry on. With
    `whole`, it gives each conversation that has changed from its start instead.
    """

    def __init__(
        self,
        path: Path,
        bookmark: Json | None = None,
        *,
        whole: bool = False,
        include_groups: bool = False,
        include_actions: bool = False,
    ) -> None:
        self.path = path
        self.bookmark: Json = dict(bookmark or {})
        self.whole = whole
        self.include_groups = include_groups
        self.include_actions = include_actions
        self.skipped = 0
        self.notes: list[str] = []  # The first few places that could not be read.
        self.left_out: Counter[str] = Counter()  # What is not taken on purpose, by reason.
        self.unlearned: list[str] = []  # The keys of messages that must teach nothing.
        self.headless: list[str] = []  # And of the prompts that a script may have sent.
        self.finished = False
        self.on_progress: Callable[[float], None] | None = None
        # An event to look out for, even if it is no message; once seen, its session and time.
        self.sought: str | None = None
        self.found: tuple[str, datetime] | None = None
        self.dates = DateReader(path)
        status = path.stat()
        self.size = max(status.st_size, 1)
        self.modified = datetime.fromtimestamp(status.st_mtime, UTC)

    def advance(self, share: float) -> None:
        """Say how much of the file has been read."""
        if self.on_progress:
            self.on_progress(min(share, 1))

    def move_to(self, folder: str | None) -> None:
        """Say where the session is working now."""
        if folder:
            self.bookmark["cwd"] = folder

    def located(self, message: Message) -> Message:
        """A message with the folders of its turn so far."""
        visited = [] if message.role == USER else self.bookmark.get("visited", [])
        here = filter(None, [self.bookmark.get("cwd")])
        self.bookmark["visited"] = visited = list(dict.fromkeys([*visited, *here]))
        return message._replace(folders=tuple(visited))

    def skip(self, what: str) -> None:
        """Count and name something that cannot be read, such as "line 7 is no JSON object"."""
        self.skipped += 1
        self.note(what)

    def leave_out(self, reason: str, count: int = 1) -> None:
        self.left_out.update([reason] * count)

    def note(self, what: str) -> None:
        if len(self.notes) < _NOTES_KEPT:
            self.notes.append(what)

    def date_of(self, *values: object) -> datetime:
        """The first value that is a date, else the date before it, else the file's."""
        for value in values:
            if date := self.dates.read(value):
                return date
        return self.dates.latest or self.modified


def json_object(value: object) -> Json:
    """Lets a reader look into a field that may be missing or of another type."""
    return value if isinstance(value, dict) else {}


def json_objects(value: object) -> list[Json]:
    """The objects in a field that should be a list of them."""
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []


def json_text(value: object) -> str | None:
    return value if isinstance(value, str) and value.strip() else None


def blocks_in(content: object, kind: str) -> list[Json]:
    """The blocks of one type in a message's content."""
    blocks = content if isinstance(content, list) else []
    return [block for block in blocks if isinstance(block, dict) and block.get("type") == kind]


def texts_in(content: object) -> Iterator[str]:
    """The spoken parts of a message's content, without thinking, tools or images."""
    for block in content if isinstance(content, list) else [content]:
        if isinstance(block, dict):
            block = block.get("text") if block.get("type", "text") in _TEXT_BLOCKS else None
        if isinstance(block, str):
            yield block
