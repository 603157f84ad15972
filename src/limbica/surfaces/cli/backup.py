"""`limbica backup` and `limbica restore`."""

import os
import tempfile
from pathlib import Path

import click

from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError
from limbica.surfaces.cli.common import current_app, json_option, show
from limbica.surfaces.cli.progress import embed_backlog
from limbica.text import counted

_PARTIAL = " The backup is partial: private folders were left out, as the token was read-only."


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
def backup(file: Path, as_json: bool) -> None:
    """Save the chosen entity, whole, in a zip. It holds no tokens or keys.

    With a read-only token it is partial: private folders are left out.
    """
    from limbica.operations.admin.backup import is_partial

    app = current_app()
    target = file.expanduser().resolve()
    if not target.parent.is_dir():
        raise InvalidInputError(f"The folder {target.parent} does not exist. Make it first.")
    if target.exists() and not (target.is_file() and _is_empty_or_zip(target)):
        raise InvalidInputError(f"{file} exists and is not a zip. Choose another name.")
    # An earlier backup of this name is replaced only by a whole new one.
    descriptor, draft = tempfile.mkstemp(".part", f"{target.name}.", target.parent)
    try:
        with open(descriptor, "wb") as archive:
            app.admin.backup(app.entity, archive)
            archive.flush()
            os.fsync(descriptor)
        os.replace(draft, target)
    finally:
        Path(draft).unlink(missing_ok=True)
    result = {"entity": str(app.entity), "file": str(target), "bytes": target.stat().st_size}
    result["partial"] = is_partial(target)
    saved = f"Saved {app.entity} in {file} ({result['bytes']:,} bytes)."
    show(result, as_json, lambda _: saved + (_PARTIAL if result["partial"] else ""))


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--overwrite", "--force", is_flag=True, help="Replace the entity if it exists.")
@json_option
def restore(file: Path, overwrite: bool, as_json: bool) -> None:
    """Bring an entity back from a backup: under its own name, or the one that --entity gives."""
    app = current_app()
    with file.open("rb") as archive:
        result = app.admin.restore(app.settings.entity, archive, overwrite=overwrite)
    entity = EntityName(result["workspace"], result["name"])
    result["pending"] = result["pending"] and embed_backlog(app, entity)
    app.refresh_files(entity)
    memories = counted(result["memories"], "memory", "memories")
    waiting = f" Still to embed: {result['pending']:,}." if result["pending"] else ""
    partial = _PARTIAL if result.get("partial") else ""
    show(result, as_json, lambda _: f"Restored {entity}, with {memories}.{waiting}{partial}")


def _is_empty_or_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) in (b"", b"PK")
