"""The portal's lists and searches, over memories of every type."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple, cast

from limbica.domain import limits
from limbica.domain.choices import MemoryType, SearchableType, SearchMode
from limbica.domain.entities import Entity
from limbica.domain.errors import InvalidInputError
from limbica.domain.filters import Filters
from limbica.domain.records import KINDS, SEARCHABLE_TYPES, Json, Memory
from limbica.domain.times import to_datetime, to_iso
from limbica.operations.core.arguments import (
    Limit,
    OptionalId,
    OptionalName,
    OptionalQuery,
    Query,
    Tags,
    Time,
)
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import ChoiceRule, ListRule
from limbica.operations.memory import group_chat
from limbica.operations.memory.lists import PAGE, page, read_filters
from limbica.operations.memory.saving import present_all
from limbica.operations.memory.search import Mode, holding_terms, search_memories
from limbica.operations.traces.recall import check_resonance
from limbica.store import memories

if TYPE_CHECKING:
    from limbica.types import BrowsedMemories, LocatedMemories

SCANNED = 12_000
_RANKED = limits.PAGE_ITEMS
_EXCERPT_CHARACTERS = 1  # So that each conversation gives only its best excerpt.

Types = Annotated[Sequence[MemoryType], ListRule(ChoiceRule(list(KINDS)))]


class _Found(NamedTuple):
    hits: dict[str, Json]  # By id: the strong ones, and then the weak.
    chat: dict[str, tuple[Entity, Memory]]
    partial: bool


@operation("read", "internal", uses_model=True)
def browse_memories(
    mind: Mind,
    types: Types,
    query: OptionalQuery = None,
    limit: Limit = PAGE,
    cursor: OptionalId = None,
    since: Time = None,
    until: Time = None,
    project: OptionalName = None,
    tags: Tags = None,
    mode: Mode = "hybrid",
    person: OptionalName = None,
) -> "BrowsedMemories":
    """Whole records of any types: the newest, or with a query the best, each with its `hit`."""
    filters = read_filters(mind, types, since, until, project, tags)._replace(person=person or None)
    if not query:
        with mind.reading() as tx:
            listed, total = page(mind, filters, limit, cursor), memories.count(tx, filters)
        return {**listed, "total": total, "weak": 0, "partial": False}
    if cursor and not (cursor.isdecimal() and len(cursor) < 9):
        raise InvalidInputError("cursor must be the next_cursor of an earlier page, unchanged.")
    found, start = _search(mind, query, filters, mode), int(cursor or 0)
    hits = found.hits
    return {
        "items": [
            record | {"hit": hits[record["id"]]}
            for record in _records(mind, found, list(hits)[start : start + limit])
        ],
        "next_cursor": str(start + limit) if start + limit < len(hits) else None,
        "total": len(hits),
        "weak": sum(hit["match"] == "weak" for hit in hits.values()),
        "partial": found.partial,
    }


@operation("read", "internal", uses_model=True)
def locate_memories(
    mind: Mind, types: Types, query: Query, mode: Mode = "hybrid"
) -> "LocatedMemories":
    """The ids of all strong matches, the best first."""
    found = _search(mind, query, Filters(tuple(types)), mode)
    strong = [one for one, hit in found.hits.items() if hit["match"] == "strong"]
    return {"ids": strong, "partial": found.partial}


def _search(mind: Mind, query: str, filters: Filters, mode: SearchMode) -> _Found:
    """Search ranks a hundred memories of some types. Any others are found by their words."""
    hits = _ranked(mind, query, filters, mode)
    is_crowded = sum(hit["match"] == "strong" for hit in hits.values()) >= _RANKED // 2
    unranked = {kind for kind in filters.types if is_crowded or kind not in SEARCHABLE_TYPES}
    with mind.reading() as tx:
        own = memories.newest(tx, filters._replace(types=tuple(unranked - {"message"})), SCANNED)
    chat = {}
    if "message" in unranked:
        sent = group_chat.newest(mind, filters._replace(types=("message",)), SCANNED)
        chat = {message.id: (sender, message) for sender, message in sent}
    if "trace" in unranked and mode != "keyword":
        allowed = {memory.id for memory in own}
        for one in check_resonance(mind, query, limit=PAGE)["items"]:
            if one["id"] in allowed:
                hits[one["id"]] = {"match": "strong", "why": ["resonance"]}
    scanned = [*own, *(message for _, message in chat.values())]
    for memory, share in zip(scanned, _shares_of_query(mind, query, scanned), strict=True):
        if share == 1 and hits.get(memory.id, {}).get("match") != "strong":
            hits[memory.id] = {"match": "strong", "why": ["keywords"]}
        elif share >= 0.5 and memory.type == "message":
            hits[memory.id] = {"match": "weak", "why": ["some keywords"]}
    if "conversation" in unranked:  # Their words are in their messages.
        talks = holding_terms(
            mind, list(_keywords(mind, query)), filters._replace(types=("conversation",))
        )
        with mind.reading() as tx:
            for memory in memories.by_seq(tx, talks):
                if hits.get(memory.id, {}).get("match") != "strong":
                    hits[memory.id] = hits.get(memory.id, {}) | {
                        "match": "strong",
                        "why": ["keywords"],
                    }
    if filters.person:
        with mind.reading() as tx:
            shared = {memory.id for memory in memories.newest(tx, filters, SCANNED)} | chat.keys()
        hits = {one: hit for one, hit in hits.items() if one in shared}
    ordered = dict(sorted(hits.items(), key=lambda entry: entry[1]["match"] != "strong"))
    return _Found(ordered, chat, SCANNED in (len(own), len(chat)))


def _ranked(mind: Mind, query: str, filters: Filters, mode: SearchMode) -> dict[str, Json]:
    types = [cast(SearchableType, kind) for kind in filters.types if kind in SEARCHABLE_TYPES]
    if not types:
        return {}
    found = search_memories(
        mind,
        query,
        _RANKED,
        types=types,
        project=filters.project,
        tags=filters.tags,
        since=None if filters.since is None else to_iso(filters.since),
        until=None if filters.until is None else to_iso(filters.until),
        mode=mode,
        max_chars=_EXCERPT_CHARACTERS,
    )
    return {item["id"]: dict(item) for item in found["items"]}


def _keywords(mind: Mind, query: str) -> set[int]:
    from limbica.language.query import parse_query  # It loads numpy.

    return set(parse_query(query, to_datetime(mind.now, mind.zone).date()).keywords)


def _shares_of_query(mind: Mind, query: str, scanned: list[Memory]) -> list[float]:
    """How many of the query's keywords each memory has, in any form and order, from 0 to 1."""
    from limbica.language.terms import terms

    keywords = _keywords(mind, query)
    typed = query.casefold().split()

    def share(memory: Memory) -> float:
        text = " ".join([memory.headline, *memory.fields.get("contributing_factors", ())])
        if all(word in text.casefold() for word in typed):  # Also while a word is half typed.
            return 1
        return len(keywords & set(terms(text))) / max(len(keywords), 1)

    return list(map(share, scanned))


def _records(mind: Mind, found: _Found, ids: list[str]) -> list[Json]:
    with mind.reading() as tx:
        own = [memories.find(tx, one) for one in ids if one not in found.chat]
        records = present_all(tx, list(filter(None, own)))
    records += [group_chat.present(mind, *found.chat[one]) for one in ids if one in found.chat]
    return sorted(records, key=lambda record: ids.index(record["id"]))
