"""Feeling, and reading the mood."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple, cast

from limbica.domain.errors import InvalidInputError
from limbica.domain.mood.dynamics import BASELINE, Dimensions, Event, mood_at, remaining_effects
from limbica.domain.mood.emotions import find_emotion, near_labels
from limbica.domain.mood.words import level_words, mood_text, mood_word
from limbica.domain.projects import Audience
from limbica.domain.records import Json, Memory
from limbica.domain.times import DAY, to_iso
from limbica.operations.core.arguments import (
    Fraction,
    Intensity,
    Name,
    OptionalName,
    OptionalText,
    Phrases,
    Time,
)
from limbica.operations.core.audience import audience_if_any
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import MappingRule, NumberRule
from limbica.operations.memory.saving import new_memory, present
from limbica.operations.traces.experiences import leave_traces
from limbica.store import ledger, memories
from limbica.store.database import Transaction
from limbica.text import listed

if TYPE_CHECKING:
    from limbica.types import (
        Mood,
        MoodCause,
        MoodEvent,
        MoodState,
        RecordedAdjustment,
        RecordedFeeling,
    )

# `why` looks only this far back, so that it costs the same however long the ledger is.
_WHY_WINDOW = 30 * DAY
_WHY_CANDIDATES = 60
_WHY_SHOWN = 20
_LEAST_WEIGHT = 0.002
_ELSEWHERE = "something in another project"

# Any finite amount will do: the result is clamped to the dimension's range.
AMOUNTS = MappingRule(dict.fromkeys(BASELINE, NumberRule(-(10**6), 10**6)))
Amounts = Annotated[Dimensions | None, AMOUNTS]


class Felt(NamedTuple):
    """A ledger event that is not stored yet, with the memory that tells of it."""

    memory: Memory
    event: Event

    def in_project(self, project: str | None) -> "Felt":
        return self._replace(memory=self.memory._replace(project=project))


@operation("write", "core", mood="changes")
def record_emotional_state(
    mind: Mind,
    primary_state: Annotated[Name, "One word, such as joy, pride, worry or frustration"],
    intensity: Intensity,
    contributing_factors: Annotated[Phrases, "What caused it"] = None,
    date: Time = None,
    person: Annotated[OptionalName, "Who it is felt toward"] = None,
) -> "RecordedFeeling":
    """Log a feeling of your own when something moves you. It shifts your lasting mood."""
    felt = feeling(mind.time(date), primary_state, intensity / 10, contributing_factors, person)
    return cast("RecordedFeeling", _record(mind, felt.in_project(mind.project)))


@operation("write", "internal", mood="changes")
def feel(
    mind: Mind,
    label: Name,
    intensity: Fraction = 0.5,
    trigger: OptionalText = None,
    date: Time = None,
    person: OptionalName = None,
) -> "RecordedFeeling":
    """Log a feeling on the scale of commands and files, 0 to 1, with its trigger in one piece."""
    factors = [trigger] if trigger else None
    return cast(
        "RecordedFeeling",
        _record(mind, feeling(mind.time(date), label, intensity, factors, person)),
    )


@operation("write", "internal", mood="changes")
def adjust_mood(
    mind: Mind,
    set_to: Amounts = None,
    add: Amounts = None,
    reason: OptionalName = None,
    date: Time = None,
) -> "RecordedAdjustment":
    """Set dimensions, or add to them, exactly. The result is clamped to their ranges."""
    if not set_to and not add:
        raise InvalidInputError("Give set_to or add, with at least one dimension.")
    event = Event(mind.time(date), set_to=set_to, add=add)
    return cast("RecordedAdjustment", _record(mind, adjustment(event, reason)))


@operation("read", "core", mood="reads", unasked=True)
def get_mood(mind: Mind, at: Annotated[Time, "A past time; default now"] = None) -> "Mood":
    """How you feel, the events behind it, and your warmth toward each person."""
    instant = mind.time(at, "at")
    with mind.reading() as tx:
        people = sorted(ledger.people(tx, instant).items(), key=lambda entry: -entry[1])
        return {
            **describe_mood(tx, instant),
            "why": _why(tx, instant, audience_if_any(mind)),
            "people": rounded(dict(people)),
        }


def feeling(
    at: int,
    label: str,
    intensity: float,
    factors: Sequence[str] | None = None,
    person: str | None = None,
    source: str | None = None,
) -> Felt:
    """A feeling of an intensity from 0 to 1. `source` says where one that nobody logged is from."""
    emotion = find_emotion(label)
    name = emotion.name if emotion else None
    tenths = round(intensity * 10, 4)
    fields = {
        "primary_state": label,
        "emotion": name,
        "intensity": int(tenths) if tenths == int(tenths) else tenths,
        "contributing_factors": list(factors or ()),
        "source": source,
    }
    memory = new_memory("emotional_state", at, fields, person=person)
    return Felt(memory, Event(at, name, intensity, person or None))


def adjustment(event: Event, reason: str | None = None) -> Felt:
    return Felt(new_memory("adjustment", event.at, {"reason": reason or "set by hand"}), event)


def enter(tx: Transaction, batch: Sequence[Felt]) -> list[Memory]:
    """Store events of any dates, and replay the ledger once."""
    stored = [memories.insert(tx, felt.memory) for felt in batch]
    ledger.add(tx, {memory.seq: felt.event for memory, felt in zip(stored, batch, strict=True)})
    leave_traces(tx, stored)
    return stored


def describe_mood(tx: Transaction, at: int) -> "MoodState":
    temperament = ledger.temperament(tx)
    dimensions = mood_at(ledger.state_at(tx, at), at, temperament)
    return {
        "at": to_iso(at),
        "dimensions": rounded(dimensions),
        "baseline": rounded(temperament.baseline),
        "mood": mood_word(dimensions, temperament.baseline),
        "text": mood_text(dimensions, temperament.baseline),
        "words": level_words(dimensions, temperament.baseline),
    }


def describe_event(memory: Memory, told: Audience | None = None) -> "MoodEvent":
    """An event as the mood's views show it, with its intensity from 1 to 10.

    The mood is shared by all projects, but what caused it stays in its own.
    """
    felt = memory.type == "emotional_state"
    if felt and told and not told.allows(memory):
        fields = memory.fields | {"contributing_factors": [_ELSEWHERE]}
        label = fields["emotion"] or "a feeling"
        memory = memory._replace(fields=fields | {"primary_state": label}, person=None)
    return {
        "id": memory.id,
        "label": memory.headline if felt else "adjustment",
        "trigger": ", ".join(memory.fields["contributing_factors"]) if felt else memory.headline,
        "intensity": memory.fields.get("intensity"),
        "date": to_iso(memory.date),
        "person": memory.person,
    }


def rounded(values: dict[str, float]) -> dict[str, float]:
    # Adding 0.0 turns -0.0 into 0.0.
    return {name: round(value, 4) + 0.0 for name, value in values.items()}


def _record(mind: Mind, felt: Felt) -> Json:
    with mind.writing() as tx:
        [memory] = enter(tx, [felt])
        entry = ledger.entry(tx, memory.seq)
        assert entry
        record = present(tx, memory)
    record |= {"effect": rounded(entry.state.effect), "dimensions": rounded(entry.state.dimensions)}
    if not felt.event.emotion and not felt.event.is_adjustment:
        record["warning"] = (
            f"{memory.headline!r} is not a known feeling, so it was stored but moved nothing. "
            f"Near labels: {listed(near_labels(memory.headline))}."
        )
    return record


def _why(tx: Transaction, at: int, told: Audience | None) -> "list[MoodCause]":
    entries = ledger.latest(tx, at, _WHY_CANDIDATES, since=at - _WHY_WINDOW)
    history = ((entry.event, entry.state) for entry in entries)
    remaining = remaining_effects(history, at, ledger.temperament(tx))
    effects = {entry.seq: effect for entry, effect in zip(entries, remaining, strict=True)}
    weights = {seq: sum(map(abs, effect.values())) for seq, effect in effects.items()}
    weighing = [seq for seq, weight in weights.items() if weight >= _LEAST_WEIGHT]
    heaviest = sorted(weighing, key=lambda seq: -weights[seq])[:_WHY_SHOWN]
    return [
        {**describe_event(memory, told), "effect": rounded(effects[memory.seq])}
        for memory in memories.by_seq(tx, heaviest)
    ]
