"""The small protocol that SQLite and PostgreSQL both meet.

Statements are written once. They name their parameters (`:date`), may use `:entity` without
passing it, and test membership in a list parameter with `IN :name`.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol

Row = tuple[Any, ...]

# The id of no entity. Reads with it find nothing, and the store's own tables are reached with it.
NO_ENTITY = 0


class Transaction(Protocol):
    """One atomic unit of work on one entity."""

    entity: int

    def rows(self, sql: str, /, **parameters: Any) -> list[Row]: ...

    def run_many(self, sql: str, parameters: Iterable[dict[str, Any]], /) -> None: ...

    def run(self, sql: str, /, **parameters: Any) -> None:
        self.rows(sql, **parameters)

    def row(self, sql: str, /, **parameters: Any) -> Row | None:
        return next(iter(self.rows(sql, **parameters)), None)

    def value(self, sql: str, /, **parameters: Any) -> Any:
        row = self.row(sql, **parameters)
        return row[0] if row else None


class Database(ABC):
    """A store that many threads and processes use at once.

    A transaction opened inside another of the same entity joins it, so operations compose into
    one commit.
    """

    def __init__(self) -> None:
        self._thread = threading.local()

    def read(self, entity: int = NO_ENTITY) -> AbstractContextManager[Transaction]:
        """See one consistent snapshot."""
        return self._join_or_begin(entity, writing=False)

    def write(self, entity: int = NO_ENTITY) -> AbstractContextManager[Transaction]:
        """Be the entity's only writer. When the block ends, its changes are on disk."""
        return self._join_or_begin(entity, writing=True)

    @contextmanager
    def _join_or_begin(self, entity: int, *, writing: bool) -> Iterator[Transaction]:
        outer, outer_writes = getattr(self._thread, "open", (None, False))
        if outer is not None and outer.entity == entity and (outer_writes or not writing):
            yield outer
            return
        with self._begin(entity, writing=writing) as transaction:
            self._thread.open = (transaction, writing)
            try:
                yield transaction
            finally:
                self._thread.open = (outer, outer_writes)

    @abstractmethod
    def _begin(self, entity: int, *, writing: bool) -> AbstractContextManager[Transaction]: ...

    @abstractmethod
    def scrub(self) -> None:
        """Wipe what deleted rows left in the database's own files. Call it after the commit."""

    @abstractmethod
    def unreachable_copies(self) -> list[str]:
        """Where deleted text may live on, in words for the user."""

    @abstractmethod
    def problems(self) -> list[str]:
        """What a full check of the database finds wrong."""

    @abstractmethod
    def close(self) -> None: ...
