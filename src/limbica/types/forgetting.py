"""What a release erased."""

from typing import NotRequired

from typing_extensions import TypedDict

from limbica.domain.choices import MemoryType
from limbica.types.base import MemoryPreview, WriteResult
from limbica.types.mood import MoodState


class Released(WriteResult):
    """`not_reached` names the copies that Limbica cannot erase."""

    id: str
    type: MemoryType
    released: bool
    derived_released: list[str]
    not_reached: list[str]


class Undone(Released, MoodState):
    """A feeling that was taken back, and the mood without it."""

    undone: bool


class ReleasedMessages(WriteResult):
    id: str
    messages: list[int]
    released: bool
    derived_released: list[str]
    not_reached: list[str]


class FoundText(TypedDict):
    """A whole memory, or with `message` or `field` one part of a conversation."""

    id: str
    type: MemoryType
    date: str
    project: str | None
    text: str
    message: NotRequired[int]
    speaker: NotRequired[str]
    field: NotRequired[str]
    tag: NotRequired[str]


class FoundAbout(TypedDict):
    items: list[FoundText]
    profile: list[str]
    projects: list[str]  # Those whose names have the subject.
    private_left_out: bool
    warning: str | None


class DoomedMemory(MemoryPreview):
    project: str | None


class ErasurePreview(WriteResult):
    """What a call would erase. The memories in private folders are only counted."""

    memories: list[DoomedMemory]
    messages: int
    in_private_folders: int


class ReleasedFound(WriteResult):
    memories: list[str]
    messages: int
    not_reached: list[str]


class Redaction(TypedDict):
    id: str
    count: int
    shown: list[str]


class Redactions(WriteResult):
    items: list[Redaction]
    next: int | None
    not_reached: list[str]


class SecretsCheck(WriteResult):
    done: bool
    holding: int
