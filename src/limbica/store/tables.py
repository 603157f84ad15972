"""Copying an entity's tables for backups. New tables are included automatically."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from limbica.domain.records import Json
from limbica.store.database import Row, Transaction

# A restore rebuilds these from the memories.
DERIVED = frozenset(
    {"passages", "vectors", "embedding_jobs", "undreamt", "stale_passages", "subjects"}
)
# These matter only to the processes that are running now.
TRANSIENT = frozenset({"leases", "receipts", "turns", "host_sessions", "activity"})
# These hold no text from any folder, only digests and the entity's own data.
_OF_NO_FOLDER = frozenset(
    {"entity_state", "profile", "releases", "erased_texts", "counted_messages"}
)
# One row of these can take tens of megabytes, though a message seldom does.
_BULKY_BATCHES = {"bodies": 4, "images": 4, "messages": 32}
BULKY = frozenset(_BULKY_BATCHES)


class Column(NamedTuple):
    name: str
    type: str  # As the migrations declare it.


class Table(NamedTuple):
    """A table of one entity's rows. `entity_id` is left out of its columns and its key."""

    name: str
    columns: tuple[Column, ...]
    key: tuple[str, ...]
    memory_columns: tuple[str, ...] = ()  # Those that hold the seq of a memory.

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]


def read_batches(tx: Transaction, table: Table) -> Iterator[list[Row]]:
    """Every row, in the order of the key, a few at a time."""
    names = table.column_names
    select = f"SELECT {', '.join(names)} FROM {table.name} WHERE entity_id = :entity"
    order = ", ".join(("entity_id", *table.key))
    limit = f"ORDER BY {order} LIMIT {_BULKY_BATCHES.get(table.name, 200)}"
    after = f"AND ({order}) > ({_placeholders(table.key)})"
    rows = tx.rows(f"{select} {limit}")
    while rows:
        yield rows
        rows = tx.rows(f"{select} {after} {limit}", **dict(zip(names, rows[-1], strict=True)))


def shown_filter(table: Table, hidden: set[int]) -> Callable[[Json], bool]:
    """A test for the rows that reveal nothing of the hidden memories.

    No row passes if the table cannot be traced to memories and is not known to be harmless.
    """
    if table.name == "sites":
        return lambda row: row["private"] is None
    columns = ("seq",) if table.name in ("memories", "message_keys") else table.memory_columns
    is_known = bool(columns) or table.name in _OF_NO_FOLDER
    return lambda row: is_known and hidden.isdisjoint(row[name] for name in columns)


def insert(tx: Transaction, table: Table, rows: Iterable[Row]) -> None:
    names = table.column_names
    tx.run_many(
        f"INSERT INTO {table.name} (entity_id, {', '.join(names)}) VALUES ({_placeholders(names)})",
        (dict(zip(names, row, strict=True)) for row in rows),
    )


def has_rows_of(tx: Transaction, table: Table, entity_id: int) -> bool:
    sql = f"SELECT 1 FROM {table.name} WHERE entity_id = :owner LIMIT 1"
    return tx.row(sql, owner=entity_id) is not None


def highest_change(tx: Transaction) -> int:
    """The change counter may be no lower than this, or new rows would collide with old ones."""
    columns = (("memories", "seq"), ("memories", "changed"), ("releases", "changed"))
    return max(
        int(tx.value(f"SELECT max({column}) FROM {table} WHERE entity_id = :entity") or 0)
        for table, column in columns
    )


def _placeholders(names: Iterable[str]) -> str:
    return ", ".join(f":{name}" for name in ("entity", *names))
