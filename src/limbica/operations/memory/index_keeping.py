"""Keeping a large entity's search index ready: up to date in memory, and saved in a file."""

import os
from contextlib import suppress

from limbica.operations.core.mind import Mind
from limbica.store import embedding_queue, entities, index_files

# Reading fewer than these from the store takes about a tenth of a second.
UNSAVED_PASSAGES = 10_000


def refresh_index(mind: Mind) -> None:
    """Load the index or let it catch up, so that the next search does not have to."""
    if mind.entity:
        with mind.index.current(mind.reading, mind.services.query_embedder().name) as view:
            if len(view.timeline.order):
                view.timeline.prepare()


def save_index_if_due(mind: Mind) -> None:
    """A file that cannot be written is no fault: the next start reads the store instead."""
    if mind.entity and mind.cache.saving_index.acquire(blocking=False):
        try:
            with suppress(OSError):
                if _is_due(mind):
                    _save(mind)
        finally:
            mind.cache.saving_index.release()


def _is_due(mind: Mind) -> bool:
    with mind.reading() as tx:
        path, saved = index_files.path_of(tx), index_files.recorded(tx)
        if path is None or embedding_queue.due(tx, mind.now, 1, leased_too=True):
            return False
        as_of = saved[1] if saved and path.exists() else -1
        # A save that failed is not tried again until something has changed.
        looked_at, mind.cache.index_checked = (
            mind.cache.index_checked,
            (as_of, entities.changes(tx)),
        )
        if looked_at == mind.cache.index_checked:
            return False
        return index_files.passages_changed_since(tx, as_of, UNSAVED_PASSAGES) == UNSAVED_PASSAGES


def _save(mind: Mind) -> None:
    from limbica.retrieval.index import index_file  # Loads numpy.

    model, stamp = mind.services.query_embedder().name, os.urandom(8).hex()
    with mind.index.current(mind.reading, model) as view:
        path, change = index_files.path_of(view.tx), entities.changes(view.tx)
        arrays = view.table.living_arrays()
    assert path
    for abandoned in path.parent.glob(f"{path.name}.*"):
        abandoned.unlink()
    unfinished = path.with_name(f"{path.name}.{stamp}")
    try:
        with open(unfinished, "xb", opener=lambda at, how: os.open(at, how, 0o600)) as file:
            # A release before this check shows in it. One after it finds this file and removes it.
            with mind.reading() as tx:
                if entities.changes(tx) != change:
                    return
            index_file.write(file, stamp, model, arrays)
        os.replace(unfinished, path)
    finally:
        unfinished.unlink(missing_ok=True)
    with mind.services.database.write(mind.entity_id) as tx:
        index_files.record(tx, stamp, change)
