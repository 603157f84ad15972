"""The numbered, forward-only migrations. A store's version is the number of its last one."""

import os
from collections.abc import Callable
from functools import cache

from limbica import __version__
from limbica.domain.errors import StoreError
from limbica.store.database import Transaction

_FOLDER = os.path.join(os.path.dirname(__file__), "migrations")


@cache
def _files() -> dict[int, str]:
    names = sorted(name for name in os.listdir(_FOLDER) if name.endswith(".sql"))
    return {int(name.partition("_")[0]): os.path.join(_FOLDER, name) for name in names}


def current_version() -> int:
    return max(_files())


def migrate(
    tx: Transaction, run_script: Callable[[str], object], version: int, up_to: int | None = None
) -> None:
    """Bring a store of this version up to date. The scripts are in SQLite's dialect."""
    for number, path in _files().items():
        if version < number <= (up_to or number):
            with open(path, encoding="utf-8") as file:
                run_script(file.read())
            if number == 7:
                from limbica.store.format_6 import split_bodies

                split_bodies(tx)
            elif number == 13:
                from limbica.store.format_12 import list_sayings

                list_sayings(tx)
            elif path.endswith("_authors.sql"):
                from limbica.store.note_authors import attribute_notes

                attribute_notes(tx)
            elif path.endswith("_proposals.sql"):
                from limbica.store.note_statuses import judge_notes

                judge_notes(tx)
            elif path.endswith("_distiller.sql"):
                from limbica.store.distilling import add_stored

                add_stored(tx)


def refuse_newer(version: int) -> None:
    if version > current_version():
        raise StoreError(
            f"The store was written by a newer version of Limbica than this one, {__version__}. "
            "Upgrade Limbica and restart it. Nothing was changed."
        )
