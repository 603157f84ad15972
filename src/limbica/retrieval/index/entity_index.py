"""One entity's in-memory index, which follows the change counter in the database."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import chain
from typing import NamedTuple

import numpy as np

from limbica.bounds import Bounds
from limbica.domain import pacing
from limbica.domain.filters import Filters
from limbica.models.fit import Fit, fit_of
from limbica.retrieval.arrays import Ints, Mask
from limbica.retrieval.index import saved_parts
from limbica.retrieval.index.footprint import footprint
from limbica.retrieval.index.table import PassageTable
from limbica.retrieval.index.timeline import Timeline
from limbica.retrieval.index.token_cache import TokenCache
from limbica.store import entities, index_files, index_rows
from limbica.store.database import Transaction
from limbica.store.index_rows import MemoryRow

_DEAD_SLOTS = 5_000  # With more than this many, and a third of all, the index is built afresh.
_MASKS_KEPT = 8


class View(NamedTuple):
    """The index and the database at one and the same moment."""

    tx: Transaction
    model: str
    table: PassageTable
    timeline: Timeline
    tokens: TokenCache
    masks: dict[object, Mask]  # What `passing` has lately found.

    @property
    def fit(self) -> Fit:
        return fit_of(self.model)

    @property
    def bounds(self) -> Bounds:
        return self.fit.bounds

    def passing(self, filters: Filters) -> Mask:
        hidden = self.tx.scope.hidden
        if (among := index_rows.with_tags_and_person(self.tx, filters)) is not None:
            return self.table.passing(filters, among, hidden)
        if (key := (filters, tuple(hidden))) not in self.masks:
            if len(self.masks) >= _MASKS_KEPT:
                del self.masks[next(iter(self.masks))]
            self.masks[key] = self.table.passing(filters, None, hidden)
        return self.masks[key].copy()

    def token_bits(self, slots: Ints) -> list[bytes]:
        """Each passage's token vectors; empty where it has none."""

        def read(missing: list[int]) -> list[bytes]:
            return index_rows.token_bits(self.tx, self.table.keys(np.array(missing)), self.model)

        return self.tokens.get(slots.tolist(), read)


class _State(NamedTuple):
    model: str
    change: int
    newest: tuple[int, str] | None  # The seq and the id of the last memory that was stored.
    table: PassageTable
    timeline: Timeline
    masks: dict[object, Mask]
    stamps: set[str]  # Of the index files that there were when the table was loaded.


class EntityIndex:
    """Holds no text, and the vectors of one model only. Safe to share between threads."""

    def __init__(self, on_resize: Callable[[int], None]) -> None:
        self._on_resize = on_resize  # Is told the index's size in bytes.
        self._lock = threading.RLock()
        self._state: _State | None = None
        self._tokens = TokenCache()
        self._size = 0  # Without the tokens.

    @property
    def is_loaded(self) -> bool:
        return self._state is not None

    def is_loaded_for(self, model: str) -> bool:
        return (state := self._state) is not None and state.model == model

    def unload(self) -> None:
        with self._lock:
            self._state = None

    def drop_tokens(self) -> int:
        """Give up what is cheapest to get again, and return the size that is left."""
        if self._tokens.size:
            self._tokens = TokenCache()  # A search that is under way keeps the old one.
        return self._size

    @contextmanager
    def current(
        self, reading: Callable[[], AbstractContextManager[Transaction]], model: str
    ) -> Iterator[View]:
        """Catch up with the database, and hold the index still.

        Do not call it after an uncommitted write: the index could not follow a rollback.
        """
        # The snapshot begins under the lock, so that none is older than the one before it.
        with self._lock, pacing.yielding(False), reading() as tx:
            state, change = self._state, entities.changes(tx)
            if state and state.newest and not index_rows.was_stored(tx, *state.newest):
                state = None  # Another copy of the store has been put in its place.
            is_stale = state is None or (state.model, state.change) != (model, change)
            if is_stale or state is None:
                self._state = None  # If catching up fails halfway, the next call starts afresh.
                if state and _can_continue(tx, state, model, change):
                    state = _caught_up(tx, state, change)
                else:
                    state, self._tokens = None, TokenCache()  # Its memory is freed first.
                    state = _loaded(tx, model, change)
                self._state = state
            try:
                yield View(tx, model, state.table, state.timeline, self._tokens, state.masks)
            finally:
                # After its first use, which fills in the lazy arrays.
                if is_stale:
                    self._size = footprint(state)
                self._on_resize(self._size + self._tokens.size)


def _can_continue(tx: Transaction, state: _State, model: str, change: int) -> bool:
    if _stamps(tx, model) - state.stamps:
        return False  # A newer file frees the memory of all that was added since the last.
    dead = len(state.table) - len(state.timeline.order)
    wasteful = dead > max(_DEAD_SLOTS, len(state.table) // 3)
    return state.model == model and state.change < change and not wasteful


def _stamps(tx: Transaction, model: str) -> set[str]:
    return {part.stamp for part in index_files.recorded(tx) if part.model == model}


def _loaded(tx: Transaction, model: str, change: int) -> _State:
    """From the index files, and from the store where they lack something."""
    table, parts = saved_parts.read(tx, model)
    if parts:
        table.remove(index_rows.released_since(tx, min(part.change for part in parts)))
        spans = [(part.span, part.change) for part in parts]
        spans += [(gap, -1) for gap in index_files.gaps(parts)]
        changed = [
            (row, seen) for s, seen in spans for row in index_rows.changed_within(tx, s, seen)
        ]
    else:
        changed = [(row, -1) for row in index_rows.changed_since(tx, -1)]
    _follow(tx, table, model, changed)
    newest = index_rows.newest(tx)
    return _State(model, change, newest, table, Timeline(table), {}, _stamps(tx, model))


def _caught_up(tx: Transaction, state: _State, change: int) -> _State:
    table, seen = state.table, state.change
    size, living = len(table), np.count_nonzero(table.alive)
    table.remove(index_rows.released_since(tx, seen))
    _follow(tx, table, state.model, [(row, seen) for row in index_rows.changed_since(tx, seen)])
    state = state._replace(change=change, newest=index_rows.newest(tx))
    if (size, living) == (len(table), np.count_nonzero(table.alive)):
        return state  # At most, conversations have gained vectors.
    return state._replace(timeline=Timeline(table), masks={})


def _follow(
    tx: Transaction, table: PassageTable, model: str, changes: list[tuple[MemoryRow, int]]
) -> None:
    """Read these memories again. Each comes with the change as of which the table has it."""
    changed = {row.seq: row for row, _ in changes}
    grown = [
        row.seq
        for row, seen in changes
        if row.type == "conversation" and max(row.seq, row.rewritten) <= seen
    ]
    whole = list(changed.keys() - grown)
    table.remove(whole)
    for seq in grown:
        waiting = table.awaiting_vectors([seq])
        positions = table.position[waiting].tolist()
        table.vectors.fill(waiting, index_rows.vectors(tx, seq, positions, model))
    ends = [index_rows.passage_pages(tx, [seq], model, table.next_position(seq)) for seq in grown]
    for page in chain(*ends, index_rows.passage_pages(tx, whole, model)):
        table.extend(page, changed)
