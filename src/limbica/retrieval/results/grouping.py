"""The last stage: from ordered passages to memories, each with its best excerpts."""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from limbica.domain.records import Memory
from limbica.language.traits import Trait
from limbica.retrieval.index.entity_index import View
from limbica.retrieval.index.passages import MAX_CHARS
from limbica.retrieval.ranking.ordering import Scored
from limbica.retrieval.ranking.prepared_query import PreparedQuery
from limbica.retrieval.results.excerpts import GAP, Group, Line, groups_for, render, shortened
from limbica.store import memories

_SCORE_SCALE = 6  # Maps the weighted sums, about -5 to 30, onto 0 to 1.
_MARGIN = 7.0  # A further excerpt must score within this of the best of the whole search.
_GENEROUS = 2
_EXCERPT_CHARACTERS = 110  # Few are shorter, so no more hits than this allows are looked at.
_PER_MESSAGE = 2


class Hit(NamedTuple):
    memory: Memory
    text: str
    excerpts: list[Line]  # One for each message that is quoted, the best first.
    score: float
    distance: float | None
    strong: bool
    why: list[str]


class _Item:
    """A memory, and the excerpts that it has been given so far."""

    def __init__(self, memory: Memory, best: Scored) -> None:
        self.memory = memory
        self.best = best
        self.strong = best.strong
        self.groups: list[Group] = []
        whole = GAP.join(memory.indexed_texts())
        self.whole = whole if memory.type != "conversation" and len(whole) <= MAX_CHARS else None

    def unseen(self, group: Group) -> Group:
        """The lines that would be new. Nothing, if the hit itself would not be."""
        shown = [line for earlier in self.groups for line in earlier]
        texts, hit = {line.text for line in shown}, group[0]
        of_message = sum(line.message == hit.message != 0 for line in shown)
        if (
            hit.text in texts
            or hit.slot in {line.slot for line in shown}
            or of_message >= _PER_MESSAGE
        ):
            return []
        if self.memory.type != "conversation":
            return (
                group[:1]
                if sum(line.size for line in [*shown, hit]) <= MAX_CHARS + len(GAP)
                else []
            )
        return [line for line in group if line.text not in texts]

    def hit(self, score: float) -> Hit:
        lines = [line for group in self.groups for line in group]
        quoted: dict[int, Line] = {}
        for line in lines:
            quoted.setdefault(line.message, line)
        quoted.pop(0, None)
        text = self.whole or render(self.groups if self.memory.type == "conversation" else [lines])
        shown = round(1 / (1 + math.exp(1 - score / _SCORE_SCALE)), 4)
        best = self.best
        return Hit(
            self.memory,
            text,
            list(quoted.values()),
            shown,
            best.distance,
            self.strong,
            list(best.why),
        )


def _worth_showing(view: View, hits: list[Scored]) -> list[bool]:
    """Whether each is worth room. A person's weak line may be; an assistant says too much."""
    table, slots = view.table, np.array([hit.slot for hit in hits], np.intp)
    is_said = table.has(Trait.BY_USER, slots) & ~table.has(Trait.CODE, slots)
    is_said &= [not {"nearest", "context"}.issuperset(hit.why) for hit in hits]
    is_talk = (table.message[slots] > 0) | view.timeline.spoken(slots)
    may_matter = np.where(view.timeline.in_session(slots), is_said, is_talk).tolist()
    return [
        not hit.is_copy and (hit.strong or may) for hit, may in zip(hits, may_matter, strict=True)
    ]


def leading_memories(view: View, ordered: list[Scored]) -> list[int]:
    """The seq of each memory, in the order of its best passage."""
    return list(dict.fromkeys(view.table.seq[[hit.slot for hit in ordered]].tolist()))


def best_memories(
    view: View, prepared: PreparedQuery, ordered: list[Scored], seqs: Collection[int], budget: int
) -> list[Hit]:
    """The first `budget` characters of the texts go to the best passages, wherever they are."""
    found = {memory.seq: memory for memory in memories.by_seq(view.tx, list(seqs))}
    owners = view.table.seq[[hit.slot for hit in ordered]].tolist()
    items: dict[int, _Item] = {}
    wanted: list[tuple[_Item, Scored]] = []
    worthy: list[bool] = []  # Most stores of notes never need it.
    for row, (seq, hit) in enumerate(zip(owners, ordered, strict=True)):
        if seq in found and seq not in items:
            items[seq] = _Item(found[seq], hit)
            wanted.append((items[seq], hit))
        elif seq in found and not items[seq].whole and hit.score >= ordered[0].score - _MARGIN:
            worthy = worthy or _worth_showing(view, ordered)
            if worthy[row] and len(wanted) < budget // _EXCERPT_CHARACTERS:
                wanted.append((items[seq], hit))
    slots = [hit.slot for item, hit in wanted if not item.whole]
    groups = iter(groups_for(view, prepared, slots, _GENEROUS) if slots else ())
    room = budget
    for item, hit in wanted:
        if item.whole:
            room -= len(item.whole) + 1
            continue
        group = item.unseen(next(groups))
        size = sum(line.size for line in group)
        if hit is item.best and size > room:
            group = shortened(group)
        elif not group or size > room:
            continue
        item.groups.append(group)
        item.strong |= hit.strong
        room -= sum(line.size for line in group)
    # A memory takes the score of its place, so that scores always fall down the list.
    places = sorted((item.best.score for item in items.values()), reverse=True)
    return [item.hit(score) for item, score in zip(items.values(), places, strict=True)]
