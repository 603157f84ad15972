"""Writing a backup: one entity's tables in a zip. docs/reference/formats.md has the format."""

import base64
import json
import time
import zipfile
from pathlib import Path
from typing import IO

from limbica import __version__
from limbica.domain.entities import EntityName
from limbica.domain.errors import ConflictError
from limbica.domain.times import to_iso
from limbica.operations.admin.entities import require_entity, view_of
from limbica.operations.core.mind import Services
from limbica.store import entities, memories, schema, tables
from limbica.store.database import Transaction, scoped
from limbica.store.sqlite.staging import staging
from limbica.store.tables import Table

FORMAT = "limbica-backup"
MANIFEST = "manifest.json"


def member_of(table: Table) -> str:
    return f"{table.name}.jsonl"


def write_backup(
    services: Services, name: EntityName, file: IO[bytes], *, public_only: bool = False
) -> bool:
    """It reads one snapshot, so writers neither wait for it nor show in half of it.

    Returns whether it is partial, as `public_only` left private folders out.
    """
    entity = require_entity(services, name)
    with staging(schema.current_version()) as empty:
        copied = empty.backed_up_tables()
    with zipfile.ZipFile(file, "w") as archive, services.database.read(entity.id) as tx:
        current = entities.find(tx, name)
        if current is None or current.id != entity.id:
            raise ConflictError(f"{name} was deleted or restored just now. Try again.")
        with scoped(tx, view_of(tx, public_only)):
            hidden = memories.hidden_seqs(tx) if tx.scope.hidden else None
        manifest = {
            "format": FORMAT,
            "version": schema.current_version(),
            "made_by": f"limbica {__version__}",
            "made_at": to_iso(services.clock()),
            "entity": str(name),
            "timezone": current.timezone,
            "created": current.created,
            "changes": entities.changes(tx),
            "partial": hidden is not None,
            "rows": {table.name: _write_table(tx, table, archive, hidden) for table in copied},
        }
        archive.writestr(_entry(MANIFEST), json.dumps(manifest, indent=2) + "\n")
    return hidden is not None


def is_partial(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive:
        return bool(json.loads(archive.read(MANIFEST)).get("partial"))


def _write_table(
    tx: Transaction, table: Table, archive: zipfile.ZipFile, hidden: set[int] | None
) -> int:
    count, is_shown = 0, None if hidden is None else tables.shown_filter(table, hidden)
    with archive.open(_entry(member_of(table)), "w", force_zip64=True) as member:
        for rows in tables.read_batches(tx, table):
            records = (dict(zip(table.column_names, row, strict=True)) for row in rows)
            for record in filter(is_shown, records):
                member.write(f"{json.dumps(record, ensure_ascii=False, default=_text)}\n".encode())
                count += 1
    return count


def _entry(name: str) -> zipfile.ZipInfo:
    earliest = (1980, 1, 1, 0, 0, 0)  # A zip can say no earlier time.
    entry = zipfile.ZipInfo(name, max(time.localtime()[:6], earliest))
    entry.compress_type = zipfile.ZIP_DEFLATED
    return entry


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()
