"""Plain similarity, for callers that weigh it in their own way."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from limbica.models.unit_vectors import unit
from limbica.retrieval.arrays import Floats, Ints, Mask, union
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.first_cut import FirstCut, is_worth_cutting, leaders
from limbica.retrieval.ranking.prepared_query import PreparedQuery

_EXACT_PASSAGES = 4_000  # Past this many, sign bits choose which passages get an exact cosine.
_RESCORED = 300
_BLOCK_PASSAGES = 4_000  # As floats, all of a large store's vectors would double its memory.


class Near(NamedTuple):
    """A memory and how like a text it is. Each measure is that of its best passage."""

    seq: int
    cosine: float  # 0 while the memory has no vector.
    keywords: float  # The share of the text's keywords that it holds, weighted by rarity.


def near_text(view: View, prepared: PreparedQuery, allowed: Mask, limit: int) -> list[Near]:
    """The memories nearest by cosine and those best by keywords, so many of each, nearest first."""
    table = view.table
    if is_worth_cutting(table, allowed):
        cut = FirstCut(table)
        holders = [keyword.holders for keyword in prepared.keywords]
        cut.add_keywords(holders, prepared.weights, sparingly=False, by_bm25=False)
        worded = cut.best(allowed, max(_RESCORED, limit), limit)
    else:
        worded = np.flatnonzero(allowed)
    coverage = prepared.coverage(worded)
    slots = union(
        leaders(*_cosines(view, prepared.vector, allowed, limit), table.seq, limit, limit),
        leaders(worded[coverage > 0], coverage[coverage > 0], table.seq, limit, limit),
    )
    if not len(slots):
        return []
    measures = [table.vectors.cosines(slots, prepared.vector), prepared.coverage(slots)]
    seqs, owners = np.unique(table.seq[slots], return_inverse=True)
    best = np.full((len(seqs), len(measures)), -1.0)
    np.maximum.at(best, owners, np.transpose(measures))
    found = map(Near, seqs.tolist(), *best.T.tolist())
    return sorted(found, key=lambda near: -near.cosine)


def near_memories(
    view: View, seqs: Sequence[int], allowed: Mask, limit: int
) -> dict[int, list[tuple[int, float]]]:
    """For each memory that has a vector, the seq and cosine of the nearest others."""
    table = view.table
    found = {}
    for seq, vector in memory_vectors(view, seqs).items():
        others = allowed.copy()
        others[table.slots_of([seq])] = False
        slots, cosines = _cosines(view, vector, others, limit)
        order = np.argsort(-cosines)
        owners = table.seq[slots[order]]
        firsts = np.sort(np.unique(owners, return_index=True)[1])[:limit]
        found[seq] = list(
            zip(owners[firsts].tolist(), cosines[order[firsts]].tolist(), strict=True)
        )
    return found


def memory_vectors(view: View, seqs: Sequence[int]) -> dict[int, Floats]:
    """The unit mean of each memory's passages. A memory with no vector is left out."""
    table = view.table
    slots = table.slots_of(seqs)
    slots = slots[table.vectors.present[slots]]
    slots = slots[np.argsort(table.seq[slots], kind="stable")]
    sums: dict[int, Floats] = {}
    for first in range(0, len(slots), _BLOCK_PASSAGES):
        block = slots[first : first + _BLOCK_PASSAGES]
        starts = np.flatnonzero(np.diff(table.seq[block], prepend=-1))
        totals = np.add.reduceat(table.vectors.of(block), starts)
        for seq, total in zip(table.seq[block[starts]].tolist(), totals, strict=True):
            sums[seq] = sums[seq] + total if seq in sums else total
    return dict(zip(sums, unit(np.array(list(sums.values()))), strict=True)) if sums else {}


def _cosines(view: View, vector: Floats, allowed: Mask, memories: int) -> tuple[Ints, Floats]:
    vectors = view.table.vectors
    allowed = allowed & vectors.present
    if np.count_nonzero(allowed) > _EXACT_PASSAGES:
        slots = FirstCut(view.table).nearest(
            vector, allowed, max(_RESCORED, 10 * memories), memories
        )
    else:
        slots = np.flatnonzero(allowed)
    return slots, vectors.cosines(slots, vector)
