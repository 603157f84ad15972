"""Listing and deleting entities and workspaces."""

from limbica.domain.entities import Entity, EntityName
from limbica.domain.errors import NotFoundError
from limbica.domain.projects import Scope, scope_of
from limbica.domain.records import Json
from limbica.domain.times import to_iso
from limbica.operations.core.mind import Mind, Services
from limbica.store import (
    credentials,
    embedding_queue,
    entities,
    memories,
    project_roots,
    provider_keys,
    remains,
)
from limbica.store.database import Transaction, scoped


def reach_store(services: Services) -> None:
    """Open the store, migrating it if need be, or raise the reason why it cannot be."""
    with services.database.read():
        pass


def every_entity(services: Services, workspace: str | None = None) -> list[Entity]:
    with services.database.read() as tx:
        return entities.every(tx, workspace)


def view_of(tx: Transaction, public_only: bool) -> Scope:
    return scope_of(None, project_roots.private_projects(tx) if public_only else {})


def describe(services: Services, entity: Entity, *, public_only: bool = False) -> Json:
    with services.database.read(entity.id) as tx, scoped(tx, view_of(tx, public_only)):
        return {
            **entity.name._asdict(),
            "timezone": entity.timezone,
            "created": to_iso(entity.created),
            "memories": sum(memories.count_by_type(tx).values()),
            "pending": embedding_queue.pending(tx),
        }


def require_entity(services: Services, name: EntityName) -> Entity:
    entity = Mind(services, name).entity
    if entity is None:
        raise NotFoundError(f"There is no entity {name}. `limbica entity list` names them all.")
    return entity


def delete_entity(services: Services, name: EntityName) -> Json:
    """Erase an entity with its tokens, which could otherwise bring it back."""
    entity = require_entity(services, name)
    with services.database.write() as tx:
        _erase(tx, entity)
    return _deleted(services, [entity])


def delete_workspace(services: Services, workspace: str) -> Json:
    with services.database.write() as tx:
        members = entities.every(tx, workspace)
        if not members:
            raise NotFoundError(
                f"There is no workspace {workspace}. `limbica workspace list` names them all."
            )
        for entity in members:
            _erase(tx, entity)
    return _deleted(services, members)


def _erase(tx: Transaction, entity: Entity) -> None:
    credentials.remove_for(tx, entity.name)
    entities.lock(tx, entity.name)
    remains.keep(tx, entity)
    entities.delete(tx, entity.name)
    # Whoever takes the workspace's name next must not inherit its keys.
    if not entities.every(tx, entity.name.workspace):
        provider_keys.remove(tx, entity.name.workspace)


def _deleted(services: Services, erased: list[Entity]) -> Json:
    services.database.scrub()
    services.database.drop_upgrade_copies()
    return {
        "deleted": [str(entity.name) for entity in erased],
        "not_reached": [
            "backups made before now",
            "transcripts that a host keeps",
            *services.database.unreachable_copies(),
        ],
    }
