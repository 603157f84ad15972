"""One entity's in-memory index, which follows the change counter in the database."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import chain
from typing import NamedTuple

import numpy as np

from limbica.domain import pacing
from limbica.domain.filters import Filters
from limbica.retrieval.arrays import Ints, Mask
from limbica.retrieval.index.footprint import footprint
from limbica.retrieval.index.table import PassageTable
from limbica.retrieval.index.timeline import Timeline
from limbica.retrieval.index.token_cache import TokenCache
from limbica.store import entities, index_files, index_rows
from limbica.store.database import Transaction

_DEAD_SLOTS = 5_000  # With more than this many, and a third of all, the index is built afresh.


class View(NamedTuple):
    """The index and the database at one and the same moment."""

    tx: Transaction
    model: str
    table: PassageTable
    timeline: Timeline
    tokens: TokenCache

    def passing(self, filters: Filters) -> Mask:
        mask = self.table.passing(filters, index_rows.with_tags_and_person(self.tx, filters))
        hidden = self.tx.scope.hidden
        return mask & ~self.table.of_projects(hidden) if hidden else mask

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
    stamp: str | None  # Of the index file that the table began as.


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
            timeline = state and state.timeline
            if state is None or (state.model, state.change) != (model, change):
                self._state = None  # If catching up fails halfway, the next call starts afresh.
                state = state if state and _can_continue(tx, state, model, change) else None
                self._tokens = self._tokens if state else TokenCache()
                self._state = state = _catch_up(tx, state, model, change)
            try:
                yield View(tx, model, state.table, state.timeline, self._tokens)
            finally:
                # After its first use, which fills in the lazy arrays.
                if state.timeline is not timeline:
                    self._size = footprint(state)
                self._on_resize(self._size + self._tokens.size)


def _can_continue(tx: Transaction, state: _State, model: str, change: int) -> bool:
    path, saved = index_files.path_of(tx), index_files.recorded(tx)
    if path and saved and saved[0] != state.stamp and path.exists():
        return False  # A newer file frees the memory of all that was added since the last.
    dead = len(state.table) - len(state.timeline.order)
    wasteful = dead > max(_DEAD_SLOTS, len(state.table) // 3)
    return state.model == model and state.change < change and not wasteful


def _saved_table(tx: Transaction, model: str, change: int) -> tuple[PassageTable, int]:
    """The table in the entity's index file, and the change that it is as of. Or an empty one."""
    path, recorded = index_files.path_of(tx), index_files.recorded(tx)
    if path and recorded and recorded[1] <= change and path.exists():
        from limbica.retrieval.index import index_file

        if table := index_file.read(path, recorded[0], model):
            return table, recorded[1]
        with suppress(OSError):
            path.unlink()  # So that it is written again.
    return PassageTable(), -1


def _catch_up(tx: Transaction, state: _State | None, model: str, change: int) -> _State:
    table, seen = (state.table, state.change) if state else _saved_table(tx, model, change)
    changed = {row.seq: row for row in index_rows.changed_since(tx, seen)}
    size, living = len(table), table.alive.sum()
    grown = [
        row.seq
        for row in changed.values()
        if row.type == "conversation" and max(row.seq, row.rewritten) <= seen
    ]
    whole = list(changed.keys() - grown)
    if size:
        table.remove([*whole, *index_rows.released_since(tx, seen)])
    waiting = table.awaiting_vectors(grown)
    is_filled = len(waiting) and table.vectors.fill(
        waiting, index_rows.vectors(tx, table.keys(waiting), model)
    )
    ends = [index_rows.passage_pages(tx, [seq], model, table.next_position(seq)) for seq in grown]
    for page in chain(*ends, index_rows.passage_pages(tx, whole, model)):
        table.extend(page, changed)
    newest = index_rows.newest(tx)
    if state and not is_filled and (size, living) == (len(table), table.alive.sum()):
        return state._replace(change=change, newest=newest)  # No passage has changed.
    stamp = state.stamp if state else (index_files.recorded(tx) or (None,))[0]
    return _State(model, change, newest, table, Timeline(table), stamp)
