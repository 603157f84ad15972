"""Changes to the order by score: the newer form of a fact goes first, and near-copies go last."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from limbica.domain.notes import are_both_true
from limbica.domain.times import MINUTE
from limbica.language.relations import Wording, may_conflict
from limbica.language.traits import NOT_PROSE, Trait
from limbica.language.updates import Claims, corrects
from limbica.retrieval.arrays import Floats, Ints, Mask, union
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.explanation import is_strong, reasons
from limbica.retrieval.ranking.later_updates import later_update_of
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.ranking.stages import Ranking
from limbica.store import index_rows, memories

_SAME_SCORE = 3.0  # Two that say the same are scored within this of each other.
_ANSWERING = 0.5  # A note with this share of the keywords needs less likeness.
_SAME_SIGNAL = 0.02
_QUOTED = 0.1  # At this distance, the query is the passage itself.
_COMPARED = 4
_ECHO_TERMS = 25
_UPDATES_READ = 5
_UPDATES_SCORED, _UPDATES_CHOSEN = 256, 48  # Past the first, sign bits choose so many to score.
_COPIES_SHOWN = 3
_POINTING = ("literal", "date")  # A query with these asks for the older one itself.
_TELLING_SIGNALS = ("coverage", "literal", "verbatim", "date", "person", "first_person_named")


class Scored(NamedTuple):
    slot: int
    score: float
    distance: float | None
    strong: bool
    why: tuple[str, ...]
    corrected_by: int | None = None  # The slot of a newer statement.
    followed_by: int | None = None  # The slot of a later turn that may have changed it.
    is_copy: bool = False  # Whether several that are much the same come before it.


def in_order(
    view: View, prepared: PreparedQuery, ranking: Ranking, allowed: Mask, limit: int
) -> list[Scored]:
    """`limit` says how many of the first places must be exact."""
    table, slots = view.table, ranking.slots
    strong = is_strong(view, prepared, ranking)
    scores = _with_notes_folded(view, ranking, strong).round(4)
    order = np.lexsort((-table.seq[slots], -table.date[slots], -scores))
    vectors = table.vectors.of(slots)
    cosines = vectors @ vectors.T
    rows, copies = _copies_last(view, ranking, cosines, order[np.isfinite(scores[order])], strong)
    rows = _newer_first(view, ranking, cosines, rows, limit, copies)
    distances = [None if math.isnan(far) else far for far in ranking.distances[rows].tolist()]
    columns = (slots[rows].tolist(), scores[rows].tolist(), distances, strong[rows].tolist())
    found = list(map(Scored, *columns, reasons(ranking, rows, view.bounds)))
    if copies:
        found = [hit._replace(is_copy=True) if hit.slot in copies else hit for hit in found]
    if prepared.query.periods or prepared.query.asks_why:  # These ask about the past itself.
        return found
    found = _updates_first(view, prepared, ranking, found, allowed)
    return _later_update_first(view, prepared, ranking, found, allowed)


def _with_notes_folded(view: View, ranking: Ranking, strong: Mask) -> Floats:
    """A learned note and its source are one result: the source, which has its context.

    It takes the better score of the two, and is marked `strong` if either is.
    """
    scores = ranking.scores.copy()
    for seq, source in _sources(view, ranking.slots, ranking.slots):
        own = view.table.seq[ranking.slots] == seq
        best = source[scores[source].argmax()]
        scores[best] = max(scores[best], scores[own].max())
        strong[best] |= strong[own].any()
        scores[own] = -np.inf
    return scores


def _sources(view: View, slots: Ints, among: Ints) -> Iterator[tuple[int, Ints]]:
    """Each learned note of these slots, by its seq, with the places of its message in `among`."""
    table = view.table
    learned = table.seq[slots[table.has(Trait.LEARNED, slots)]].tolist()
    for note in memories.by_seq(view.tx, learned) if learned else ():
        seq, n = note.fields.get("_source", (0, 0))
        places = np.flatnonzero((table.seq[among] == seq) & (table.message[among] == n))
        if len(places):
            yield note.seq, places


def _copies_last(
    view: View, ranking: Ranking, cosines: Floats, order: Ints, strong: Mask
) -> tuple[Ints, set[int]]:
    """After a few of one pattern, the rest go last, unless they have the query's words."""
    alike = cosines >= view.bounds.copy
    if (is_note := ~view.timeline.spoken(ranking.slots)).any():
        lengths = view.table.postings.lengths[ranking.slots]
        alike |= (lengths[:, None] == lengths) & is_note & (cosines >= view.bounds.same_pattern)
    if alike.sum(axis=1).max() < _COPIES_SHOWN:
        return order, set()
    is_copy = np.tril(alike[order][:, order], -1).sum(axis=1) >= _COPIES_SHOWN
    is_copy &= ranking.signals["literal"][order] == 0
    if not is_copy.any():
        return order, set()
    places = np.arange(len(order), dtype=np.float64)
    last_strong = places[strong[order] & ~is_copy].max(initial=-1)
    answers = strong[order] & (ranking.signals["coverage"][order] > 0)
    moved = np.where(answers, np.maximum(places, last_strong + 0.5), len(order))
    rows = order[np.argsort(np.where(is_copy, moved, places), kind="stable")]
    return rows, set(ranking.slots[order[is_copy]].tolist())


def _newer_first(
    view: View, ranking: Ranking, cosines: Floats, rows: Ints, limit: int, copies: set[int]
) -> Ints:
    """The rows in order, but each of the first after any newer one that says nearly the same."""
    alike = _say_the_same(view, ranking, cosines, rows[:limit])[:, rows]
    if not alike.any():
        return rows
    slots = ranking.slots[rows]
    age = _ages(view, slots)
    chosen: dict[int, None] = {}
    for row, others in enumerate(alike):
        newer = [other for other in others.nonzero()[0].tolist() if age[other] > age[row]]
        newer.sort(key=age.__getitem__, reverse=True)
        newer[1:] = [other for other in newer[1:] if slots[other] not in copies]
        chosen |= dict.fromkeys([*newer, row])
    return rows[list(chosen | dict.fromkeys(range(len(rows))))]


def _say_the_same(view: View, ranking: Ranking, cosines: Floats, firsts: Ints) -> Mask:
    """For each of these rows, the rows that could be a newer form of it."""
    table, slots, signals = view.table, ranking.slots, ranking.signals
    cosines, lags = cosines[firsts], ranking.scores[firsts, None] - ranking.scores
    spoken = view.timeline.spoken(slots)
    alike = (cosines >= np.where(spoken, view.bounds.same_line, view.bounds.same_note)) & (
        lags <= _SAME_SCORE
    )
    if (answers := ~spoken & (signals["coverage"] >= _ANSWERING)).any():
        alike |= (cosines >= view.bounds.same_answer) & (lags <= _SAME_SCORE / 2) & answers
    # Between short lines of the user's that both answer, a word of change makes up for likeness.
    if (remarks := table.has(Trait.BY_USER, slots)).any():
        remarks &= (table.postings.lengths[slots] <= _ECHO_TERMS) & (signals["coverage"] > 0)
        announces = remarks & table.has(Trait.CHANGE, slots) & ~table.has(Trait.ASKS, slots)
        near = (cosines >= view.bounds.changed) & (lags <= _SAME_SCORE / 2)
        alike |= remarks[firsts, None] & announces & near
    alike[np.arange(len(firsts)), firsts] = False
    if alike.any():
        # The newer one must meet the query's words, names and dates no worse: ERR-4417 is not
        # news of ERR-4471.
        quoted = ranking.distances < _QUOTED
        telling = np.array([quoted, *(signals[name] for name in _TELLING_SIGNALS)])
        alike &= (telling[:, None] >= telling[:, firsts, None] - _SAME_SIGNAL).all(axis=0)
        by_assistant = table.has(Trait.BY_ASSISTANT, slots)
        alike &= by_assistant[firsts, None] == by_assistant  # An echo is no news.
    return np.asarray(alike)


def _ages(view: View, slots: Ints) -> list[tuple[int, int, int]]:
    columns = (view.table.date, view.table.seq, view.table.message)
    return list(zip(*(column[slots].tolist() for column in columns), strict=True))


def _updates_first(
    view: View, prepared: PreparedQuery, ranking: Ranking, found: list[Scored], allowed: Mask
) -> list[Scored]:
    """Put before each leading statement the newest one that seems to correct it.

    A correction often fits the query's words less well: "lives in Berlin", "moved to Madrid".
    """
    table, signals = view.table, ranking.signals
    firsts = np.array([hit.slot for hit in found[:_COMPARED]], np.intp)
    leading = firsts[_are_statements(view, firsts)].tolist()
    if not leading:
        return found
    rows = {slot: row for row, slot in enumerate(ranking.slots.tolist())}

    def pointed_at(older: int, newer: int) -> bool:
        own = rows[older]
        return ranking.distances[own] < _QUOTED or any(
            (signals[name][rows[newer]] if newer in rows else 0) < signals[name][own] - _SAME_SIGNAL
            for name in _POINTING
        )

    # An assistant repeats what it is told, so its line is as outdated as the one that it answers.
    echoes = {slot: _request_of(view, slot) for slot in leading}
    pairs = [
        (statement, newer)
        for older in leading
        for statement in {older, echoes[older]}
        for newer in possible_updates(view, statement, allowed, leading)
        if not pointed_at(older, newer)
    ]
    asked = {slot for slot in leading if signals["coverage"][rows[slot]] > 0}
    news = newest_updates(view, pairs, asked)
    news |= {slot: news[request] for slot, request in echoes.items() if request in news}
    if not news:
        return found
    by_slot = {hit.slot: hit for hit in found}
    shown = np.array(list(by_slot), np.intp)
    sources = dict(_sources(view, np.array(list(news.values()), np.intp), shown))
    for older, newer in news.items():
        if (places := sources.get(table.seq[newer])) is not None:
            news[older] = int(shown[places[0]])
    chosen: dict[int, Scored] = {}
    for hit in found:
        if (slot := news.get(hit.slot)) is not None:
            chosen.setdefault(slot, _in_place_of(view, prepared, hit, slot, by_slot.get(slot)))
        chosen.setdefault(hit.slot, hit if slot is None else hit._replace(corrected_by=slot))
    return list(chosen.values())


def _later_update_first(
    view: View, prepared: PreparedQuery, ranking: Ranking, found: list[Scored], allowed: Mask
) -> list[Scored]:
    """Put before the first result a later turn that seems to change it."""
    older = statement_of(view, prepared, found)
    slot = None if older is None else later_update_of(view, prepared, ranking, older, allowed)
    if slot is None:
        return found
    first = found[0]
    own = next((hit for hit in found if hit.slot == slot), None)
    update = _in_place_of(view, prepared, first, slot, own)
    rest = [hit for hit in found[1:] if hit is not own]
    return [update, first._replace(followed_by=slot), *rest]


def statement_of(view: View, prepared: PreparedQuery, found: list[Scored]) -> int | None:
    """The line behind the first result, unless the query points at that very line."""
    if (
        not (found and prepared.by_meaning and prepared.model_can_read)
        or prepared.query.asks_assistant
    ):
        return None
    first = found[0]
    if not view.timeline.in_session(np.array([first.slot]))[0]:
        return None
    if "exact" in first.why or (first.distance or 0) < _QUOTED:
        return None
    return _request_of(view, first.slot)


def _in_place_of(
    view: View, prepared: PreparedQuery, hit: Scored, slot: int, own: Scored | None
) -> Scored:
    """A newer passage, with the standing of the hit that it updates. `own` is its own hit."""
    cosine = float(view.table.vectors.cosines(np.array([slot]), prepared.vector)[0])
    distance = hit.distance and round(max(2 - 2 * cosine, 0) ** 0.5, 4)
    update = own or Scored(slot, hit.score, distance, False, ("update",))
    return update._replace(score=hit.score, strong=update.strong or hit.strong)


def _request_of(view: View, slot: int) -> int:
    """For a short line of an assistant's, the user's line before it; for any other, itself."""
    table = view.table
    if (
        table.has(Trait.BY_ASSISTANT, np.array([slot]))[0]
        and table.postings.lengths[slot] <= _ECHO_TERMS
    ):
        return view.timeline.slots_of_turn(slot, 0, 1)[0]
    return slot


def _are_statements(view: View, slots: Ints) -> Mask:
    is_prose = ~view.table.has(NOT_PROSE, slots)
    return np.where(view.timeline.in_session(slots), is_prose, ~view.timeline.spoken(slots))


def possible_updates(view: View, older: int, allowed: Mask, rivals: list[int]) -> list[int]:
    """The newer passages, oldest first, that are worth reading to see if they correct this one."""
    table, changes = view.table, view.timeline.changes
    project, since = table.project[older], table.date[older] - MINUTE

    def may_follow(projects: Ints, dates: Ints) -> Mask:
        return np.asarray(
            ((projects == project) | (projects == 0) | (project == 0)) & (dates > since)
        )

    among = allowed.take(changes.slots) & may_follow(changes.project, changes.date)
    slots: Ints = np.array(rivals, np.intp)
    slots = slots[may_follow(table.project[slots], table.date[slots])]
    slots = slots[~table.has(Trait.BY_ASSISTANT, slots)]
    slots = union(changes.most_like(older, among, _UPDATES_SCORED, _UPDATES_CHOSEN), slots)
    cosines = table.vectors.cosines(slots, table.vectors.of(np.array([older]))[0])
    slots = slots[
        [
            row
            for row in np.argsort(-cosines)[: _UPDATES_READ + 1]
            if cosines[row] >= view.bounds.may_update
        ]
    ]
    [own], ages = _ages(view, np.array([older])), _ages(view, slots)
    return [slot for age, slot in sorted(zip(ages, slots.tolist(), strict=True)) if age > own]


def newest_updates(view: View, pairs: list[tuple[int, int]], asked: set[int]) -> dict[int, int]:
    """For each older passage of these pairs, the last newer one that corrects it.

    Between notes that hold words of the query (`asked`), a looser likeness will do.
    """
    if not pairs:
        return {}
    table = view.table
    slots = np.array(list({slot for pair in pairs for slot in pair}))
    keys = dict(zip(slots.tolist(), table.keys(slots), strict=True))
    texts = index_rows.texts(view.tx, list(keys.values()))
    statements = {slot: Claims(texts[key]) for slot, key in keys.items()}

    def notes_conflict(*both: int) -> bool:
        if view.timeline.spoken(np.array(both)).any():
            return False
        first, second = table.vectors.of(np.array(both))
        older, newer = (Wording(texts[keys[one]]) for one in both)
        return may_conflict(float(first @ second), older, newer, view.bounds)

    news = {}
    for older, newer in pairs:
        if corrects(statements[older], statements[newer]) or (
            newer in asked and notes_conflict(older, newer)
        ):
            news[older] = newer
    seqs = {slot: int(table.seq[slot]) for pair in news.items() for slot in pair}
    found = {one.seq: one for one in memories.by_seq(view.tx, list(seqs.values()))} if news else {}
    return {
        older: newer
        for older, newer in news.items()
        if not are_both_true(found[seqs[older]], found[seqs[newer]])
    }
