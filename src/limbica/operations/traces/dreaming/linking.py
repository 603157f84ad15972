"""Linking new memories to related ones, tagging them, and noticing duplicates and conflicts."""

from collections.abc import Sequence
from functools import cache

from limbica.domain import limits
from limbica.domain.fading import ANCHORING_LINKS
from limbica.domain.filters import Filters
from limbica.domain.records import SEARCHABLE_TYPES, Memory
from limbica.language import relations
from limbica.language.relations import Wording
from limbica.operations.memory.saving import DREAM_TAGS
from limbica.operations.memory.search import nearest_to_memories
from limbica.operations.traces.dreaming.run import DreamRun
from limbica.store import links, memories, project_roots
from limbica.store.database import Transaction
from limbica.store.links import Link

_LINKABLE = Filters((*SEARCHABLE_TYPES, "trace"), include_superseded=False)
_FACTS = ("moment", "insight", "decision")
_TAGGED = ("moment", "decision")


def link(run: DreamRun, seqs: Sequence[int]) -> None:
    nearest = nearest_to_memories(run.mind, seqs, _LINKABLE, ANCHORING_LINKS + 1)
    close = {
        seq: [(other, cosine) for other, cosine in others if cosine >= run.mind.bounds.same_subject]
        for seq, others in nearest.items()
    }
    wanted = {*close, *(other for others in close.values() for other, _ in others)}
    with run.writing() as tx:
        found = {memory.seq: memory for memory in memories.by_seq(tx, list(wanted))}
        linker = _Linker(run, tx, found, list(close))
        for seq, others in close.items():
            if seq in found and not found[seq].superseded_by:
                linker.place(found[seq], [(found[o], cosine) for o, cosine in others if o in found])
        links.add(tx, linker.new)


class _Linker:
    def __init__(
        self, run: DreamRun, tx: Transaction, found: dict[int, Memory], seqs: list[int]
    ) -> None:
        self._run = run
        self._tx = tx
        self._wording = cache(lambda seq: Wording(found[seq].headline))
        self._known = {
            (frozenset((seq, far.seq)), far.kind)
            for seq, neighbours in links.neighbours(tx, seqs).items()
            for far in neighbours
        }
        self._private = project_roots.private_projects(tx)
        self.new: list[Link] = []

    def place(self, memory: Memory, nearest: list[tuple[Memory, float]]) -> None:
        related = []
        # A link shows the other memory, and a tag is taken from it.
        nearest = [pair for pair in nearest if not self._crosses_private(memory, pair[0])]
        for other, cosine in nearest:
            if (frozenset((memory.seq, other.seq)), links.SOURCE) in self._known:
                continue
            first, second = self._wording(memory.seq), self._wording(other.seq)
            if relations.are_related(cosine, first, second, self._run.mind.bounds):
                related.append(other)
                self._run.counts["links_made"] += self._add(memory, other, links.RELATED)
        # One finding a memory is enough to send a reader to the others.
        any(self._compare(memory, other, cosine) for other, cosine in nearest)
        if memory.type in _TAGGED and DREAM_TAGS not in memory.fields:
            self._tag(memory, related)

    def _crosses_private(self, memory: Memory, other: Memory) -> bool:
        return self._private.get(memory.project or "") != self._private.get(other.project or "")

    def _compare(self, memory: Memory, other: Memory, cosine: float) -> bool:
        older, newer = sorted((memory, other), key=lambda one: (one.date, one.seq))
        if older.project and newer.project and older.project != newer.project:
            return False
        pair = (cosine, self._wording(older.seq), self._wording(newer.seq), self._run.mind.bounds)
        if older.type in _FACTS and newer.type in _FACTS and relations.may_conflict(*pair):
            kind, findings = links.CONFLICT, self._run.contradictions
        elif older.type == newer.type and relations.are_duplicates(*pair):
            kind, findings = links.DUPLICATE, self._run.duplicates
        else:
            return False
        if self._add(older, newer, kind):
            findings.append([older.id, newer.id])
        return True

    def _add(self, memory: Memory, other: Memory, kind: str) -> bool:
        key = (frozenset((memory.seq, other.seq)), kind)
        if key in self._known:
            return False
        self._known.add(key)
        self.new.append(Link(memory.seq, other.seq, kind))
        return True

    def _tag(self, memory: Memory, related: list[Memory]) -> None:
        known_tags = [tag for other in related for tag in other.tags]
        wordings = [self._wording(other.seq) for other in related]
        tag = relations.topic(self._wording(memory.seq), wordings, known_tags)
        labels = [label.casefold() for label in (*memory.tags, memory.project or "")]
        if tag and len(memory.tags) < limits.TAGS and tag.casefold() not in labels:
            fields = memory.fields | {DREAM_TAGS: [tag]}
            memories.update(self._tx, memory._replace(tags=(*memory.tags, tag), fields=fields))
            self._run.counts["tagged"] += 1
