"""The numbered, forward-only migrations. A store's version is the number of its last one."""

import os
from functools import cache

from limbica.domain.errors import StoreError

_FOLDER = os.path.join(os.path.dirname(__file__), "migrations")


@cache
def _files() -> dict[int, str]:
    names = sorted(name for name in os.listdir(_FOLDER) if name.endswith(".sql"))
    return {int(name.partition("_")[0]): os.path.join(_FOLDER, name) for name in names}


def current_version() -> int:
    return max(_files())


def migrations_after(version: int, up_to: int | None = None) -> list[str]:
    """The scripts, in SQLite's dialect, that bring a store of this version up to date."""
    scripts = []
    for number, path in _files().items():
        if version < number <= (up_to or number):
            with open(path, encoding="utf-8") as file:
                scripts.append(file.read())
    return scripts


def refuse_newer(version: int) -> None:
    if version > current_version():
        raise StoreError(
            f"The store has format {version}, from a newer release of Limbica; this one reads up "
            f"to format {current_version()}. Upgrade Limbica and restart it. Nothing was changed."
        )
