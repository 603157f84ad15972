"""Wisdom: lessons with a confidence that their outcomes move."""

import zlib
from typing import TYPE_CHECKING, Annotated, cast

from limbica.domain.records import Json, Memory
from limbica.domain.times import to_iso
from limbica.operations.core.arguments import (
    Flag,
    Fraction,
    Id,
    OptionalName,
    OptionalText,
    Text,
    Time,
    WorkingProject,
)
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.memory.saving import new_memory, present, remember, require, rewrite
from limbica.store import dream_queue, links, memories
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.types import Wisdom

_DISTILLED = "_distilled"  # On wisdom from a dream: a checksum of the summary that it wrote.
_KEPT_FROM_DREAMS = "_undistilled"  # On the sources of a wisdom that was released.
_FEWEST_SOURCES_LEFT = 2
_SOURCE_WEIGHT = 0.06  # Each source closes this share of the way to full confidence.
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
    project: WorkingProject = None,
) -> "Wisdom":
    """Save a pattern that has proved true more than once."""
    fields = wisdom_fields(summary, confidence, context_boundaries, category)
    wisdom = new_memory("wisdom", mind.time(date), fields, project=project, person=person)
    return cast("Wisdom", remember(mind, wisdom))


@operation("write")
def record_wisdom_outcome(mind: Mind, id: Id, helped: Flag) -> "Wisdom":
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
        return cast("Wisdom", present(tx, wisdom))


def with_distilled_summary(wisdom: Memory, summary: str) -> Memory:
    changes = {"summary": summary, _DISTILLED: zlib.crc32(summary.encode())}
    return wisdom._replace(fields=wisdom.fields | changes)


def has_distilled_summary(wisdom: Memory) -> bool:
    """Whether a dream wrote the summary and nobody has reworded it since."""
    return wisdom.fields.get(_DISTILLED) == zlib.crc32(wisdom.headline.encode())


def sources_of(tx: Transaction, wisdom: Memory) -> list[Memory]:
    return memories.by_seq(tx, [far.seq for far in links.of(tx, wisdom.seq) if far.is_source])


def add_sources(tx: Transaction, wisdom: Memory, sources: list[Memory]) -> None:
    doubt = (1 - wisdom.fields["confidence"]) * (1 - _SOURCE_WEIGHT) ** len(sources)
    memories.update(tx, wisdom._replace(fields=wisdom.fields | {"confidence": round(1 - doubt, 4)}))
    links.add(tx, (links.Link(wisdom.seq, source.seq, links.SOURCE) for source in sources))


def keep_from_dreams(tx: Transaction, sources: list[Memory]) -> None:
    """No dream makes the same wisdom of them again."""
    for source in sources:
        memories.update(tx, source._replace(fields=source.fields | {_KEPT_FROM_DREAMS: True}))


def may_be_distilled(memory: Memory) -> bool:
    """A learned note is told as it is, so wisdom would only repeat it."""
    return not (memory.superseded_by or memory.learned_kind or _KEPT_FROM_DREAMS in memory.fields)


def withdraw_derived(tx: Transaction, source: Memory) -> None:
    """A dream's wisdom loses a source that is superseded or moved, and goes if it must."""
    derived = [far.seq for far in links.of(tx, source.seq) if far.is_derived]
    for wisdom in memories.by_seq(tx, derived):
        if wisdom.type == "wisdom" and has_distilled_summary(wisdom):
            links.remove(tx, links.Link(wisdom.seq, source.seq, links.SOURCE))
            if not rebuild_from_sources(tx, wisdom):
                memories.delete(tx, wisdom)


def reword_derived(tx: Transaction, source: Memory) -> None:
    """A wisdom that a dream wrote must not keep words that were edited out of its source."""
    if source.type == "conversation":
        return  # A wisdom takes no words from one.
    derived = [far.seq for far in links.of(tx, source.seq) if far.is_derived]
    for wisdom in memories.by_seq(tx, derived):
        if wisdom.type == "wisdom" and has_distilled_summary(wisdom):
            rewrite(tx, with_distilled_summary(wisdom, source.headline))


def rebuild_from_sources(tx: Transaction, wisdom: Memory) -> bool:
    """Rid a wisdom of the words of a source that it has lost. False if it cannot stand any more."""
    if _DISTILLED not in wisdom.fields:
        return True
    left = sources_of(tx, wisdom)
    sources = [source for source in left if source.type != "conversation"]  # Those with its words.
    if len(left) < _FEWEST_SOURCES_LEFT or not sources:
        return False
    rewrite(tx, with_distilled_summary(wisdom, sources[0].headline))
    dream_queue.add(tx, sources[0].seq)  # The next dream finds the best wording again.
    return True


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
