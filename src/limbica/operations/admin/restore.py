"""Restoring a backup: check all of it in a scratch store, then swap it in with one commit."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from limbica.domain.entities import EntityName
from limbica.domain.errors import ConflictError
from limbica.domain.records import Json
from limbica.operations.admin.backup_reader import BackupReader, damaged
from limbica.operations.admin.entities import describe, require_entity
from limbica.operations.core.mind import Mind, Services
from limbica.operations.memory import saving
from limbica.operations.memory.profile import get_profile
from limbica.operations.reminders.startup import get_startup
from limbica.store import entities, ledger, memories, schema, tables
from limbica.store.database import Transaction
from limbica.store.sqlite.staging import Staging, staging

_BATCH = 200
# What zipfile raises for a cut-off, corrupt, encrypted or unusual file.
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
# What reading a value of the wrong shape raises.
_BAD_CONTENT = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def restore_backup(
    services: Services, name: EntityName | None, file: IO[bytes], *, overwrite: bool
) -> Json:
    """With no name, the entity gets the one that it had. One that holds nothing is replaced."""
    with _refusing_damage():
        backup = BackupReader(file)
    name = name or backup.manifest.entity
    with staging(backup.manifest.version) as staged:
        with _refusing_damage():
            _stage(backup, staged)
        # Under a new id, so that every running process drops what it has cached of the old one.
        with services.database.write(entities.new_id()) as tx:
            _make_way(staged, tx, name, overwrite=overwrite, partial=backup.manifest.partial)
            if not entities.create(tx, name, backup.manifest.timezone, backup.manifest.created):
                raise _taken(name)
            _copy(staged, tx)
            with _refusing_damage():
                _try_waking(Mind(services, name), tx)
    services.database.scrub()
    return describe(services, require_entity(services, name)) | {"partial": backup.manifest.partial}


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _BAD_ZIP as error:
        raise damaged("it is cut off, corrupt or not a zip") from error
    except _BAD_CONTENT as error:
        raise damaged("it holds a record that cannot be read") from error
    except ConflictError as error:
        raise damaged(f"its rows contradict each other ({error})") from error


def _stage(backup: BackupReader, staged: Staging) -> None:
    manifest = backup.manifest
    expected = staged.backed_up_tables()
    backup.require_only(expected)
    with staged.checking_constraints():
        entities.create(staged, manifest.entity, manifest.timezone, manifest.created)
        for table in expected:
            tables.insert(staged, table, backup.rows(table))
        staged.migrate(schema.current_version())
    if tables.highest_change(staged) > manifest.changes:
        raise damaged("its change counter is behind its rows")
    entities.set_changes(staged, manifest.changes)
    # Run the entity's usual reads once now, so that a bad record fails the restore.
    ledger.replay(staged, ledger.BEGINNING)
    for batch in memories.pages(staged, _BATCH):
        saving.present_all(staged, batch)
        for memory in batch:
            "".join([memory.headline, *memory.indexed_texts()]).encode()


def _make_way(
    staged: Staging, tx: Transaction, name: EntityName, *, overwrite: bool, partial: bool
) -> None:
    if old := entities.lock(tx, name):
        used = any(tables.has_rows_of(tx, table, old) for table in staged.backed_up_tables())
        if used and partial:
            raise ConflictError(
                f"The backup is partial: a read-only token made it, so it lacks the private "
                f"folders. It cannot replace {name}. Restore it under another name with --entity."
            )
        if used and not overwrite:
            raise _taken(name)
        entities.delete(tx, name)


def _taken(name: EntityName) -> ConflictError:
    return ConflictError(
        f"The entity {name} exists already. Pass --overwrite to replace all that it holds, "
        "or choose another name with --entity."
    )


def _try_waking(mind: Mind, tx: Transaction) -> None:
    """The last check before the commit: a briefing must work on the restored entity."""
    mind.entity = entities.find(tx, mind.name)
    entities.states(tx)
    get_startup(mind)
    get_profile(mind)


def _copy(staged: Staging, tx: Transaction) -> None:
    entities.set_changes(tx, entities.changes(staged))
    for table in staged.backed_up_tables():
        for rows in tables.read_batches(staged, table):
            tables.insert(tx, table, rows)
    for batch in memories.pages(staged, _BATCH):
        for memory in batch:
            saving.index_whole(tx, memory)
