"""Entities, their change counter and their small named values."""

import json
import os
from typing import Any

from limbica.domain.entities import Entity, EntityName
from limbica.domain.errors import NotFoundError
from limbica.store.database import Row, Transaction

_SELECT = "SELECT id, workspace, name, timezone, created, changes FROM entities"


def _entity(row: Row) -> Entity:
    entity_id, workspace, name, timezone, created, changes = row
    return Entity(entity_id, EntityName(workspace, name), timezone, created, changes)


def find(tx: Transaction, name: EntityName) -> Entity | None:
    row = tx.row(f"{_SELECT} WHERE workspace = :workspace AND name = :name", **name._asdict())
    return _entity(row) if row else None


def every(tx: Transaction, workspace: str | None = None) -> list[Entity]:
    where = "WHERE workspace = :workspace" if workspace else ""
    rows = tx.rows(f"{_SELECT} {where} ORDER BY workspace, name", workspace=workspace)
    return [_entity(row) for row in rows]


def new_id() -> int:
    # A random id is never used again, so no cache can mistake a new entity for a deleted one.
    return int.from_bytes(os.urandom(6)) + 1


def create(tx: Transaction, name: EntityName, timezone: str, now: int) -> bool:
    """Make the entity unless it exists, and say whether this call did.

    In a transaction for an id from `new_id`, the entity gets that id.
    """
    created = tx.row(
        """INSERT INTO entities (id, workspace, name, timezone, created)
           VALUES (:id, :workspace, :name, :timezone, :now)
           ON CONFLICT DO NOTHING RETURNING id""",
        id=tx.entity or new_id(),
        timezone=timezone,
        now=now,
        **name._asdict(),
    )
    return created is not None


def lock(tx: Transaction, name: EntityName) -> int | None:
    """Keep another entity's writers out until this transaction ends, and return its id."""
    entity_id: int | None = tx.value(
        """UPDATE entities SET changes = changes WHERE workspace = :workspace AND name = :name
           RETURNING id""",
        **name._asdict(),
    )
    return entity_id


def delete(tx: Transaction, name: EntityName) -> None:
    """Remove an entity and every row that hangs from it."""
    tx.run("DELETE FROM entities WHERE workspace = :workspace AND name = :name", **name._asdict())


def set_timezone(tx: Transaction, timezone: str) -> None:
    tx.run("UPDATE entities SET timezone = :timezone WHERE id = :entity", timezone=timezone)


def changes(tx: Transaction) -> int:
    return int(tx.value("SELECT changes FROM entities WHERE id = :entity") or 0)


def set_changes(tx: Transaction, changes: int) -> None:
    tx.run("UPDATE entities SET changes = :changes WHERE id = :entity", changes=changes)


def next_change(tx: Transaction) -> int:
    change = tx.value(
        "UPDATE entities SET changes = changes + 1 WHERE id = :entity RETURNING changes"
    )
    if change is None:
        raise NotFoundError("The entity was deleted while this call ran.")
    return int(change)


def get_state(tx: Transaction, name: str) -> Any:
    value = tx.value(
        "SELECT value FROM entity_state WHERE entity_id = :entity AND name = :name", name=name
    )
    return None if value is None else json.loads(value)


def states(tx: Transaction) -> dict[str, Any]:
    rows = tx.rows("SELECT name, value FROM entity_state WHERE entity_id = :entity")
    return {name: json.loads(value) for name, value in rows}


def set_state(tx: Transaction, name: str, value: Any) -> None:
    tx.run(
        """INSERT INTO entity_state (entity_id, name, value) VALUES (:entity, :name, :value)
           ON CONFLICT (entity_id, name) DO UPDATE SET value = excluded.value""",
        name=name,
        value=json.dumps(value),
    )
