"""The fields that results share."""

from typing import Generic, Literal, NotRequired, TypeVar

from typing_extensions import TypedDict

from limbica.domain.choices import Author, MemoryType, NoteStatus
from limbica.language.learning.kinds import LearnedKind

_Item = TypeVar("_Item")


class WriteResult(TypedDict):
    """The result of a write also counts the secrets and private parts taken out of it."""

    redacted: NotRequired[int]


class Items(TypedDict, Generic[_Item]):
    items: list[_Item]


class Page(TypedDict, Generic[_Item]):
    """Part of a list. Pass `next_cursor` as `cursor` for the next part."""

    items: list[_Item]
    next_cursor: str | None


class MemoryPreview(TypedDict):
    """Enough of a memory to know it by."""

    id: str
    type: MemoryType
    date: str
    text: str


class LinkedMemory(MemoryPreview):
    link: NotRequired[str]


class BaseMemory(WriteResult):
    """What a memory of any type has. Dates are ISO 8601, in UTC."""

    id: str
    date: str
    project: str | None
    person: str | None
    tags: list[str]
    mood: str
    linked: NotRequired[list[LinkedMemory]]  # Only from get_memory.
    linked_total: NotRequired[int]  # Only when `linked` holds just some of them.
    merged: NotRequired[str]  # Only from merge_memories: the id of the erased duplicate.
    messages_released: NotRequired[int]  # Of that, the messages which the kept one does not have.
    derived_released: NotRequired[list[str]]  # What a merge, or an edit of messages, erased.


class LearnedSource(TypedDict):
    id: str
    message: int | None  # None for a thread of a recorded session.


class Guard(TypedDict):
    kind: Literal["command", "path"]
    text: str


class Learned(TypedDict):
    kind: LearnedKind
    source: LearnedSource
    times: int  # How often it was said.
    status: NoteStatus
    by: Author
    quote: str | None  # The user's exact words behind it.
    until: str | None  # The end that the user gave it.
    habit: NotRequired[bool]  # It is active only because it was said so often.
    closed: NotRequired[str | None]  # Of a thread.
    guards: NotRequired[list[Guard]]  # What the guard stops for it, if anything.


class SearchableMemory(BaseMemory):
    pinned: bool
    learned: NotRequired[Learned]
    may_supersede: NotRequired[list[str]]  # From the write of a note: ids that it seems to correct.
    supersedes: str | None
    superseded_by: str | None
