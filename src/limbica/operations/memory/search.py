"""Search, and the plain similarity that recall, wisdom and dreams build on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated, cast, get_args

from limbica.domain import pacing
from limbica.domain.choices import SearchableType, SearchMode
from limbica.domain.errors import UnavailableError
from limbica.domain.filters import Filters
from limbica.domain.records import FOUND_TYPES
from limbica.domain.times import to_datetime, to_iso
from limbica.operations.core.arguments import (
    Flag,
    Limit,
    OptionalId,
    OptionalName,
    Query,
    Tags,
    Time,
)
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import ChoiceRule, ListRule, NumberRule
from limbica.operations.memory.embedding import work_off
from limbica.operations.memory.index_keeping import index_view
from limbica.operations.memory.lists import read_filters
from limbica.store import embedding_queue

# `retrieval` loads numpy, so each function imports what it needs of it.
if TYPE_CHECKING:
    from limbica.models.embedder import QueryEmbedding
    from limbica.retrieval.arrays import Floats
    from limbica.retrieval.index.entity_index import View
    from limbica.retrieval.ranking.nearest import Near
    from limbica.retrieval.ranking.prepared_query import PreparedQuery
    from limbica.retrieval.results.grouping import Hit
    from limbica.types import SearchItem, SearchResult

_SCANNED_PER_TURN, _MEMORIES_PER_TURN = 1_000_000, 16  # A scan of so many passages takes 10 ms.
_SHORT_BACKLOG, _SHORT_WAIT_SECONDS = 64, 0.5  # In passages.

Types = Annotated[
    Sequence[SearchableType] | SearchableType | None, ListRule(ChoiceRule(FOUND_TYPES))
]
Threshold = Annotated[float, NumberRule(0, 100), "Greatest distance, 0 to 2; lower is stricter"]
Mode = Annotated[SearchMode, ChoiceRule(get_args(SearchMode))]


@operation("read", "core", uses_model=True)
def search_memories(
    mind: Mind,
    query: Query,
    limit: Limit = 10,
    threshold: Threshold = 1.5,
    types: Types = None,
    project: OptionalName = None,
    tags: Tags = None,
    since: Time = None,
    until: Time = None,
    mode: Mode = "hybrid",
    include_superseded: Flag = False,
    max_chars: Annotated[int, NumberRule(1, 100_000, whole=True)] = 4_000,
    cursor: OptionalId = None,
) -> "SearchResult":
    """Before answering about anything from the past, search memory by meaning and keywords.

    Ask in plain words, with any names and dates. A `weak` match is probably not about the query.
    """
    from limbica.language.requests import asks_for_an_outcome
    from limbica.operations.search_answers import answers_for, with_answers
    from limbica.retrieval.results.paging import read_cursor, search_page

    filters = read_filters(mind, types or FOUND_TYPES, since, until, project, tags)
    filters = filters._replace(include_superseded=include_superseded)
    position = read_cursor(cursor)
    try:
        embedding = None if mode == "keyword" else mind.embed_query(query)
    except UnavailableError as error:
        raise type(error)(f'{error} Meanwhile, search with mode="keyword".') from error
    # Whatever is queued moves the counter, so between writes the queue needs no look.
    cache, change = mind.cache, (mind.embedder.name, mind.entity and mind.entity.changes)
    worked = embedding is not None and (cache.all_embedded_at == change or _work_off(mind))
    with index_view(mind) as view:
        hits: list[Hit] = []
        following = None
        if len(view.timeline.order):
            prepared = _prepare(mind, view, query, embedding, by_keyword=mode != "semantic")
            allowed = view.passing(filters)
            is_asked = position is None and asks_for_an_outcome(query)
            answers = answers_for(view, prepared, allowed, max_chars) if is_asked else []
            room = max_chars - sum(len(one.text) + 1 for one in answers)
            hits, following = search_page(view, prepared, allowed, threshold, limit, room, position)
            hits = with_answers(hits, answers)
        pending = embedding_queue.pending(view.tx)
    cache.all_embedded_at = change if worked and not pending and cache.has_no_stale else None
    return {"items": list(map(_item, hits)), "pending": pending, "next_cursor": following}


@contextmanager
def searching(mind: Mind, text: str) -> Iterator[tuple["View", "PreparedQuery | None"]]:
    """The index, and a text set against it, for a caller that cannot wait for a long backlog."""
    embedding = mind.embed_query(text)
    with mind.reading() as tx:
        waiting = embedding_queue.passages_left(tx, _SHORT_BACKLOG)
    if 0 < waiting < _SHORT_BACKLOG:
        with suppress(UnavailableError):
            work_off(mind, _SHORT_WAIT_SECONDS)
    with index_view(mind) as view:
        yield view, _prepare(mind, view, text, embedding) if len(view.timeline.order) else None


def nearest_to_text(mind: Mind, text: str, filters: Filters, limit: int) -> list["Near"]:
    """The memories most like a text, by cosine and by keywords. Waits briefly for the backlog."""
    from limbica.retrieval.ranking.nearest import near_text

    embedding = mind.embed_query(text)
    _work_off(mind)
    with index_view(mind) as view:
        if not len(view.timeline.order):
            return []
        return near_text(view, _prepare(mind, view, text, embedding), view.passing(filters), limit)


def holding_terms(mind: Mind, terms: Sequence[int], filters: Filters) -> list[int]:
    """The seq of every memory with a passage that has all these keywords, the latest first."""
    from limbica.retrieval.index.lookup import holding_all

    with index_view(mind) as view:
        if not (terms and len(view.timeline.order)):
            return []
        slots = holding_all(view.table, terms, view.passing(filters))
        return sorted(set(view.table.seq[slots].tolist()), reverse=True)


def nearest_to_memories(
    mind: Mind, seqs: Sequence[int], filters: Filters, limit: int
) -> dict[int, list[tuple[int, float]]]:
    """For each of these memories that has a vector, the seq and cosine of the nearest others."""
    from limbica.retrieval.ranking.nearest import near_memories

    found: dict[int, list[tuple[int, float]]] = {}
    while seqs:  # In short turns, as others wait for the index meanwhile.
        with index_view(mind) as view:
            count = min(_SCANNED_PER_TURN // (len(view.table) + 1) + 1, _MEMORIES_PER_TURN)
            found |= near_memories(view, seqs[:count], view.passing(filters), limit)
        seqs = seqs[count:]
        pacing.give_way()
    return found


def stored_vectors(mind: Mind, seqs: Sequence[int]) -> dict[int, "Floats"]:
    """The unit vector of each of these memories that has one from the present model."""
    from limbica.retrieval.ranking.nearest import memory_vectors

    with index_view(mind) as view:
        return memory_vectors(view, seqs)


def _work_off(mind: Mind) -> bool:
    """Whether the model could be had. What cannot be embedded now shows in `pending`."""
    try:
        work_off(mind)
    except UnavailableError:
        return False
    return True


def _prepare(
    mind: Mind, view: "View", text: str, embedding: "QueryEmbedding | None", by_keyword: bool = True
) -> "PreparedQuery":
    from limbica.language.query import parse_query
    from limbica.retrieval.ranking.prepared_query import PreparedQuery

    query = parse_query(text, to_datetime(mind.now, mind.zone).date())
    return PreparedQuery(view, query, embedding, mind.zone, by_keyword=by_keyword)


def _item(hit: "Hit") -> "SearchItem":
    memory = hit.memory
    item: dict[str, object] = {
        "id": memory.id,
        "type": memory.type,
        "text": hit.text,
        "date": to_iso(hit.excerpts[0].date if hit.excerpts else memory.date),
        "project": memory.project,
        "score": hit.score,
        "distance": hit.distance,
        "match": "strong" if hit.strong else "weak",
        "why": hit.why,
    }
    if memory.type == "conversation":
        item["excerpts"] = [
            {"message": line.message, "speaker": line.speaker, "date": to_iso(line.date)}
            for line in hit.excerpts
        ]
    extras = {
        "title": memory.fields.get("title"),
        "person": memory.person,
        "superseded_by": memory.superseded_by,
    }
    return cast("SearchItem", item | {name: value for name, value in extras.items() if value})
