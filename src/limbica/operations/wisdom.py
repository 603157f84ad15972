"""Wisdom: lessons with a confidence that their outcomes move."""

from typing import Annotated

from limbica.domain.records import Json
from limbica.domain.times import to_iso
from limbica.operations.arguments import (
    Flag,
    Fraction,
    Id,
    OptionalName,
    OptionalText,
    Text,
    Time,
)
from limbica.operations.mind import Mind
from limbica.operations.registry import operation
from limbica.operations.saving import new_memory, present, remember, require
from limbica.store import memories

_OUTCOME_WEIGHT = 0.2  # An outcome closes this share of the way to full, or to no, confidence.


@operation("write")
def add_wisdom(
    mind: Mind,
    summary: Text,
    context_boundaries: Annotated[OptionalText, "When it applies, and when not"] = None,
    category: OptionalName = None,
    confidence: Fraction = 0.5,
    date: Time = None,
    person: OptionalName = None,
) -> Json:
    """Save a pattern that has proved true more than once."""
    fields = wisdom_fields(summary, confidence, context_boundaries, category)
    return remember(mind, new_memory("wisdom", mind.time(date), fields, person=person))


@operation("write")
def record_wisdom_outcome(mind: Mind, id: Id, helped: Flag) -> Json:
    """After acting on wisdom, say whether it helped. This moves its confidence."""
    with mind.writing() as tx:
        wisdom = require(tx, id, "wisdom")
        confidence = wisdom.fields["confidence"]
        changes = {
            "confidence": round(confidence + _OUTCOME_WEIGHT * (helped - confidence), 4),
            "outcomes": [*wisdom.fields["outcomes"], {"date": to_iso(mind.now), "helped": helped}],
        }
        wisdom = wisdom._replace(fields=wisdom.fields | changes)
        memories.update(tx, wisdom)
        return present(tx, wisdom)


def wisdom_fields(
    summary: str, confidence: float, boundaries: str | None = None, category: str | None = None
) -> Json:
    return {
        "summary": summary,
        "context_boundaries": boundaries,
        "category": category,
        "confidence": confidence,
        "outcomes": [],
    }
