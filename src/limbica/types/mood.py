"""Feelings and the mood. A dict of floats is keyed by dimension, such as `valence`."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from limbica.domain.choices import Direction
from limbica.types.base import BaseMemory, MemoryPreview, WriteResult


class EmotionalState(BaseMemory):
    """`emotion` is the known feeling that `primary_state` names, if any."""

    type: Literal["emotional_state"]
    primary_state: str
    emotion: str | None
    intensity: float
    contributing_factors: list[str]
    source: str | None


class Adjustment(BaseMemory):
    """An exact change to the mood."""

    type: Literal["adjustment"]
    reason: str


class MoodChange(TypedDict):
    """How far an event moved each dimension, and where that left them."""

    effect: dict[str, float]
    dimensions: dict[str, float]


class RecordedFeeling(EmotionalState, MoodChange):
    warning: NotRequired[str]


class RecordedAdjustment(Adjustment, MoodChange):
    pass


class MoodState(TypedDict):
    at: str
    dimensions: dict[str, float]
    baseline: dict[str, float]
    mood: str
    text: str
    words: dict[str, str]


class MoodEvent(TypedDict):
    """A feeling, with an intensity from 1 to 10, or an adjustment, with none."""

    id: str
    label: str
    trigger: str
    intensity: float | None
    date: str
    person: str | None


class MoodCause(MoodEvent):
    effect: dict[str, float]  # What is left of it.


class Mood(MoodState):
    """`people` is the warmth toward each person."""

    why: list[MoodCause]
    people: dict[str, float]


class RecalledFeeling(EmotionalState):
    label: str
    trigger: str
    memories: list[MemoryPreview]


class RecalledFeelings(TypedDict):
    items: list[RecalledFeeling]
    warning: NotRequired[str]


class TrendPoint(TypedDict):
    date: str
    mood: str
    valence: float
    arousal: float


class EmotionalTrend(TypedDict):
    days: float
    text: str
    direction: Direction
    average: dict[str, float]
    emotions: dict[str, int]
    points: list[TrendPoint]


class HistoryEvent(MoodEvent, MoodChange):
    pass


class MoodHistory(TypedDict):
    dates: list[str]
    series: dict[str, list[float]]
    events: list[HistoryEvent]
    feelings: int  # How many the period has in all.


class MoodView(MoodState):
    """What OpenClaw's mood files are written from."""

    entity: str
    entity_id: int
    timezone: str
    decay_rates: dict[str, float]
    recent: list[MoodEvent]
    events: list[MoodEvent]
    released: bool
    more: bool
    cursor: int


class RevisedMood(MoodState, WriteResult):
    pass


class Decay(WriteResult):
    before: dict[str, float]
    after: dict[str, float]
    rates: dict[str, float]


class AdoptedFeelings(WriteResult):
    adopted: int
    undated: int


class FeelingMatch(TypedDict):
    id: str | None
    released: bool
