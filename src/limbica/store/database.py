"""The small protocol that SQLite and PostgreSQL both meet.

Statements are written once. They name their parameters (`:date`), may use `:entity` without
passing it, and test membership in a list parameter with `IN :name`. A query may end in
`FOR UPDATE SKIP LOCKED`. PostgreSQL checks types where SQLite does not, so a flag is stored as
0 or 1, and a sentence vector's column and parameter are both named `vector`.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Protocol

from limbica.domain import pacing
from limbica.domain.projects import Scope

Row = tuple[Any, ...]

# The id of no entity. Reads with it find nothing, and the store's own tables are reached with it.
NO_ENTITY = 0

BROKEN_CONSTRAINT = (
    "The change does not fit what is stored now; its entity may have been deleted or restored "
    "meanwhile. Nothing was changed. Try again."
)


class Transaction(Protocol):
    """One atomic unit of work on one entity."""

    entity: int
    scope: Scope = Scope()  # What private folders hide from it.
    store_file: Path | None = None  # Only SQLite has one.

    def rows(self, sql: str, /, **parameters: Any) -> list[Row]: ...

    def run_many(self, sql: str, parameters: Iterable[dict[str, Any]], /) -> None: ...

    def run(self, sql: str, /, **parameters: Any) -> None:
        self.rows(sql, **parameters)

    def row(self, sql: str, /, **parameters: Any) -> Row | None:
        return next(iter(self.rows(sql, **parameters)), None)

    def value(self, sql: str, /, **parameters: Any) -> Any:
        row = self.row(sql, **parameters)
        return row[0] if row else None


@contextmanager
def scoped(tx: Transaction, scope: Scope) -> Iterator[Transaction]:
    """A transaction may be shared with a caller that has another scope."""
    before, tx.scope = tx.scope, scope
    try:
        yield tx
    finally:
        tx.scope = before


class _OpenTransactions(threading.local):
    """One thread's transactions, each with whether it writes, from the outermost inwards."""

    def __init__(self) -> None:
        self.stack: list[tuple[Transaction, bool]] = []
        self.owes_scrub = False
        self.is_rehearsing = False


class Database(ABC):
    """A store that many threads and processes use at once.

    A transaction opened inside another of the same entity joins it, so operations compose into
    one commit.
    """

    def __init__(self) -> None:
        self._open = _OpenTransactions()
        # Called when the store was swapped for another.
        self.on_replaced: Callable[[], None] = lambda: None

    def read(self, entity: int = NO_ENTITY) -> AbstractContextManager[Transaction]:
        """See one consistent snapshot."""
        return self._join_or_begin(entity, writing=False)

    def write(self, entity: int = NO_ENTITY) -> AbstractContextManager[Transaction]:
        """Be the entity's only writer. When the block ends, its changes are on disk.

        The store's own tables have no such single writer: each statement must be safe by itself.
        """
        return self._join_or_begin(entity, writing=True)

    def scrub(self) -> None:
        """Wipe what deleted rows left in the database's own files, once they are committed."""
        self._open.owes_scrub = bool(self._open.stack)
        if not self._open.stack:
            self._scrub()

    def drop_upgrade_copies(self) -> None:
        """Delete the copies made before upgrades, if the store passes its check."""
        if not self._open.is_rehearsing:
            self._drop_upgrade_copies()

    def _drop_upgrade_copies(self) -> None:  # noqa: B027 - only a file is copied.
        pass

    @contextmanager
    def rehearsing(self, tx: Transaction) -> Iterator[None]:
        """Roll back all that the block writes, for a preview."""
        state = self._open
        before, state.is_rehearsing = (state.is_rehearsing, state.owes_scrub), True
        tx.run("SAVEPOINT rehearsal")
        try:
            yield
        finally:
            state.is_rehearsing, state.owes_scrub = before
            tx.run("ROLLBACK TO SAVEPOINT rehearsal")

    @contextmanager
    def _join_or_begin(self, entity: int, *, writing: bool) -> Iterator[Transaction]:
        stack = self._open.stack
        for outer, outer_writes in reversed(stack):
            if outer.entity == entity and (outer_writes or not writing):
                yield outer
                return
        pacing.give_way()
        unpaused = pacing.yielding(False) if writing else nullcontext()  # Others wait for a writer.
        with unpaused, self._begin(entity, writing=writing) as transaction:
            stack.append((transaction, writing))
            try:
                yield transaction
            finally:
                stack.remove((transaction, writing))
        if self._open.owes_scrub:
            self.scrub()

    @abstractmethod
    def _begin(self, entity: int, *, writing: bool) -> AbstractContextManager[Transaction]:
        """Begin a transaction. A row that breaks a constraint ends it with a `ConflictError`."""

    @abstractmethod
    def _scrub(self) -> None: ...

    @abstractmethod
    def unreachable_copies(self) -> list[str]:
        """Where deleted text may live on, in words for the user."""

    @abstractmethod
    def problems(self) -> list[str]:
        """What a full check of the database finds wrong."""

    @abstractmethod
    def reindex(self) -> None:
        """Rebuild the database's own indexes from its tables."""

    def is_held(self, seconds: float) -> bool:
        """Whether a write would still be waiting for another writer after so long."""
        return False

    def close_idle_connections(self) -> None:  # noqa: B027 - only a file gains from it.
        """Let go of the store until it is next used."""

    @abstractmethod
    def close(self) -> None: ...
