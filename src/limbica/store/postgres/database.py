"""Connections, transactions and migration of a PostgreSQL database."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import TransactionStatus

from limbica.domain.errors import ConflictError, InvalidInputError, StoreError, TooLargeError
from limbica.domain.text import one_line
from limbica.store import schema
from limbica.store.database import BROKEN_CONSTRAINT, NO_ENTITY, Database, Row, Transaction
from limbica.store.postgres import dialect

_IDLE_CONNECTIONS = 32
_MIGRATION_LOCK = int.from_bytes(b"Limbica")
_MIGRATION_SECONDS = 120

# A URL may set any of these otherwise.
_CONNECTION_DEFAULTS = {
    "application_name": "limbica",
    "client_encoding": "UTF8",
    "target_session_attrs": "read-write",  # Of several hosts, take the leader.
    "connect_timeout": "5",
    # Notice within seconds that the database's machine is gone.
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "tcp_user_timeout": "15000",
}
_SESSION = b"""
    SET lock_timeout = '60s';
    -- Let go of our locks soon if this machine is lost.
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
    -- Every statement walks an index. A plan that was cached while a table was small must too.
    SET enable_seqscan = off; SET jit = off;
"""
# Reading the version also holds a migration off until the transaction ends.
_VERSION = "SELECT version FROM limbica_format"
_BEGIN_READ = f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_VERSION}"
_BEGIN_WRITE = f"BEGIN ISOLATION LEVEL READ COMMITTED; {_VERSION}"
_LOCK_ENTITY = "SELECT FROM entities WHERE id = {:d} FOR NO KEY UPDATE"

# The classes of SQLSTATE that speak of the server's condition, and never quote stored text.
_OUTAGES = (
    psycopg.OperationalError,
    errors.ReadOnlySqlTransaction,
    errors.IdleInTransactionSessionTimeout,
    errors.InsufficientPrivilege,
)


class _PostgresTransaction(Transaction):
    def __init__(self, connection: psycopg.Connection, entity: int) -> None:
        self._cursor = psycopg.RawCursor(connection)
        self._cursor.format = psycopg.pq.Format.BINARY
        self.entity = entity

    def rows(self, sql: str, /, **parameters: Any) -> list[Row]:
        query, names = dialect.statement(sql)
        cursor = self._cursor.execute(query, self._values(names, parameters))
        return cursor.fetchall() if cursor.rownumber is not None else []

    def run_many(self, sql: str, parameters: Iterable[dict[str, Any]], /) -> None:
        query, names = dialect.statement(sql)
        if rows := [self._values(names, row) for row in parameters]:
            self._cursor.executemany(query, rows)

    def _values(self, names: tuple[str, ...], parameters: dict[str, Any]) -> list[Any]:
        parameters = parameters | {"entity": self.entity}
        return [dialect.parameter(name, parameters[name]) for name in names]


class PostgresDatabase(Database):
    """It pools its own connections: a caller that needs a new one connects there and then.

    So a failure shows its real cause at once, and the first call after a failover finds the new
    leader, where a pool that reconnects in the background would still be backing off.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        try:
            self._conninfo = make_conninfo("", **_CONNECTION_DEFAULTS | conninfo_to_dict(url))
        except psycopg.ProgrammingError:  # Its message can quote the password.
            raise InvalidInputError(
                "LIMBICA_DATABASE_URL must look like postgresql://user:password@host:5432/name, "
                "with special characters percent-encoded."
            ) from None
        self._idle: list[psycopg.Connection] = []
        self._closed = False

    @contextmanager
    def _begin(self, entity: int, *, writing: bool) -> Iterator[Transaction]:
        begin = _BEGIN_WRITE if writing else _BEGIN_READ
        if writing and entity != NO_ENTITY:
            begin += f"; {_LOCK_ENTITY.format(entity)}"
        with _plain_errors():
            connection, version = self._started(begin.encode())
            try:
                schema.refuse_newer(version)
                yield _PostgresTransaction(connection, entity)
                connection.commit()
            except errors.ReadOnlySqlTransaction:
                connection.close()  # Its host is no longer the leader.
                raise
            finally:
                self._put_back(connection)

    def _scrub(self) -> None:
        """PostgreSQL has no way to; `unreachable_copies` says so."""

    def unreachable_copies(self) -> list[str]:
        return ["PostgreSQL's free space and write-ahead log until reused, and its own backups"]

    def problems(self) -> list[str]:
        with self.read() as tx:
            broken = tx.rows(
                """SELECT CAST(relname AS text) FROM pg_index JOIN pg_class c ON c.oid = indexrelid
                   WHERE NOT indisvalid AND pg_table_is_visible(c.oid)"""
            )
        return [f"the index {name} is invalid; run REINDEX on it" for (name,) in broken]

    def reindex(self) -> None:
        """It would lock out every workspace, so it is left to the database's operator."""

    def close(self) -> None:
        self._closed = True
        self._close_idle()

    def _started(self, begin: bytes) -> tuple[psycopg.Connection, int]:
        """A connection inside a new transaction, and the store's version."""
        with suppress(IndexError):
            connection = self._idle.pop()
            try:
                return connection, _start(connection, begin)
            except _OUTAGES as error:
                if isinstance(error, errors.LockNotAvailable):
                    raise
                self._close_idle()  # The database restarted or moved, so the others are dead too.
        connection = self._connect()
        return connection, _start(connection, begin)

    def _put_back(self, connection: psycopg.Connection) -> None:
        with suppress(psycopg.Error):
            connection.rollback()
        usable = connection.info.transaction_status == TransactionStatus.IDLE
        if usable and not self._closed and len(self._idle) < _IDLE_CONNECTIONS:
            self._idle.append(connection)
        else:
            connection.close()

    def _close_idle(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def _connect(self) -> psycopg.Connection:
        connection = psycopg.connect(self._conninfo, autocommit=True)
        with _closed_on_failure(connection):
            connection.execute(_SESSION)
            if _stored_version(connection) < schema.current_version():
                _migrate(connection)
            dialect.adapt(connection, _value(connection, b"SELECT 'halfvec'::regtype::oid"))
        return connection


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except psycopg.IntegrityError as error:
        raise ConflictError(BROKEN_CONSTRAINT) from error
    except errors.ProgramLimitExceeded as error:
        raise TooLargeError("A name is too long for PostgreSQL to index. Shorten it.") from error
    except _OUTAGES as error:
        cause = one_line(str(error).strip().partition("\n")[0], 300)
        raise StoreError(
            f"PostgreSQL cannot be used ({cause}). Check that it runs, and LIMBICA_DATABASE_URL.",
            location=f" ({cause})",
        ) from error


@contextmanager
def _closed_on_failure(connection: psycopg.Connection) -> Iterator[None]:
    try:
        yield
    except BaseException:
        connection.close()
        raise


def _start(connection: psycopg.Connection, begin: bytes) -> int:
    with _closed_on_failure(connection):
        cursor = connection.execute(begin, prepare=False)  # One round trip for all its statements.
        cursor.nextset()
        return int(cursor.fetchall()[0][0])


def _value(connection: psycopg.Connection, query: bytes) -> Any:
    return connection.execute(query).fetchall()[0][0]


def _stored_version(connection: psycopg.Connection) -> int:
    exists = _value(
        connection,
        b"""SELECT count(*) FROM pg_class
            WHERE relname = 'limbica_format' AND pg_table_is_visible(oid)""",
    )
    return int(_value(connection, _VERSION.encode())) if exists else 0


def _migrate(connection: psycopg.Connection) -> None:
    deadline = time.monotonic() + _MIGRATION_SECONDS
    while True:
        try:
            with connection.transaction():
                return _apply_migrations(connection)
        except errors.LockNotAvailable:
            if time.monotonic() > deadline:
                raise
        except errors.DuplicateTable as error:
            raise StoreError(
                "The database holds another program's tables. Give Limbica one of its own."
            ) from error


def _apply_migrations(connection: psycopg.Connection) -> None:
    connection.execute(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})".encode())
    version = _stored_version(connection)  # Another server may have been first.
    if version >= schema.current_version():
        return
    if version == 0:
        _prepare(connection)
    # Waiting for the lock holds up everyone else, so it is given up soon and asked for again.
    connection.execute(b"SET LOCAL lock_timeout = '2s'; LOCK TABLE limbica_format")
    for script in schema.migrations_after(version):
        connection.execute(dialect.migration(script))
    connection.execute(b"UPDATE limbica_format SET version = %s", [schema.current_version()])


def _prepare(connection: psycopg.Connection) -> None:
    if _value(connection, b"SHOW server_encoding") != "UTF8":
        raise StoreError("The database is not in UTF-8. Create it with ENCODING 'UTF8'.")
    try:
        connection.execute(b"CREATE EXTENSION IF NOT EXISTS vector; SELECT 'halfvec'::regtype")
    except (psycopg.NotSupportedError, psycopg.ProgrammingError, errors.UndefinedFile) as error:
        raise StoreError(
            "The database needs pgvector 0.7 or newer. Install it, and have a superuser run "
            "CREATE EXTENSION vector."
        ) from error
    connection.execute(b"CREATE TABLE limbica_format AS SELECT 0 AS version")
