"""What a release erased."""

from typing import NotRequired

from typing_extensions import TypedDict

from limbica.domain.choices import MemoryType
from limbica.types.base import WriteResult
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


class FoundAbout(TypedDict):
    items: list[FoundText]
    profile: list[str]
    private_left_out: bool
    warning: str | None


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
