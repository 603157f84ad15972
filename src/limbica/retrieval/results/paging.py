"""One page of a search's results, and the cursor to the next."""

import re
from typing import NamedTuple

from limbica.domain import limits
from limbica.domain.errors import InvalidInputError
from limbica.language.requests import asks_to_recall
from limbica.language.traits import Trait
from limbica.retrieval.arrays import Mask
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.ordering import Scored, in_order
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.ranking.stages import Ranking, rank_passages
from limbica.retrieval.results.grouping import Hit, best_memories, leading_memories

_QUOTED_PAIRS = 3  # Of words side by side. Fewer are no quotation.


class Position(NamedTuple):
    """A deep search orders its first results a little differently from a quick one. So the later
    pages come from the deep one, less what the first page showed."""

    first_page: int
    shown: int


def read_cursor(cursor: str | None) -> Position | None:
    if not cursor:
        return None
    if match := re.fullmatch(r"s([1-9]\d?)_([1-9]\d?)", cursor):
        return Position(int(match[1]), int(match[2]))
    raise InvalidInputError("cursor must be the next_cursor of an earlier page, unchanged.")


def search_page(
    view: View,
    prepared: PreparedQuery,
    allowed: Mask,
    threshold: float,
    limit: int,
    budget: int,
    position: Position | None,
) -> tuple[list[Hit], str | None]:
    def search(memories: int) -> list[Scored]:
        ranking = rank_passages(view, prepared, allowed, memories + 1, threshold)
        if ranking is None:
            return []
        quoted = _quoted(view, prepared, ranking)
        found = in_order(view, prepared, ranking, allowed, memories)
        first = [hit._replace(is_copy=False) for hit in found if hit.slot in quoted]
        return first + [hit for hit in found if hit.slot not in quoted]

    first_page, shown = position or (limit, 0)
    ordered = search(first_page)
    seqs = leading_memories(view, ordered)
    if position:
        ordered = search(limits.PAGE_ITEMS)
        seqs = list(dict.fromkeys(seqs[:first_page] + leading_memories(view, ordered)))
    seqs, end = seqs[: limits.PAGE_ITEMS], shown + limit
    hits = (
        best_memories(view, prepared, ordered, seqs[shown:end], budget) if seqs[shown:end] else []
    )
    return hits, f"s{first_page}_{end}" if len(seqs) > end else None


def _quoted(view: View, prepared: PreparedQuery, ranking: Ranking) -> set[int]:
    """The lines of sessions that hold the whole query, word for word. No later line comes first."""
    pairs = len(prepared.query.pairs)
    if pairs < _QUOTED_PAIRS:
        return set()
    is_whole = ranking.signals["phrase"] * (pairs + 1) > pairs - 0.5
    is_stated = ~view.table.has(Trait.ASKS, ranking.slots) | (
        not asks_to_recall(prepared.query.wording)
    )
    return set(
        ranking.slots[is_whole & is_stated & view.timeline.in_session(ranking.slots)].tolist()
    )
