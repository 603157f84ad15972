"""A throw-away store, in which a backup is checked and brought up to date before it is used."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import apsw

from limbica.domain.errors import ConflictError, StoreError
from limbica.store import schema, tables
from limbica.store.sqlite.database import SqliteTransaction
from limbica.store.tables import Column, Table

_ENTITY = 1


class Staging(SqliteTransaction):
    """One entity's rows, under the constraints of a real store."""

    def __init__(self, connection: apsw.Connection, version: int) -> None:
        super().__init__(connection, _ENTITY)
        self._version = 0
        self.migrate(version)

    def migrate(self, version: int) -> None:
        schema.migrate(self, self._connection.execute, self._version, version)
        self._version = version

    @contextmanager
    def checking_constraints(self) -> Iterator[None]:
        """Report a row that breaks a constraint as a `ConflictError` that names it."""
        try:
            yield
        except apsw.ConstraintError as error:
            raise ConflictError(str(error).removeprefix("ConstraintError: ")) from error

    def table_names(self) -> list[str]:
        """In the order of their creation, so each comes after those that it refers to."""
        sql = "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid"
        return [name for (name,) in self.rows(sql)]

    def backed_up_tables(self) -> list[Table]:
        found = []
        for name in self.table_names():
            rows = self.rows("SELECT name, type, pk FROM pragma_table_info(:name)", name=name)
            own = [row for row in rows if row[0] != "entity_id"]
            if len(own) < len(rows) and name not in tables.DERIVED | tables.TRANSIENT:
                key = [column for column, _, place in sorted(own, key=lambda row: row[2]) if place]
                columns = tuple(Column(*row[:2]) for row in own)
                found.append(Table(name, columns, tuple(key), self._memory_columns(name)))
        return found

    def _memory_columns(self, table: str) -> tuple[str, ...]:
        sql = """SELECT "from" FROM pragma_foreign_key_list(:name)
                 WHERE "table" = 'memories' AND "from" <> 'entity_id'"""
        return tuple(column for (column,) in self.rows(sql, name=table))


@contextmanager
def staging(version: int) -> Iterator[Staging]:
    """An empty store of this format."""
    # With no name, SQLite spills to a private temporary file, which nothing outlives.
    with closing(apsw.Connection("")) as connection:
        try:
            connection.execute("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; BEGIN")
            yield Staging(connection, version)
        except (apsw.FullError, apsw.IOError, apsw.CantOpenError) as error:
            raise StoreError(
                "The temporary folder has no room to unpack the backup. Free some space there, "
                "or set TMPDIR. Nothing was changed."
            ) from error
