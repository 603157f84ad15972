"""Choosing the wisdom that fits a situation."""

from typing import TYPE_CHECKING, cast

from limbica.domain.filters import Filters
from limbica.domain.records import Memory
from limbica.language import boundaries
from limbica.operations.core.arguments import Limit, Query
from limbica.operations.core.audience import audience_if_any
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.memory.saving import present_all
from limbica.operations.memory.search import nearest_to_text
from limbica.store import memories

if TYPE_CHECKING:
    from limbica.types import Items, RelevantWisdom

_CANDIDATES = 15
_CLAUSES = 6
_OUT_OF_BOUNDS = 0.4  # What is left of the score when an exception fits the situation best.


@operation("read", uses_model=True)
def get_relevant_wisdom(mind: Mind, situation: Query, limit: Limit = 5) -> "Items[RelevantWisdom]":
    """Before a hard or risky step, get the wisdom that fits the situation."""
    told = audience_if_any(mind, briefing=True)
    current = Filters(("wisdom",), include_superseded=False, audience=told)
    near = nearest_to_text(mind, situation, current, max(limit, _CANDIDATES))
    with mind.reading() as tx:
        found = memories.by_seq(tx, [one.seq for one in near])
        records = cast("list[RelevantWisdom]", present_all(tx, found))
    meanings = {one.seq: 0.8 * one.cosine + 0.2 * one.keywords for one in near}
    excluded = _out_of_bounds(mind, situation, found)
    for wisdom, record in zip(found, records, strict=True):
        score = meanings[wisdom.seq] * (0.5 + 0.5 * record["confidence"])
        record["match"] = "strong" if meanings[wisdom.seq] >= mind.bounds.wisdom_strong else "weak"
        record["applies"] = wisdom.seq not in excluded
        record["score"] = round(score * (1 if record["applies"] else _OUT_OF_BOUNDS), 4)
    relevant = [
        r
        for w, r in zip(found, records, strict=True)
        if meanings[w.seq] >= mind.bounds.wisdom_least
    ]
    return {"items": sorted(relevant, key=lambda record: -record["score"])[:limit]}


def _out_of_bounds(mind: Mind, situation: str, found: list[Memory]) -> set[int]:
    """The wisdom with an exception that is more like the situation than anything else it says."""
    import numpy as np

    bounded = {
        wisdom.seq: (wisdom.headline, clauses)
        for wisdom in found
        if any(map(boundaries.excludes, clauses := _clauses(wisdom)))
    }
    if not bounded:
        return set()
    texts = list({text for summary, clauses in bounded.values() for text in (summary, *clauses)})
    embeddings = mind.embedder.embed([text[:600] for text in (situation, *texts)])
    asked, *vectors = (np.frombuffer(one.vector, "<f2").astype(np.float32) for one in embeddings)
    likeness = {text: float(asked @ vector) for text, vector in zip(texts, vectors, strict=True)}
    return {
        seq
        for seq, (summary, clauses) in bounded.items()
        if (nearest := max(summary, *clauses, key=likeness.__getitem__)) != summary
        and boundaries.excludes(nearest)
    }


def _clauses(wisdom: Memory) -> list[str]:
    return boundaries.conditions(wisdom.fields["context_boundaries"] or "")[:_CLAUSES]
