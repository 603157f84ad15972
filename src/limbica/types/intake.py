"""What the internal operations of import and capture return."""

from typing import NotRequired

from typing_extensions import TypedDict

from limbica.types.base import WriteResult


class Bookmarks(TypedDict):
    bookmarks: dict[str, str]


class ReleasedOrigins(TypedDict):
    origins: list[str]


class ImportCounts(WriteResult):
    conversations: int
    notes: int
    grown: int
    known: int
    released: int
    learned: int  # Notes that were learned from the sessions.
    superseded: int  # Notes whose lines were reworded in their file.
    outcomes: list[str]  # For each conversation, which of the counts it went to.


class UncountedMessages(TypedDict):
    messages: list[str]


class TranscriptFeeling(TypedDict):
    """What the agent felt at something that a person expressed."""

    id: NotRequired[str]  # A preview has none.
    label: str
    intensity: float
    trigger: str
    date: str
    person: str | None
    source: str
    message: str
    expressed: str
    why: str


class PreviewedFeelings(TypedDict):
    events: list[TranscriptFeeling]


class FeltMessages(WriteResult):
    messages: int
    events: list[TranscriptFeeling]


class ReservedJudgements(WriteResult):
    granted: int


class HostNotes(WriteResult):
    added: int
    removed: int
