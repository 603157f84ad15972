"""Connections, transactions and migration of the SQLite file."""

import json
import os
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import apsw

from limbica.domain import pacing
from limbica.domain.errors import ConflictError, DamagedStoreError, StoreError
from limbica.store import index_files, schema
from limbica.store.database import BROKEN_CONSTRAINT, NO_ENTITY, Database, Row, Transaction

_APPLICATION_ID = int.from_bytes(b"Limb")
_BUSY_SECONDS = 60
_SCRUB_WAIT_MILLISECONDS = 2_000
_DAY_SECONDS = 24 * 3600
_COPY_KEPT_SECONDS = 30 * _DAY_SECONDS

_PRAGMAS = """
    PRAGMA page_size = 4096;  -- Each table and index takes a page, and so does each in a commit.
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;  -- A commit survives power loss,
    PRAGMA fullfsync = ON;  -- on macOS too.
    PRAGMA secure_delete = ON;  -- Released text is overwritten, not just unlinked.
    PRAGMA foreign_keys = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA journal_size_limit = 16777216;
"""

_CREATING = threading.Lock()

_DAMAGED = "is damaged. Keep a copy of it, then run `limbica doctor` or restore a backup"
_NO_ACCESS = "cannot be opened for writing. Check its folder's permissions and free space"
_DELETED = "is gone, as its folder was deleted. Nothing was saved. Restart to begin a new one"
_REPLACED = "was deleted or replaced during this write, so it was not saved. Try again"
_CAUSES: dict[type[apsw.Error], str] = {
    apsw.FullError: "cannot grow because the disk is full. Free some space; nothing was lost",
    apsw.IOError: "could not be read or written. Check that the disk is not full or failing",
    apsw.ReadOnlyError: "is read-only. Make it and its folder writable",
    apsw.CantOpenError: _NO_ACCESS,
    apsw.PermissionsError: _NO_ACCESS,
    apsw.CorruptError: _DAMAGED,
    apsw.NotADBError: _DAMAGED,
    apsw.BusyError: f"stayed locked by another process for {_BUSY_SECONDS} s. Try again",
}


@lru_cache(maxsize=512)
def _translate(sql: str) -> str:
    head, *tails = sql.removesuffix("FOR UPDATE SKIP LOCKED").split(" IN :")
    for tail in tails:
        rest = tail.lstrip("abcdefghijklmnopqrstuvwxyz_")
        head += f" IN (SELECT value FROM json_each(:{tail.removesuffix(rest)})){rest}"
    return head


class SqliteTransaction(Transaction):
    def __init__(self, connection: apsw.Connection, entity: int, file: Path | None = None) -> None:
        self._connection = connection
        self.store_file = file
        self.entity = entity

    def rows(self, sql: str, /, **parameters: Any) -> list[Row]:
        pacing.give_way()
        for name, value in parameters.items():
            if isinstance(value, list | tuple):
                parameters[name] = json.dumps(value)
        parameters["entity"] = self.entity
        return self._connection.execute(_translate(sql), parameters).fetchall()

    def run_many(self, sql: str, parameters: Iterable[dict[str, Any]], /) -> None:
        self._connection.executemany(sql, ({**row, "entity": self.entity} for row in parameters))


class SqliteDatabase(Database):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self._idle: list[apsw.Connection] = []
        self._closed = False
        self._files: dict[apsw.Connection, tuple[int, ...]] = {}  # As each connection found them.
        # It exists while a reader keeps released text in the log, whichever process released it.
        self._scrub_owed = path.with_name(f"{path.name}-scrub")
        self._names = str(path), f"{path}-wal"

    @contextmanager
    def _begin(self, entity: int, *, writing: bool) -> Iterator[Transaction]:
        with self._connection() as connection:
            with _transaction(connection, writing=writing):
                # Another process may have migrated the store since this connection opened.
                # Unlike `connection.pragma`, this is prepared only once.
                schema.refuse_newer(connection.execute("PRAGMA user_version").get)
                yield SqliteTransaction(connection, entity, self.path)
            if writing and self._files[connection] != self._identity():
                raise self._failure(_REPLACED)
            if os.access(self._scrub_owed, os.F_OK):
                self._empty_log(connection, 0)

    def _scrub(self) -> None:
        index_files.remove_outdated(self.path, self.read)
        with self._connection() as connection:
            self._empty_log(connection, _SCRUB_WAIT_MILLISECONDS)

    def _empty_log(self, connection: apsw.Connection, wait_milliseconds: int) -> None:
        """If a reader holds the log, every transaction that ends tries again, the reader's too."""
        connection.set_busy_timeout(wait_milliseconds)
        try:
            connection.wal_checkpoint(mode=apsw.SQLITE_CHECKPOINT_TRUNCATE)
            self._scrub_owed.unlink(missing_ok=True)
        except (apsw.BusyError, OSError):
            with suppress(OSError):
                _create_private(self._scrub_owed)
        finally:
            connection.set_busy_timeout(_BUSY_SECONDS * 1000)

    def is_held(self, seconds: float) -> bool:
        if self._open.stack:  # The writer may be this very thread.
            return False
        with self._connection() as connection:
            connection.set_busy_timeout(int(seconds * 1000))
            try:
                connection.execute("BEGIN IMMEDIATE; ROLLBACK")
            except apsw.BusyError:
                return True
            finally:
                connection.set_busy_timeout(_BUSY_SECONDS * 1000)
        return False

    def unreachable_copies(self) -> list[str]:
        causes = {"damaged*": "made before a repair", "format-*": "made before an upgrade"}
        held = [f"{self.path}-wal, until a backup or another reader has finished"]
        return (held if self._scrub_owed.exists() else []) + [
            f"{copy}, {cause}"
            for suffix, cause in causes.items()
            for copy in sorted(self.path.parent.glob(f"{self.path.name}.{suffix}"))
        ]

    def _upgrade_copies(self) -> list[Path]:
        return list(self.path.parent.glob(f"{self.path.name}.format-*"))

    def _drop_upgrade_copies(self) -> None:
        if copies := self._upgrade_copies():
            with self._connection() as connection:
                _drop_if_sound(copies, connection)

    def _expire_upgrade_copies(self, connection: apsw.Connection) -> None:
        with suppress(OSError, apsw.Error):  # Another process was first, or it is tried tomorrow.
            limit = time.time() - _COPY_KEPT_SECONDS
            old = [copy for copy in self._upgrade_copies() if copy.stat().st_mtime < limit]
            for copy in old:  # The check is long, so one that fails must not run at every start.
                os.utime(copy, (limit + _DAY_SECONDS,) * 2)
            if old:
                _drop_if_sound(old, connection)

    def problems(self) -> list[str]:
        with self._connection() as connection:
            return _problems(connection)

    def reindex(self) -> None:
        with self.write() as tx:
            tx.run("REINDEX")

    def close(self) -> None:
        self._closed = True
        self.close_idle_connections()

    def close_idle_connections(self) -> None:
        with suppress(IndexError):
            while True:
                self._discard(self._idle.pop())

    def _discard(self, connection: apsw.Connection) -> None:
        del self._files[connection]
        connection.close()

    def _identity(self, names: tuple[str, ...] = ()) -> tuple[int, ...]:
        """The numbers of the store's file and of its log, which differ once either is replaced."""
        try:
            return tuple(os.stat(name).st_ino for name in names or self._names)
        except OSError:
            return ()

    def _take_connection(self) -> apsw.Connection:
        """One to the files that are there now: a write to a deleted file would be lost."""
        try:
            connection = self._idle.pop()
        except IndexError:
            return self._connect()
        if self._files[connection] == self._identity():
            return connection
        self._discard(connection)
        self.close_idle_connections()
        self.on_replaced()
        return self._connect()

    @contextmanager
    def _connection(self) -> Iterator[apsw.Connection]:
        try:
            connection = self._take_connection()
            try:
                yield connection
            finally:
                self._idle.append(connection)
                if self._closed:
                    self.close()
        except apsw.ConstraintError as error:
            raise ConflictError(BROKEN_CONSTRAINT) from error
        except tuple(_CAUSES) as error:
            raise self._failure(_CAUSES[type(error)]) from error

    def _failure(self, cause: str) -> StoreError:
        kind = DamagedStoreError if cause == _DAMAGED else StoreError
        return kind(f"The store {self.path} {cause}.", location=f" {self.path}")

    def _connect(self) -> apsw.Connection:
        if not self.path.parent.is_dir():
            raise self._failure(_DELETED)
        with _CREATING, suppress(OSError):  # If it cannot be made, SQLite says why.
            _create_private(self.path)
        connection = apsw.Connection(str(self.path))
        opened = self._identity(self._names[:1])  # It may be replaced while this thread waits.
        try:
            connection.set_busy_timeout(_BUSY_SECONDS * 1000)
            version = self._checked_version(connection)
            _configure(connection)
            if version < schema.current_version():
                self._migrate(connection)
            connection.pragma("user_version")  # A read makes the log, if there is none.
            self._files[connection] = identity = opened + self._identity(self._names[1:])
            if set(self._files.values()) != {identity}:
                self.on_replaced()
            self._expire_upgrade_copies(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _checked_version(self, connection: apsw.Connection) -> int:
        version, application, tables = connection.execute(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) "
            "FROM pragma_user_version, pragma_application_id"
        ).get
        if tables and application != _APPLICATION_ID:
            raise self._failure("is another program's database. Move it aside")
        schema.refuse_newer(version)
        return int(version)

    def _migrate(self, connection: apsw.Connection) -> None:
        with _transaction(connection, writing=True):
            version = self._checked_version(connection)  # Another process may have been first.
            index_files.remove_all(self.path)  # They may be of a store that was deleted.
            if 0 < version < schema.current_version():
                self._copy_to(self.path.with_name(f"{self.path.name}.format-{version}"))
            schema.migrate(SqliteTransaction(connection, NO_ENTITY), connection.execute, version)
            connection.pragma("application_id", _APPLICATION_ID)
            connection.pragma("user_version", schema.current_version())

    def _copy_to(self, copy: Path) -> None:
        copy.unlink(missing_ok=True)
        _create_private(copy)
        with closing(apsw.Connection(str(self.path))) as source:
            source.execute("VACUUM INTO ?", (str(copy),))


def _problems(connection: apsw.Connection) -> list[str]:
    found = [row[0] for row in connection.execute("PRAGMA integrity_check(20)")]
    orphaned = {row[0] for row in connection.execute("PRAGMA foreign_key_check")}
    return [line for line in found if line != "ok"] + [
        f"rows of {table} belong to nothing" for table in sorted(orphaned)
    ]


def _drop_if_sound(copies: list[Path], connection: apsw.Connection) -> None:
    with suppress(OSError, apsw.CorruptError):  # A copy that stays is named as not reached.
        for copy in () if _problems(connection) else copies:
            copy.unlink(missing_ok=True)


def _create_private(path: Path) -> None:
    # Never opens a file that exists: closing it would drop this process's SQLite locks on it.
    os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


def _configure(connection: apsw.Connection) -> None:
    # Switching a new file to WAL ignores the busy timeout, so racing processes must retry.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute(_PRAGMAS).fetchall()
            return
        except apsw.BusyError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.01)


@contextmanager
def _transaction(connection: apsw.Connection, *, writing: bool) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")
