"""An entity's entries about itself, with every version of each."""

from itertools import groupby
from typing import NamedTuple

from limbica.store import entities
from limbica.store.database import Transaction


class Version(NamedTuple):
    name: str
    text: str
    date: int


def add(tx: Transaction, section: str, version: Version) -> None:
    entities.next_change(tx)
    tx.run(
        """INSERT INTO profile (entity_id, section, name_key, version, name, date, text)
           SELECT :entity, :section, :key, coalesce(max(version), 0) + 1, :name, :date, :text
           FROM profile WHERE entity_id = :entity AND section = :section AND name_key = :key""",
        section=section,
        key=version.name.casefold(),
        **version._asdict(),
    )


def remove(tx: Transaction, section: str, name: str) -> bool:
    removed = tx.rows(
        """DELETE FROM profile WHERE entity_id = :entity AND section = :section AND name_key = :key
           RETURNING version""",
        section=section,
        key=name.casefold(),
    )
    entities.next_change(tx)
    return bool(removed)


def entries(tx: Transaction, section: str, name: str | None = None) -> list[list[Version]]:
    """A section's entries by name, each as its versions, the current one first."""
    rows = tx.rows(
        f"""SELECT name_key, name, text, date FROM profile
            WHERE entity_id = :entity AND section = :section {"AND name_key = :key" if name else ""}
            ORDER BY name_key, version DESC""",
        section=section,
        key=name and name.casefold(),
    )
    return [[Version(*row[1:]) for row in group] for _, group in groupby(rows, lambda row: row[0])]
