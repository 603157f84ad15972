"""Writing the parts of an entity's index to their files, and reading them back as one table."""

import sys
from contextlib import suppress

from limbica.retrieval.index import index_file
from limbica.retrieval.index.table import PassageTable
from limbica.store import entities, index_files, index_rows
from limbica.store.database import Transaction
from limbica.store.index_files import IndexPart, Span

# An index of up to so many passages is read whole. That takes about 45 MB, and is a little faster.
HELD_PASSAGES = 2**16


def write(tx: Transaction, span: Span, model: str, stamp: str) -> IndexPart:
    """It is read from the store, so no more than one part is in memory for it."""
    table = PassageTable()
    memories = {row.seq: row for row in index_rows.changed_within(tx, span, -1)}
    for page in index_rows.passage_pages(tx, list(memories), model):
        table.extend(page, memories)
    index_file.write(index_files.path_of(tx, stamp), stamp, table.arrays())
    unembedded = int((table.wants_vector & ~table.vectors.present).sum())
    return IndexPart(
        span, stamp, model, entities.changes(tx), len(memories), len(table), unembedded
    )


def read(tx: Transaction, model: str) -> tuple[PassageTable, list[IndexPart]]:
    """The table of all the parts that can be used, and those parts."""
    found = {}
    for part in index_files.usable(tx, model):
        path = index_files.path_of(tx, part.stamp)
        if arrays := index_file.read(path, part.stamp):
            found[part] = arrays
        else:
            with suppress(OSError):
                path.unlink()  # So that it is written again.
    if not found:
        return PassageTable(), []
    # Windows cannot delete a file that is open, and forgetting must.
    on_disk = sum(part.passages for part in found) > HELD_PASSAGES and sys.platform != "win32"
    return PassageTable.joined(list(found.values()), on_disk=on_disk), list(found)
