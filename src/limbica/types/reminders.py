"""Learned notes, reminders, and the log of both."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from limbica.domain.choices import Author, MemoryType
from limbica.types.base import WriteResult
from limbica.types.notes import Decision, Insight, Moment, Session


class _Listed(TypedDict):
    text: str
    sessions: int  # In how many it was said.


class LearnedMoment(Moment, _Listed):
    pass


class LearnedInsight(Insight, _Listed):
    pass


class LearnedDecision(Decision, _Listed):
    pass


class RecordedThread(Session, _Listed):
    """An open thread of a recorded session. Its `id` is the thread's, for close_thread."""


LearnedNote = LearnedMoment | LearnedInsight | LearnedDecision | RecordedThread


class LearningProgress(WriteResult):
    learned: int
    done: bool


class StandingNotes(TypedDict):
    project: str | None
    items: list[LearnedNote]


class Reviewed(WriteResult):
    kept: list[str]
    dropped: list[str]
    by: Author  # Who kept them.


class ClosedThread(WriteResult):
    id: str
    closed: bool
    threads: list[str]


class Reminder(TypedDict):
    id: str
    type: MemoryType
    date: str
    speaker: str | None  # None for what the agent saved itself.
    text: str
    reason: str
    message: NotRequired[int]  # Of an excerpt from a conversation.


class Reminders(TypedDict):
    """`text` is ready for the model, and empty when there is nothing to say."""

    text: str
    items: list[Reminder]


class ActivityItem(TypedDict):
    date: str
    session: str | None
    event: Literal["briefing", "reminder", "learned", "stop"]
    reason: str
    id: str
    type: MemoryType
    message: int | None
    project: str | None
    text: str  # As it reads now: the log keeps no text.
    changed: bool  # Whether that has been edited since.
