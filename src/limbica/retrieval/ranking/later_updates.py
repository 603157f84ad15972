"""Find the later turn of a session that changes a fact, though it may share few words with it.

"The deposit is 20%" is ended by "they want 35% up front from now on". No one sign shows that, so
several are weighed, by `python -m training.later_updates`. The result is a guess, so it changes
the order and hides nothing.
"""

from collections.abc import Iterator

import numpy as np

from limbica.bounds import Bounds
from limbica.language import asked_values
from limbica.language.traits import NOT_PROSE, Trait
from limbica.language.updates import Claims
from limbica.lazy import cached_property
from limbica.models.unit_vectors import unit
from limbica.retrieval.arrays import Floats, Ints, Mask, union
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.ranking.signals import Signals
from limbica.retrieval.ranking.stages import Ranking, weigh
from limbica.store import index_rows

_LONG_REMARK = 60  # In terms.
_SCORED = 200  # Past this many, sign bits choose which get an exact cosine.
_READ = 4
_REPLY_LINES = 2


class _Statement:
    """A line of the user's, and the opening of the reply, which often names the subject."""

    def __init__(self, view: View, slot: int) -> None:
        self.view, self.slot = view, slot
        after = np.array(view.timeline.slots_of_turn(slot, 0, 8), np.intp)
        is_reply = view.table.has(Trait.BY_ASSISTANT, after) & ~view.table.has(NOT_PROSE, after)
        self.slots = np.array([slot, *after[is_reply][:_REPLY_LINES]], np.intp)

    @cached_property
    def vectors(self) -> Floats:
        return self.view.table.vectors.of(self.slots)

    @cached_property
    def claims(self) -> list[Claims]:
        keys = self.view.table.keys(self.slots)
        texts = index_rows.texts(self.view.tx, keys)
        return [Claims(texts[key]) for key in keys]

    @cached_property
    def subject(self) -> set[int]:
        return {term for line in self.claims for term in line.whole.subject}

    @cached_property
    def values(self) -> dict[str, set[str]]:
        said = self.claims[0]
        found = asked_values.names_and_addresses(said.text)
        for kind, values in said.whole.values.items():
            found.setdefault(kind.split()[0], set()).update(values)
        return {kind: values for kind, values in found.items() if values}

    def has(self, trait: Trait, lines: slice = slice(1)) -> bool:
        return bool(self.view.table.has(trait, self.slots[lines]).any())


def later_update_of(
    view: View, prepared: PreparedQuery, ranking: Ranking, older: int, allowed: Mask
) -> int | None:
    """The user's later line that most likely changes what the query finds in this one."""
    slots, signals = update_signals(view, prepared, ranking, older, allowed)
    if not len(slots):
        return None
    odds = weigh(signals, view.fit.weights["later_updates"])
    return int(slots[odds.argmax()]) if odds.max() > 0 else None


def update_signals(
    view: View, prepared: PreparedQuery, ranking: Ranking, older: int, allowed: Mask
) -> tuple[Ints, Signals]:
    """The lines that are worth reading, and the signs for each."""
    old = _Statement(view, older)
    may_change = bool(_is_remark(view, older)[0]) and not old.has(Trait.ERROR)
    may_change = may_change and asked_values.asks_for_a_value(prepared.query.wording)
    slots = _candidates(view, prepared, ranking, old, allowed) if may_change else []
    signs = {slot: dict(_signs(prepared, old, _Statement(view, slot))) for slot in slots}
    rows = {slot: row for slot, row in signs.items() if _is_related(row, view.bounds)}
    names = next(iter(rows.values()), {})
    signals = {name: np.array([row[name] for row in rows.values()], np.float32) for name in names}
    return np.array(list(rows), np.intp), signals


def _is_related(signs: dict[str, float], bounds: Bounds) -> bool:
    """No word of change makes up for a line being about something else."""
    likeness = max(signs["cosine"], signs["cosine_to_query"])
    has_word = signs["coverage"] or signs["shared_word"]
    return likeness >= (bounds.later_turn_with_a_word if has_word else bounds.later_turn)


def _is_remark(view: View, slots: Ints | int) -> Mask:
    slots = np.atleast_1d(slots)
    return np.asarray(view.timeline.is_remark(slots) & view.table.vectors.present[slots])


def _candidates(
    view: View, prepared: PreparedQuery, ranking: Ranking, old: _Statement, allowed: Mask
) -> list[int]:
    table, timeline = view.table, view.timeline
    lineup, changed = timeline.changed_turns, timeline.changed_turns.slots
    project, date = table.project[old.slot], table.date[old.slot]
    may_follow = allowed.take(changed) & (lineup.project == project) & (lineup.date > date)
    slots = union(lineup.most_like(old.slot, may_follow, _SCORED, _SCORED), ranking.slots)
    slots = slots[allowed[slots] & (table.project[slots] == project) & (table.date[slots] > date)]
    slots = slots[_is_remark(view, slots) & (timeline.turn(slots) != timeline.turn(old.slots[:1]))]
    likeness = table.vectors.cosines(slots, unit(old.vectors.sum(axis=0)) + prepared.vector)
    likeness += 0.2 * (changed.searchsorted(slots, "right") > changed.searchsorted(slots))
    return list(slots[np.argsort(-likeness)[:_READ]].tolist())


def _signs(
    prepared: PreparedQuery, old: _Statement, new: _Statement
) -> Iterator[tuple[str, float]]:
    yield "bias", 1
    yield "cosine", old.vectors[0] @ new.vectors[0]
    yield "cosine_to_query", (new.vectors @ prepared.vector).max()
    yield "older_to_query", (old.vectors @ prepared.vector).max()
    yield "coverage", sum(one.weight for one in prepared.keywords if one.term in new.subject)
    yield "shared_word", max(map(prepared.rarity, old.subject & new.subject), default=0)

    yield "change", new.has(Trait.CHANGE)
    yield "change_in_reply", new.has(Trait.CHANGE, slice(1, None))
    yield "older_is_change", old.has(Trait.CHANGE)
    yield "asks", new.has(Trait.ENDS_ASKING)
    yield "complains", new.has(Trait.PUSHBACK | Trait.ERROR)
    yield "older_asks", old.has(Trait.ASKS)
    yield "length", new.view.table.postings.lengths[new.slot] / _LONG_REMARK

    fresh = {kind for kind, values in new.values.items() if values - old.values.get(kind, set())}
    asked = asked_values.kinds_asked(prepared.query.wording)
    yield "other_value", bool(fresh & old.values.keys())
    yield "asked_value", bool(fresh & asked)
