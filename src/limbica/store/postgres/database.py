"""The connections and transactions of a PostgreSQL database."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from psycopg import errors
from psycopg.pq import TransactionStatus

from limbica.domain.errors import ConflictError, StoreError, TooLargeError
from limbica.store import schema
from limbica.store.database import BROKEN_CONSTRAINT, NO_ENTITY, Database, Transaction
from limbica.store.postgres import dialect
from limbica.store.postgres.connection import WatchedConnection, connection_string
from limbica.store.postgres.migration import READ_VERSION, migrate, vector_type
from limbica.store.postgres.transaction import PostgresTransaction
from limbica.text import one_line

_IDLE_CONNECTIONS = 32
_PREPARE_AFTER_USES = 5
_PATIENT_SECONDS, _HASTY_SECONDS = 1, 0.05

# Set for each transaction, since behind a pooler a session's settings would reach other clients.
# Sequential scans are off, or a plan cached while a table was small would keep them.
_SETTINGS = "SET LOCAL lock_timeout = '60s'; SET LOCAL enable_seqscan = off; SET LOCAL jit = off"
# Let go of our locks soon if this machine is lost.
_KEEPALIVES = b"""
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3
"""
# Reading the version also holds a migration off until the transaction ends.
_BEGIN_READ = f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_SETTINGS}; {READ_VERSION}"
_BEGIN_WRITE = f"BEGIN ISOLATION LEVEL READ COMMITTED; {_SETTINGS}; {READ_VERSION}"
_LOCK_ENTITY = "SELECT FROM entities WHERE id = {:d} FOR NO KEY UPDATE"

# The classes of SQLSTATE that speak of the server's condition, and never quote stored text.
_OUTAGES = (
    psycopg.OperationalError,
    errors.ReadOnlySqlTransaction,
    errors.IdleInTransactionSessionTimeout,
    errors.InsufficientPrivilege,
)


class PostgresDatabase(Database):
    """It pools its own connections: a caller that needs a new one connects there and then.

    So a failure shows its real cause at once, and the first call after a failover finds the new
    leader, where a pool that reconnects in the background would still be backing off.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self._conninfo = connection_string(url)
        self._idle: list[psycopg.Connection] = []
        self._closed = False
        self._responsive = threading.Event()  # Clear from a timeout until the next answer.
        self._responsive.set()
        self._trying = threading.Lock()
        self._patient_callers = threading.Semaphore(2)

    @contextmanager
    def _begin(self, entity: int, *, writing: bool) -> Iterator[Transaction]:
        begin = _BEGIN_WRITE if writing else _BEGIN_READ
        if writing and entity != NO_ENTITY:
            begin += f"; {_LOCK_ENTITY.format(entity)}"
        with _plain_errors(), self._noting_timeouts():
            connection, version = self._started(begin.encode())
            try:
                schema.refuse_newer(version)
                yield PostgresTransaction(connection, entity)
                connection.commit()
            except errors.ReadOnlySqlTransaction:
                connection.close()  # Its host is no longer the leader.
                raise
            finally:
                self._put_back(connection)

    def _scrub(self) -> None:
        """PostgreSQL cannot overwrite deleted rows. `unreachable_copies` tells the user so."""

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
        """Does nothing. It would block every workspace, so it is left to the operator."""

    def close(self) -> None:
        self._closed = True
        self._close_idle()

    def _started(self, begin: bytes) -> tuple[psycopg.Connection, int]:
        """A connection inside a new transaction, and the store's version."""
        if not self._responsive.is_set():
            self._await_thaw()
        with suppress(IndexError):
            connection = self._idle.pop()
            try:
                return connection, _start(connection, begin)
            except _OUTAGES as error:
                if isinstance(error, errors.LockNotAvailable | errors.ConnectionTimeout):
                    raise
                self._close_idle()  # The database restarted or moved, so the others are dead too.
        connection = self._connect()
        return connection, _start(connection, begin)

    @contextmanager
    def _noting_timeouts(self) -> Iterator[None]:
        try:
            yield
        except errors.ConnectionTimeout:
            self._responsive.clear()
            self._close_idle()
            raise

    def _await_thaw(self) -> None:
        """Wait for a frozen database. One thread probes it, and the others give up quickly."""
        if self._trying.acquire(blocking=False):
            threading.Thread(target=self._try_frozen, name="reconnect", daemon=True).start()
        is_patient = self._patient_callers.acquire(blocking=False)
        has_thawed = self._responsive.wait(_PATIENT_SECONDS if is_patient else _HASTY_SECONDS)
        if is_patient:
            self._patient_callers.release()
        if not has_thawed:
            raise psycopg.OperationalError("it does not answer")

    def _try_frozen(self) -> None:
        try:
            self._put_back(self._connect())
            self._responsive.set()
        except errors.ConnectionTimeout:
            pass
        except (psycopg.Error, StoreError):
            self._responsive.set()  # A refusal is quick, so each caller can get its own.
        finally:
            self._trying.release()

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
        connection = WatchedConnection.open(self._conninfo)
        with _closed_on_failure(connection):
            # A pooler makes up the process id that it greets a client with.
            [(process,)] = connection.execute(b"SELECT pg_backend_pid()").fetchall()
            if process == connection.info.backend_pid:
                connection.execute(_KEEPALIVES)
                connection.prepare_threshold = _PREPARE_AFTER_USES
            migrate(connection)
            dialect.adapt(connection, vector_type(connection).oid)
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
        while cursor.rownumber is None:
            cursor.nextset()
        return int(cursor.fetchall()[0][0])
