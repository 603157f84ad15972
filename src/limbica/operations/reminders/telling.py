"""Putting reminders into words, and recording that they were told."""

from typing import TYPE_CHECKING, NamedTuple, cast

from limbica.domain import fading, notes
from limbica.domain.briefing import NOTICE
from limbica.domain.injected import REMINDERS_BEGIN, REMINDERS_END, defuse
from limbica.domain.records import Memory
from limbica.domain.times import local_day, to_iso
from limbica.language.prose import whole_sentences
from limbica.operations.core.mind import Mind
from limbica.store import activity, traces
from limbica.store.activity import ActivityEntry, HostSession
from limbica.store.database import Transaction
from limbica.text import digest, one_line

if TYPE_CHECKING:
    from limbica.types import Reminder

FRAME_CHARACTERS = 152  # The markers and the notice, and the date and id of one line.


class Told(NamedTuple):
    """One reminder."""

    memory: Memory
    text: str
    reason: str
    date: int
    speaker: str | None = None
    messages: tuple[int, ...] = ()  # An excerpt's messages, the best first.
    own_length: int = 0  # The length of its best passage, without the lines around it.
    ending: str = ""  # For an outcome: how the work ended.
    status: str = ""  # For an outcome: whether the work succeeded.

    @property
    def is_order(self) -> bool:
        return notes.is_order(self.memory)


def compose(mind: Mind, found: list[Told], mood: str | None, budget: int) -> tuple[str, list[Told]]:
    """Fit reminders into a budget. The first may be shortened, and the others fit whole or go."""
    lines = [f"Mood: {mood}"] if mood else []
    shown: list[Told] = []

    def whole(more: list[str]) -> str:
        body = sorted([*lines, *more], key=lambda line: line.startswith(">"))
        notice = [NOTICE] if any(line.startswith(">") for line in body) else []
        orders = [line for line in body if not line.startswith(">")]
        return "\n".join([REMINDERS_BEGIN, *orders, *notice, *body[len(orders) :], REMINDERS_END])

    for told in found:
        text = defuse(one_line(told.text))
        spare = budget - len(whole([_line(mind, told, "")]))
        if len(text) > spare and not (shown or told.is_order or told.ending):
            text = whole_sentences(text, spare)
        if 0 < len(text) <= spare:
            lines.append(_line(mind, told, text))
            shown.append(told)
    return (whole([]), shown) if lines and len(whole([])) <= budget else ("", [])


def _line(mind: Mind, told: Told, text: str) -> str:
    day, memory = local_day(told.date, mind.zone), told.memory
    if told.is_order:
        return f"{notes.introduced(memory, day, text)} ({memory.id})"
    if told.messages:
        return f"> {day} {text} ({memory.id}, message {told.messages[0]})"
    if memory.type == "commit":
        return f"> {day} Commit {memory.fields['hash'][:8]}: {text} ({memory.id})"
    if notes.voice(memory) in ("habit", "summary"):
        return f"> {day} {notes.worded(memory, text)} ({memory.id})"
    return f"> {day} {told.speaker or f'Your {memory.type}'}: {text} ({memory.id})"


def record(
    mind: Mind, tx: Transaction, state: HostSession, shown: list[Told], mood: str | None
) -> None:
    entries = [
        ActivityEntry("reminder", told.memory.seq, n, told.reason if place == 0 else "context")
        for told in shown
        for place, n in enumerate(told.messages or (0,))
    ]
    activity.record(tx, state, entries, mind.now)
    if state.session:
        activity.save_session(
            tx, state._replace(mood=digest(mood) if mood else state.mood), mind.now
        )
    recalled = traces.uses(tx, [told.memory.seq for told in shown if told.memory.type == "trace"])
    traces.save(tx, {seq: fading.recalled(use, "full", mind.now) for seq, use in recalled.items()})


def as_item(told: Told) -> "Reminder":
    item = {
        "id": told.memory.id,
        "type": told.memory.type,
        "date": to_iso(told.date),
        "speaker": told.speaker,
        "text": told.text,
        "reason": told.reason,
    }
    return cast("Reminder", item | ({"message": told.messages[0]} if told.messages else {}))
