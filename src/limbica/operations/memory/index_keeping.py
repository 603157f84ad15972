"""Keeping a large entity's search index ready: up to date in memory, and saved in files."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING

from limbica.domain import pacing
from limbica.domain.errors import StoreError
from limbica.operations.core.mind import Mind
from limbica.store import entities, index_files
from limbica.store.database import Transaction
from limbica.store.index_files import IndexPart, Span

if TYPE_CHECKING:
    from limbica.retrieval.index.entity_index import View

# Reading so many from the store takes about a tenth of a second.
UNSAVED_PASSAGES = 10_000
# A part is closed at this size. An erasure costs the making of one, and a query a look at each.
PART_PASSAGES = 2**15
_UNSAVED_IN_CLOSED_PARTS = 500  # There may be dozens of them, and they seldom change again.


def index_view(mind: Mind) -> AbstractContextManager["View"]:
    model = mind.embedder.name
    if not mind.index.is_loaded_for(model) and mind.entity and _is_mostly_unsaved(mind, model):
        with mind.cache.saving_index, pacing.yielding(False):
            _save_while_due(mind, model, _next_missing, lambda: False)
    return mind.index.current(mind.reading, model)


def refresh_index(mind: Mind) -> None:
    """Load the index or let it catch up, so that the next search does not have to."""
    if mind.entity:
        with index_view(mind) as view:
            if len(view.timeline.order):
                view.timeline.prepare()


def save_index_if_due(mind: Mind, should_stop: Callable[[], bool] = lambda: False) -> None:
    if not (mind.entity and mind.cache.saving_index.acquire(blocking=False)):
        return
    try:
        model = mind.embedder.name
        has_saved = _has_changed(mind, model) and _save_while_due(
            mind, model, _next_due, should_stop
        )
    finally:
        mind.cache.saving_index.release()
    if has_saved and mind.index.is_loaded:
        mind.index.unload()  # The files free the memory of all that was added since the last.
        refresh_index(mind)


def _is_mostly_unsaved(mind: Mind, model: str) -> bool:
    """Whether what the files lack would take much memory, if it were read from the store."""
    with mind.reading() as tx:
        if not tx.store_file:
            return False
        most, gaps = 2 * PART_PASSAGES, index_files.gaps(index_files.usable(tx, model))
        return sum(index_files.passages_in(tx, span, most) for span in gaps) >= most


def _has_changed(mind: Mind, model: str) -> bool:
    """Since the last look. So a save that failed is not tried again and again."""
    with mind.reading() as tx:
        if not tx.store_file:
            return False
        now = (len(index_files.usable(tx, model)), entities.changes(tx))
    before, mind.cache.index_checked = mind.cache.index_checked, now
    return before != now


def _save_while_due(
    mind: Mind,
    model: str,
    next_span: Callable[[Transaction, str], Span | None],
    should_stop: Callable[[], bool],
) -> bool:
    """A file that cannot be written is no fault: the next start reads the store instead."""
    has_saved = False
    with suppress(OSError, StoreError):
        while not should_stop():
            with mind.reading() as tx:
                span = next_span(tx, model)
                if span is None and has_saved:
                    index_files.remove_unrecorded(tx)
            if span is None:
                break
            if not _save(mind, span, model):
                mind.cache.index_checked = None
                break
            has_saved = True
    return has_saved


def _next_missing(tx: Transaction, model: str) -> Span | None:
    parts, usable = index_files.recorded(tx), index_files.usable(tx, model)
    return next((part.span for part in parts if part not in usable), None) or _new_span(tx, parts)


def _next_due(tx: Transaction, model: str) -> Span | None:
    parts = index_files.recorded(tx)
    for part in parts:
        if not index_files.path_of(tx, part.stamp).exists():
            return part.span
        # Another model's file is replaced only by a start, or two processes would do it for ever.
        if part.model == model and _is_behind(tx, part):
            return part.span
    return _new_span(tx, parts)


def _is_behind(tx: Transaction, part: IndexPart) -> bool:
    if part.span.of_conversations and index_files.holds_erased(tx, part):
        return True
    unsaved = index_files.unsaved_passages(tx, part)
    if unsaved is None:
        return False
    if index_files.is_being_embedded(tx, part.span):
        return unsaved >= UNSAVED_PASSAGES
    most = _UNSAVED_IN_CLOSED_PARTS if part.passages >= PART_PASSAGES else UNSAVED_PASSAGES
    return unsaved + part.unembedded >= min(most, UNSAVED_PASSAGES)


def _new_span(tx: Transaction, parts: list[IndexPart]) -> Span | None:
    """The newest memories go into the last part, until that is full."""
    open_parts = {(p.span[0], p.span.last): p.span for p in parts if p.passages < PART_PASSAGES}
    for gap in index_files.gaps(parts):
        if index_files.passages_in(tx, gap, UNSAVED_PASSAGES) == UNSAVED_PASSAGES:
            after = open_parts.get(gap[:2], gap).after
            span = index_files.leading(tx, gap._replace(after=after), PART_PASSAGES)
            return span if span.last > gap.after else index_files.leading(tx, gap, PART_PASSAGES)
    return None


def _save(mind: Mind, span: Span, model: str) -> bool:
    from limbica.retrieval.index import saved_parts  # Loads numpy.

    stamp, is_recorded = os.urandom(8).hex(), False
    with mind.reading() as tx:
        path = index_files.path_of(tx, stamp)
    # It exists before the store is read. So an erasure either shows there, or finds and removes it.
    path.touch(0o600, exist_ok=False)
    try:
        with suppress(FileNotFoundError):
            with mind.reading() as tx:
                part = saved_parts.write(tx, span, model, stamp)
            with mind.services.database.write(mind.entity_id) as tx:
                is_recorded = index_files.record(tx, part)
    finally:
        if not is_recorded:
            path.unlink(missing_ok=True)
    return is_recorded
