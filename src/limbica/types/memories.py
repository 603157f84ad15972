"""Results that can hold a memory of any type."""

from typing import Literal, NotRequired

from limbica.types.base import BaseMemory, WriteResult
from limbica.types.conversations import Conversation
from limbica.types.history import Commit
from limbica.types.mood import Adjustment, EmotionalState
from limbica.types.notes import Decision, Insight, Moment, Session, Wisdom
from limbica.types.traces import Dream, Trace


class ChatMessage(BaseMemory):
    """A message in a workspace's group chat."""

    type: Literal["message"]
    text: str
    sender: NotRequired[str]  # Only from send_message and get_messages.


# Compare `type` to narrow it down.
AnyMemory = (
    Moment
    | Insight
    | Decision
    | Session
    | Conversation
    | Wisdom
    | EmotionalState
    | Adjustment
    | Trace
    | Dream
    | ChatMessage
    | Commit
)


class Tagged(WriteResult):
    ids: list[str]
    project: str | None
    updated: int
