"""What the internal operations that check and repair a store return."""

from typing_extensions import TypedDict

from limbica.types.base import WriteResult


class EmbeddingProgress(WriteResult):
    pending: int
    stalled: bool


class ModelReport(TypedDict):
    model: str
    name: str | None  # "english" or "multilingual"; None for a model of the user's own.
    sampled: int
    not_english: int
    unreadable: int
    pending: int


class Health(TypedDict):
    entity: str
    memories: int
    pending: int
    unindexed: int
    mood_is_sound: bool
    now: str
    latest: str


class RebuildProgress(WriteResult):
    next: int | None


class EntityTimezone(WriteResult):
    entity: str
    timezone: str
