"""How much an entity remembers, and the latest of it, for the terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from limbica.domain.choices import MemoryType
from limbica.domain.records import KINDS, LEARNED_AS, SEARCHABLE_TYPES
from limbica.domain.times import to_iso
from limbica.operations.core.arguments import Flag, Limit, OptionalId, OptionalName, Tags, Time
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import ChoiceRule, ListRule
from limbica.operations.memory.lists import PAGE, page, read_filters
from limbica.store import embedding_queue, statistics

if TYPE_CHECKING:
    from limbica.types import AnyMemory, Page, Stats


@operation("read", "internal")
def get_stats(mind: Mind) -> "Stats":
    """How many memories there are, by type, project and learned kind."""
    with mind.reading() as tx:
        counts, (first, last, pinned, superseded) = statistics.by(tx, "type"), statistics.totals(tx)
        return {
            "entity": str(mind.name),
            "total": sum(counts.values()),
            "counts": counts,
            "messages": statistics.messages(tx),
            "learned": {k: n for k, n in statistics.by(tx, "learned").items() if k in LEARNED_AS},
            "pinned": pinned,
            "superseded": superseded,
            "projects": statistics.by(tx, "project"),
            "first": None if first is None else to_iso(first),
            "last": None if last is None else to_iso(last),
            "pending": embedding_queue.pending(tx),
            "private_left_out": bool(tx.scope.hidden),
        }


@operation("read", "internal")
def list_latest(
    mind: Mind,
    types: Annotated[Sequence[MemoryType] | None, ListRule(ChoiceRule(list(KINDS)))] = None,
    project: OptionalName = None,
    since: Time = None,
    until: Time = None,
    tags: Tags = None,
    pinned: Flag = False,
    limit: Limit = PAGE,
    cursor: OptionalId = None,
) -> "Page[AnyMemory]":
    """The newest memories of several types. By default, of those that search covers."""
    filters = read_filters(mind, types or SEARCHABLE_TYPES, since, until, project, tags)
    return page(mind, filters._replace(pinned=pinned), limit, cursor)
