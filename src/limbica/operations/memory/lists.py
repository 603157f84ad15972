"""Listing memories, newest first, a page at a time."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Protocol, TypeVar

from limbica.domain.choices import MemoryType, When
from limbica.domain.errors import InvalidInputError
from limbica.domain.filters import Filters
from limbica.domain.records import KINDS, Memory
from limbica.operations.core.arguments import Limit, OptionalId, OptionalName, Tags, Time
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import ChoiceRule
from limbica.operations.memory.saving import present_all
from limbica.store import memories

if TYPE_CHECKING:
    from limbica.types import (
        AnyMemory,
        Conversation,
        Decision,
        Insight,
        Moment,
        Page,
        Session,
        Wisdom,
    )

PAGE = 20


Item = TypeVar("Item")


class Lister(Protocol[Item]):
    def __call__(
        self,
        mind: Mind,
        /,
        limit: int = PAGE,
        cursor: str | None = None,
        since: When | None = None,
        until: When | None = None,
        project: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> "Page[Item]": ...


def read_filters(
    mind: Mind,
    types: Sequence[str],
    since: When | None = None,
    until: When | None = None,
    project: str | None = None,
    tags: Sequence[str] | None = None,
) -> Filters:
    """The filters that a list's or a search's arguments describe."""
    start = mind.time(since, "since") if since else None
    end = mind.time(until, "until", end_of_day=True) if until else None
    return Filters(tuple(types), project or None, tuple(tags or ()), start, end)


def read_cursor(cursor: str | None) -> memories.Position | None:
    if not cursor:
        return None
    if match := re.fullmatch(r"c(-?\d{1,18})_(\d{1,18})", cursor):
        return int(match[1]), int(match[2])
    raise InvalidInputError("cursor must be the next_cursor of an earlier page, unchanged.")


def next_cursor(found: Sequence[Memory], limit: int) -> str | None:
    """Where the next page starts, given one memory more than a page holds, if there is one."""
    return f"c{found[limit - 1].date}_{found[limit - 1].seq}" if len(found) > limit else None


def page(mind: Mind, filters: Filters, limit: int, cursor: str | None) -> "Page[Any]":
    with mind.reading() as tx:
        found = memories.newest(tx, filters, limit + 1, read_cursor(cursor))
        return {"items": present_all(tx, found[:limit]), "next_cursor": next_cursor(found, limit)}


def _lister(name: str, kind: str, description: str) -> Lister[Any]:
    def list_one_type(
        mind: Mind,
        limit: Limit = PAGE,
        cursor: OptionalId = None,
        since: Time = None,
        until: Time = None,
        project: OptionalName = None,
        tags: Tags = None,
    ) -> "Page[Any]":
        return page(mind, read_filters(mind, [kind], since, until, project, tags), limit, cursor)

    list_one_type.__name__, list_one_type.__doc__ = name, description
    list_one_type.__annotations__["return"] = f"Page[{kind.title()}]"
    return operation("read")(list_one_type)


get_moments: Lister["Moment"] = _lister("get_moments", "moment", "List moments, newest first.")
get_insights: Lister["Insight"] = _lister("get_insights", "insight", "List insights, newest first.")
get_decisions: Lister["Decision"] = _lister(
    "get_decisions", "decision", "List decisions, newest first."
)
get_sessions: Lister["Session"] = _lister(
    "get_sessions", "session", "List recorded sessions, newest first."
)
get_conversations: Lister["Conversation"] = _lister(
    "get_conversations", "conversation", "List conversations, without their content."
)
get_wisdom: Lister["Wisdom"] = _lister("get_wisdom", "wisdom", "List wisdom, newest first.")


@operation("read")
def list_memories(
    mind: Mind,
    type: Annotated[MemoryType, ChoiceRule(list(KINDS))],
    limit: Limit = PAGE,
    cursor: OptionalId = None,
    since: Time = None,
    until: Time = None,
    project: OptionalName = None,
    tags: Tags = None,
    person: OptionalName = None,
) -> "Page[AnyMemory]":
    """List memories of any one type, newest first."""
    filters = read_filters(mind, [type], since, until, project, tags)
    return page(mind, filters._replace(person=person or None), limit, cursor)
