"""What the internal operations of the portal return."""

from typing import Any

from typing_extensions import TypedDict

from limbica.domain.choices import MemoryType
from limbica.types.base import WriteResult


class Changes(TypedDict):
    changes: str
    timezone: str


class Overview(TypedDict):
    counts: dict[str, int]
    projects: list[str]
    tags: list[str]
    pending: int


class BrowsedMemories(TypedDict):
    """Each item is a whole memory of any type. With a query it also has its search `hit`."""

    items: list[dict[str, Any]]
    next_cursor: str | None
    total: int
    weak: int  # Of the total. They come last.
    partial: bool  # Whether the oldest memories were too many to look through for the words.


class LocatedMemories(TypedDict):
    ids: list[str]
    partial: bool


class MapNode(TypedDict):
    id: str
    type: MemoryType
    project: str | None
    text: str
    x: float
    y: float


class MapIsland(TypedDict):
    name: str
    x: float
    y: float
    radius: float


class MemoryMap(TypedDict):
    """A link is a pair of positions in `nodes`."""

    nodes: list[MapNode]
    links: list[list[int]]
    islands: list[MapIsland]
    total: int


class Contradictions(TypedDict):
    """Each item is a pair of whole memories."""

    items: list[list[dict[str, Any]]]
    total: int


class DismissedContradiction(WriteResult):
    ids: list[str]


class PhraseMatch(TypedDict):
    """`start` and `end` count code points in the message's text, or in that of its action."""

    message: int
    action: int | None
    start: int
    end: int


class PhraseMatches(TypedDict):
    items: list[PhraseMatch]
    partial: bool  # Whether there are more than these.
