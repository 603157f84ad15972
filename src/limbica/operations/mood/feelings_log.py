"""The feelings of OpenClaw's log, which may be older than the ledger."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from limbica.domain.errors import InvalidInputError
from limbica.domain.records import Json
from limbica.operations.core.arguments import FRACTION, ID, NAME, OPTIONAL_TEXT, TIME
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import BatchRule, MappingRule
from limbica.operations.mood.feelings import Felt, enter, feeling
from limbica.store import memories
from limbica.store.database import Transaction
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import AdoptedFeelings, FeelingMatch, Items

_LINE = MappingRule(
    {"id": ID, "label": NAME, "intensity": FRACTION, "trigger": OPTIONAL_TEXT, "timestamp": TIME},
    required=("label", "intensity", "trigger", "timestamp"),
)
Lines = Annotated[Sequence[Json], BatchRule(_LINE, 5_000)]


@operation("write", "internal", mood="changes")
def adopt_feelings(mind: Mind, lines: Lines) -> "AdoptedFeelings":
    """Enter logged feelings at their dates, except those that are here already or were released."""
    new: dict[str, Felt] = {}
    with mind.writing() as tx:
        feelings = [_read(mind, line) for line in lines]
        for line, felt in zip(lines, feelings, strict=True):
            if felt is None or _stored_id(tx, line, felt):
                continue
            if (origin := felt.memory.origin) and not memories.was_released(tx, origin):
                new[origin] = felt
        enter(tx, list(new.values()))
    return {"adopted": len(new), "undated": feelings.count(None)}


@operation("read", "internal")
def match_feelings(mind: Mind, lines: Lines) -> "Items[FeelingMatch]":
    """For each logged feeling, its id if it is stored, and whether it has been released."""
    items: list[FeelingMatch] = []
    with mind.reading() as tx:
        for line in lines:
            felt = _read(mind, line)
            stored_id = _stored_id(tx, line, felt)
            origin = felt and felt.memory.origin
            # Only a line that Limbica wrote has an id.
            was_here = "id" in line or bool(origin and memories.was_released(tx, origin))
            items.append({"id": stored_id, "released": was_here and not stored_id})
    return {"items": items}


def _read(mind: Mind, line: Json) -> Felt | None:
    """A line's feeling, with an origin that is the same wherever the line turns up again."""
    if not line["timestamp"]:
        return None
    try:
        at = mind.time(line["timestamp"])
    except InvalidInputError:
        return None
    import hashlib  # Most scripts read no log.

    label, intensity, trigger = line["label"], line["intensity"], line["trigger"]
    identity = f"log {at} {label.casefold()} {intensity:.4f} {one_line(trigger)}"
    felt = feeling(min(at, mind.now), label, intensity, [trigger] if trigger else None, None, "log")
    origin = hashlib.sha256(identity.encode()).hexdigest()[:32]
    return felt._replace(memory=felt.memory._replace(origin=origin))


def _stored_id(tx: Transaction, line: Json, felt: Felt | None) -> str | None:
    memory = memories.find(tx, line["id"]) if "id" in line else None
    if memory is None and felt and felt.memory.origin:
        memory = memories.find_by_origin(tx, felt.memory.origin)
    return memory.id if memory else None
