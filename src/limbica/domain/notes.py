"""Whose words a learned note holds, whether it still stands, and how it is introduced."""

from datetime import UTC
from typing import Literal

from limbica.domain.choices import Author
from limbica.domain.records import PROPOSED, Memory
from limbica.domain.times import parse_time

BY_USER: Author = "user"
BY_MODEL: Author = "model"
BY_AGENT: Author = "agent"
ORDERS = ("rule", "preference")
# On a conversation that an agent has moved: the project that it was typed in.
TYPED_IN = "_typed_in"
CONFIRMED = "_confirmed"  # On a note that the user has kept or edited.
WITHDRAWS = "_withdraws"  # On one that takes a rule back.
REPLACES = "_replaces"  # On a proposal: the ids of the notes that it supersedes if it is kept.
BOTH_TRUE = "_both_true"  # On a memory: the ids of those that only seem to contradict it.

Voice = Literal["own", "summary", "habit", "data"]


def with_learned(note: Memory, **changes: object) -> Memory:
    return note._replace(fields=note.fields | {"learned": note.fields["learned"] | changes})


def is_proposed(memory: Memory) -> bool:
    return bool(memory.fields.get("learned", {}).get("status") == "proposed")


def is_unlisted(memory: Memory) -> bool:
    """A proposal is left out of lists, searches and dreams. Its source message is not."""
    return memory.listed_as == PROPOSED


def are_both_true(first: Memory, second: Memory) -> bool:
    return second.id in first.fields.get(BOTH_TRUE, ())


def has_ended(memory: Memory, now: int) -> bool:
    until = memory.fields.get("learned", {}).get("until")
    return bool(until) and parse_time(until, UTC, "until") < now


def is_standing(memory: Memory, now: int) -> bool:
    """Whether it may be told unasked: it is not proposed, superseded, closed or past its end."""
    is_closed = memory.fields.get("learned", {}).get("closed")
    return not (is_proposed(memory) or memory.superseded_by or is_closed or has_ended(memory, now))


def voice(memory: Memory) -> Voice:
    """How its text may be presented. All that the user did not type or confirm is `data`."""
    learned = memory.fields.get("learned", {})
    if learned.get("by", BY_AGENT) == BY_AGENT or is_proposed(memory):
        return "data"
    return "habit" if learned.get("habit") else "own" if learned["by"] == BY_USER else "summary"


def is_order(memory: Memory) -> bool:
    """Whether the agent is to obey it while it stands. Any other note is told as quoted data."""
    return memory.learned_kind in ORDERS and voice(memory) in ("own", "summary")


def speaker_of(memory: Memory) -> str | None:
    """Who said it in just these words. None for what the agent or the distiller wrote."""
    if memory.fields.get("_by_assistant"):
        return "Assistant"
    return "User" if voice(memory) in ("own", "habit") else None


def worded(note: Memory, text: str) -> str:
    """A note's text, marked as a summary or as a habit if it is one."""
    if voice(note) == "habit":
        verb = "asks" if note.learned_kind == "rule" else "says"
        return f"The user often {verb} ({note.fields['learned']['times']} times): “{text}”"
    return f"In summary: {text}" if voice(note) == "summary" else text


def introduced(order: Memory, day: str, text: str) -> str:
    """An order as a reminder gives it."""
    if voice(order) == "own":
        return f"The user told you on {day}: “{text}”"
    return f"A summary of what the user said on {day}: {text}"


def reworded_by(memory: Memory, author: Author) -> Memory:
    """A note whose text this author has just written. To edit a proposal is to keep it."""
    if "learned" not in memory.fields:
        return memory
    fields = {k: v for k, v in memory.fields.items() if k not in ("_by_assistant", CONFIRMED)}
    fields |= {CONFIRMED: True} if author == BY_USER else {}
    return with_learned(memory._replace(fields=fields), by=author, status="active", habit=False)


def kept_by(note: Memory, author: Author) -> Memory:
    """The note after this author has kept it. If an agent keeps it, the agent is its author."""
    if author == BY_AGENT:
        return with_learned(note, by=BY_AGENT, status="active") if is_proposed(note) else note
    by = BY_MODEL if note.fields["learned"]["by"] == BY_MODEL else BY_USER
    note = note._replace(fields=note.fields | {CONFIRMED: True})
    return with_learned(note, by=by, status="active", habit=False)


def moved_by(memory: Memory, project: str | None, author: Author) -> Memory:
    """The note after a move to another project. If an agent moves it, the agent is its author."""
    moved = memory._replace(project=project)
    if memory.type == "conversation":
        fields = {name: value for name, value in memory.fields.items() if name != TYPED_IN}
        typed_in = {TYPED_IN: memory.fields.get(TYPED_IN, memory.project)}
        return moved._replace(fields=fields | typed_in if author == BY_AGENT else fields)
    reaches_further = memory.project not in (None, project)
    if "learned" in memory.fields and author == BY_AGENT and reaches_further:
        return with_learned(moved, by=BY_AGENT)
    return moved
