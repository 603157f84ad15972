"""What the index knows of each passage: one array per attribute, one slot per passage."""

import json
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from limbica.domain.filters import Filters
from limbica.domain.projects import Audience
from limbica.domain.records import KINDS
from limbica.language.terms import name_term
from limbica.language.traits import Trait
from limbica.retrieval.arrays import Floats, Growing, Ints, Mask, NamedArrays
from limbica.retrieval.index.passages import HEADER_NUMBERS
from limbica.retrieval.index.postings import Postings
from limbica.retrieval.index.vectors import Vectors
from limbica.store.index_rows import MemoryRow, PassageKey, PassageRow

TYPE_CODES = {name: code for code, name in enumerate(KINDS)}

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
    """Slots are only added. A memory that changes leaves its old slots dead and takes new ones."""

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
        self._expose()

    def __len__(self) -> int:
        return len(self.seq)

    def remove(self, seqs: Sequence[int]) -> None:
        self.alive &= ~np.isin(self.seq, seqs)

    @classmethod
    def of(cls, arrays: Mapping[str, Growing]) -> "PassageTable":
        """The table whose `living_arrays` these are."""
        table = cls()
        table.postings, table.vectors = Postings.from_arrays(arrays), Vectors.from_arrays(arrays)
        table._projects = dict(json.loads(arrays["projects"].values.tobytes()))
        table._columns = {name: arrays[name] for name in _COLUMNS}
        table._expose()
        return table

    def living_arrays(self) -> NamedArrays:
        """The table as it is now, with nothing of its dead slots. It may be read without a lock."""
        kept = self.alive.copy()
        in_use = {0, *np.unique(self.project[kept]).tolist()}
        projects = [(name, code) for name, code in self._projects.items() if code in in_use]
        columns = [(name, column.values[kept], None) for name, column in self._columns.items()]
        columns.append(("projects", np.frombuffer(json.dumps(projects).encode(), np.uint8), None))
        return chain(columns, self.postings.arrays(kept), self.vectors.arrays(kept))

    def awaiting_vectors(self, seqs: Sequence[int]) -> Ints:
        waiting = np.flatnonzero(self.alive & self.wants_vector & ~self.vectors.present)
        return np.asarray(waiting[np.isin(self.seq[waiting], seqs)])

    def next_position(self, seq: int) -> int:
        return int(self.position[self.alive & (self.seq == seq)].max(initial=-1)) + 1

    def extend(self, passages: Sequence[PassageRow], memories: Mapping[int, MemoryRow]) -> None:
        owners = [memories[passage.seq] for passage in passages]
        entries = np.frombuffer(b"".join(passage.terms for passage in passages), "<u4")
        sizes = np.array([len(passage.terms) // entries.itemsize for passage in passages])
        starts = np.cumsum(sizes) - sizes
        projects = self._projects
        for project in dict.fromkeys(owner.project for owner in owners):
            if project not in projects:
                projects[project] = max(projects.values()) + 1
        added = {
            "alive": [True] * len(passages),
            "seq": [passage.seq for passage in passages],
            "position": [passage.position for passage in passages],
            "type": [TYPE_CODES[owner.type] for owner in owners],
            "message": [passage.message for passage in passages],
            "date": [memories[p.seq].date if p.date is None else p.date for p in passages],
            "opened": [owner.date for owner in owners],
            "wants_vector": [passage.depth > 0 for passage in passages],
            "project": [projects[owner.project] for owner in owners],
            "superseded": [owner.superseded_by is not None for owner in owners],
            "person": [name_term(owner.person) if owner.person else 0 for owner in owners],
            "speaker": entries[starts],
            "traits": entries[starts + 1],
        }
        for name, values in added.items():
            self._columns[name].extend(values)
        self._expose()
        terms = np.delete(entries, starts[:, None] + np.arange(HEADER_NUMBERS))
        self.postings.extend(terms, sizes - HEADER_NUMBERS)
        self.vectors.extend([passage.vector for passage in passages])

    def passing(self, filters: Filters, among: Sequence[int] | None) -> Mask:
        """The passages that pass the filters, of these memories only if any are given."""
        mask = np.zeros(len(self), np.bool_)
        for name in filters.types:
            mask |= self.type == TYPE_CODES[name]
        mask &= self.alive
        if not filters.include_superseded:
            mask &= ~self.superseded
        if filters.project is not None:
            chosen = self.project == self._projects.get(filters.project or None, -1)
            mask &= chosen | (self.project == 0) if filters.or_no_project else chosen
        if filters.audience:
            mask &= self._told(filters.audience, filters.types)
        if filters.since is not None:
            mask &= self.date >= filters.since
        if filters.until is not None:
            mask &= self.date <= filters.until
        if among is not None:
            mask &= np.isin(self.seq, among)
        return mask

    def of_projects(self, names: Sequence[str]) -> Mask:
        return np.isin(self.project, [self._projects.get(name, -1) for name in names])

    def _told(self, audience: Audience, types: Sequence[str]) -> Mask:
        after = np.zeros(len(TYPE_CODES), np.int64)
        after[[TYPE_CODES[name] for name in types]] = list(map(audience.no_project_after, types))
        for_all: Mask = (self.project == 0) & (self.seq > after[self.type])
        told = self.of_projects(audience.projects) | for_all | np.isin(self.seq, audience.inherited)
        return told & ~np.isin(self.seq, audience.loaded)

    def has(self, trait: Trait, slots: Ints | slice) -> Mask:
        return np.asarray(self.traits[slots] & int(trait), np.bool_)

    def have(self, traits: Sequence[Trait], slots: Ints) -> Floats:
        """A row for each trait: 1 where the passage has it, or else 0."""
        bits = self.traits[slots] & np.array(traits, np.uint32)[:, None]
        return np.asarray(bits != 0, np.float32)

    def voices(self, slots: Ints) -> Ints:
        return np.where(self.speaker[slots] != 0, self.speaker[slots], self.person[slots])

    def keys(self, slots: Ints) -> list[PassageKey]:
        return list(zip(self.seq[slots].tolist(), self.position[slots].tolist(), strict=True))

    def _expose(self) -> None:
        vars(self).update((name, column.values) for name, column in self._columns.items())
