"""The last stage: from scored passages to memories, each with its best lines."""

from typing import NamedTuple

import numpy as np

from limbica.retrieval.arrays import Floats
from limbica.retrieval.explanation import is_strong, reasons
from limbica.retrieval.index import View
from limbica.retrieval.passages import MAX_CHARS
from limbica.retrieval.probe import Probe
from limbica.retrieval.ranking import Ranking
from limbica.store import index_rows

GAP = " … "

_LINES = 8
_LINE_MARGIN = 4.0  # A further line must score within this of the memory's best,
_LEADING_LINES = 30  # and be among the best so many of the whole search.
_SAME_THING = 0.8  # The cosine from which two passages say nearly the same,
_SAME_SCORE = 3.0  # provided that the query scores them within this of each other.
_TELLING_SIGNALS = ("coverage", "literal", "verbatim", "date", "person", "first_person_named")


class Hit(NamedTuple):
    seq: int
    excerpt: str
    score: float
    distance: float | None
    strong: bool
    why: list[str]


def best_memories(view: View, probe: Probe, ranking: Ranking, limit: int) -> list[Hit]:
    table, slots = view.table, ranking.slots
    scores = ranking.scores.round(4)
    order = np.lexsort((-table.seq[slots], -table.date[slots], -scores))
    seqs = table.seq[slots].tolist()
    least = scores[order[:_LEADING_LINES][-1]]
    lines: dict[int, list[int]] = {}
    for row in order.tolist():
        rows = lines.setdefault(seqs[row], [])
        if not rows or (
            len(rows) < _LINES and scores[row] >= max(least, scores[rows[0]] - _LINE_MARGIN)
        ):
            rows.append(row)

    by_score = [rows[0] for rows in lines.values()]
    chosen = _newer_first(view, ranking, by_score, limit)
    keys = table.keys(slots)
    texts = index_rows.texts(view.tx, [keys[row] for best in chosen for row in lines[seqs[best]]])
    strong = is_strong(probe, ranking.signals, len(view.timeline.order))
    hits = []
    # A memory takes the score of its place, so that scores always fall down the list.
    for best, place, why in zip(chosen, by_score, reasons(ranking, chosen), strict=False):
        rows = lines[seqs[best]]
        distance = float(ranking.distances[best])
        hits.append(
            Hit(
                seqs[best],
                _excerpt({keys[row][1]: texts[keys[row]] for row in rows}),
                float(scores[place]),
                None if np.isnan(distance) else distance,
                bool(strong[rows].any()),
                why,
            )
        )
    return hits


def _newer_first(view: View, ranking: Ranking, rows: list[int], limit: int) -> list[int]:
    """The first rows in order, but each after any newer one that says nearly the same."""
    slots = ranking.slots[rows]
    vectors = view.table.vectors.of(slots)
    age = np.lexsort((view.table.seq[slots], view.table.date[slots])).argsort()
    # The newer one must meet the query's words, names and dates no worse: ERR-4417 is not news
    # of ERR-4471.
    telling: Floats = np.array([ranking.signals[name][rows] for name in _TELLING_SIGNALS])
    scores = ranking.scores[rows]
    waiting = np.ones(len(rows), np.bool_)
    chosen: list[int] = []
    while len(chosen) < min(limit, len(rows)):
        best = int(waiting.argmax())
        alike = waiting & (vectors @ vectors[best] >= _SAME_THING)
        alike &= scores >= scores[best] - _SAME_SCORE
        alike &= (telling >= telling[:, best, None] - 0.02).all(axis=0)
        alike[best] = True
        newest = int(np.where(alike, age, -1).argmax())
        waiting[newest] = False
        chosen.append(rows[newest])
    return chosen


def _excerpt(lines: dict[int, str]) -> str:
    """As many lines as fit, taken best first and shown in their order."""
    kept: dict[int, str] = {}
    room = MAX_CHARS + len(GAP)
    for position, text in lines.items():
        if len(text) + len(GAP) <= room and text not in kept.values():
            kept[position] = text
            room -= len(text) + len(GAP)
    return GAP.join(kept[position] for position in sorted(kept))
