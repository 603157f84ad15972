"""What the index knows of each passage: one array per attribute, one slot per passage."""

import json
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from limbica.domain.filters import Filters
from limbica.domain.projects import Audience
from limbica.domain.records import KINDS
from limbica.language.terms import name_term
from limbica.language.traits import Trait
from limbica.retrieval.arrays import (
    Floats,
    Growing,
    Ints,
    Mask,
    NamedArrays,
    is_among,
    lengths_of,
    spans,
)
from limbica.retrieval.index.index_file import SavedArrays, read_all
from limbica.retrieval.index.passages import HEADER_NUMBERS
from limbica.retrieval.index.postings import Postings
from limbica.retrieval.index.vectors import Vectors
from limbica.store.index_rows import MemoryRow, PassageKey, PassageRow

TYPE_CODES = {name: code for code, name in enumerate(KINDS)}
LARGE = 2**15  # Up to so many passages, an array of floats for all of them is the fastest way.

_COLUMNS: dict[str, type[np.generic]] = {
    "alive": np.bool_,
    "seq": np.int64,
    "position": np.int32,
    "type": np.int8,
    "message": np.int32,
    "date": np.int64,
    "opened": np.int64,
    "wants_vector": np.bool_,
    "project": np.int32,
    "superseded": np.bool_,
    "person": np.uint32,
    "speaker": np.uint32,
    "traits": np.uint32,
}


class PassageTable:
    """Slots are only added. A memory that changes leaves its old slots dead and takes new ones.

    A stretch is a row of slots of one memory, which live and die together.
    """

    alive: Mask
    seq: Ints
    position: Ints
    type: Ints
    message: Ints  # 0 for a passage of the memory's fields.
    date: Ints  # Its message's, or else its memory's.
    opened: Ints  # Its memory's date.
    wants_vector: Mask
    project: Ints
    superseded: Mask
    person: Ints  # The term of the memory's `person`, or 0.
    speaker: Ints  # The term of the passage's leading "Name:", or 0.
    traits: Ints

    def __init__(self) -> None:
        self.postings = Postings()
        self.vectors = Vectors()
        self._projects: dict[str | None, int] = {None: 0}
        self._columns = {name: Growing(dtype) for name, dtype in _COLUMNS.items()}
        self._heads = Growing(np.intp)  # The first slot of each stretch.
        self._expose()

    def __len__(self) -> int:
        return len(self.seq)

    @property
    def is_large(self) -> bool:
        return len(self) > LARGE

    @classmethod
    def joined(cls, parts: Sequence[SavedArrays], *, on_disk: bool) -> "PassageTable":
        """From the saved `arrays` of several tables. `on_disk` leaves the bulk in its files."""
        table, first_slot = cls(), 0
        table.postings = Postings.joined(parts, on_disk=on_disk)
        table.vectors = Vectors.joined(parts, on_disk=on_disk)
        read = {
            name: read_all([part[name] for part in parts], column)
            for name, column in table._columns.items()
        }
        for part, projects in zip(parts, read["project"], strict=True):
            names = json.loads(part["projects"].read().tobytes())
            projects[:] = np.array(list(map(table._code_of, names)), np.int32).take(projects)
            table._heads.extend(part["heads"].read() + first_slot)
            first_slot += len(projects)
        table._expose()
        return table

    def arrays(self) -> NamedArrays:
        """Of a table that was read from the store, and has had nothing removed."""
        return {
            **{name: column.values for name, column in self._columns.items()},
            "heads": self._heads.values,
            "projects": np.frombuffer(json.dumps(list(self._projects)).encode(), np.uint8),
            **self.postings.arrays(),
            **self.vectors.arrays(),
        }

    def stretches(self) -> tuple[Ints, Ints]:
        """The first slot and the length of each, dead or alive."""
        return self._heads.values, lengths_of(self._heads.values, len(self))

    def slots_of(self, seqs: Collection[int]) -> Ints:
        """The living passages of these memories, in rising order."""
        heads = self._heads.values
        [own] = is_among(self.seq[heads], seqs).nonzero()
        own = own[self.alive[heads[own]]]
        ends = np.where(own + 1 < len(heads), heads.take(own + 1, mode="clip"), len(self))
        return spans(heads[own], ends - heads[own])

    def remove(self, seqs: Sequence[int]) -> None:
        if seqs and len(slots := self.slots_of(seqs)):
            self.alive[slots] = False
            self.postings.remove(slots)

    def awaiting_vectors(self, seqs: Sequence[int]) -> Ints:
        slots = self.slots_of(seqs)
        return slots[self.wants_vector[slots] & ~self.vectors.present[slots]]

    def next_position(self, seq: int) -> int:
        return int(self.position[self.slots_of([seq])].max(initial=-1)) + 1

    def extend(self, passages: Sequence[PassageRow], memories: Mapping[int, MemoryRow]) -> None:
        owners = [memories[passage.seq] for passage in passages]
        entries = np.frombuffer(b"".join(passage.terms for passage in passages), "<u4")
        sizes = np.array([len(passage.terms) // entries.itemsize for passage in passages])
        starts = np.cumsum(sizes) - sizes
        added = {
            "alive": [True] * len(passages),
            "seq": [passage.seq for passage in passages],
            "position": [passage.position for passage in passages],
            "type": [TYPE_CODES[owner.type] for owner in owners],
            "message": [passage.message for passage in passages],
            "date": [memories[p.seq].date if p.date is None else p.date for p in passages],
            "opened": [owner.date for owner in owners],
            "wants_vector": [passage.depth > 0 for passage in passages],
            "project": [self._code_of(owner.project) for owner in owners],
            "superseded": [owner.superseded_by is not None for owner in owners],
            "person": [name_term(owner.person) if owner.person else 0 for owner in owners],
            "speaker": entries[starts],
            "traits": entries[starts + 1],
        }
        self._heads.extend(len(self) + np.flatnonzero(np.diff(np.array(added["seq"]), prepend=-1)))
        for name, values in added.items():
            self._columns[name].extend(values)
        self._expose()
        terms = np.delete(entries, starts[:, None] + np.arange(HEADER_NUMBERS))
        self.postings.extend(terms, sizes - HEADER_NUMBERS)
        self.vectors.extend([passage.vector for passage in passages])

    def passing(self, filters: Filters, among: Sequence[int] | None, hidden: Sequence[str]) -> Mask:
        """The passages that pass the filters, of these memories only if any are given."""
        heads, lengths = self.stretches()
        types, projects, seqs = self.type[heads], self.project[heads], self.seq[heads]
        passes = self.alive[heads] & is_among(types, [TYPE_CODES[name] for name in filters.types])
        if hidden:
            passes &= ~self._are_among(projects, hidden)
        if not filters.include_superseded:
            passes &= ~self.superseded[heads]
        if filters.project is not None:
            chosen = projects == self._projects.get(filters.project or None, -1)
            passes &= chosen | (projects == 0) if filters.or_no_project else chosen
        if filters.audience:
            passes &= self._told(heads, filters.audience, filters.types)
        if among is not None:
            passes &= is_among(seqs, among)
        mask = passes.repeat(lengths)
        if filters.since is not None:
            mask &= self.date >= filters.since
        if filters.until is not None:
            mask &= self.date <= filters.until
        return mask

    def _are_among(self, projects: Ints, names: Sequence[str]) -> Mask:
        return is_among(projects, [self._projects.get(name, -1) for name in names])

    def _told(self, slots: Ints, audience: Audience, types: Sequence[str]) -> Mask:
        projects, seqs = self.project[slots], self.seq[slots]
        after = np.zeros(len(TYPE_CODES), np.int64)
        after[[TYPE_CODES[name] for name in types]] = list(map(audience.no_project_after, types))
        told: Mask = (projects == 0) & (seqs > after[self.type[slots]])
        told |= self._are_among(projects, audience.projects) | is_among(seqs, audience.inherited)
        return told & ~is_among(seqs, audience.loaded)

    def has(self, trait: Trait, slots: Ints) -> Mask:
        return np.asarray(self.traits[slots] & int(trait), np.bool_)

    def having(self, trait: Trait) -> Mask:
        """The same, for every slot."""
        if trait not in self._having:
            self._having[trait] = mask = (self.traits & int(trait)).astype(np.bool_)
            mask.flags.writeable = False
        return self._having[trait]

    def have(self, traits: Sequence[Trait], slots: Ints) -> Floats:
        """A row for each trait: 1 where the passage has it, or else 0."""
        bits = self.traits[slots] & np.array(traits, np.uint32)[:, None]
        return np.asarray(bits != 0, np.float32)

    def voices(self, slots: Ints) -> Ints:
        return np.where(self.speaker[slots] != 0, self.speaker[slots], self.person[slots])

    def keys(self, slots: Ints) -> list[PassageKey]:
        return list(zip(self.seq[slots].tolist(), self.position[slots].tolist(), strict=True))

    def _code_of(self, project: str | None) -> int:
        return self._projects.setdefault(project, len(self._projects))

    def _expose(self) -> None:
        self._having: dict[Trait, Mask] = {}
        vars(self).update((name, column.values) for name, column in self._columns.items())
