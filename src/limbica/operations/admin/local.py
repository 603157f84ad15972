"""What the commands can do to a store that this process opens itself.

`limbica.runtime.remote.server.RemoteServer` does the same through a server.
"""

from typing import IO

from limbica.domain.access import Grant
from limbica.domain.entities import EntityName
from limbica.domain.records import Json
from limbica.operations.admin import access, backup, entities, restore
from limbica.operations.core.mind import Services


class LocalAdmin:
    def __init__(self, services: Services) -> None:
        self._services = services

    def create_token(self, grant: Grant, name: str | None = None) -> Json:
        return access.create_token(self._services, grant, name)

    def tokens(self) -> list[Json]:
        return access.list_tokens(self._services)

    def revoke_token(self, token_id: str) -> Json:
        return access.revoke_token(self._services, token_id)

    def entities(self) -> list[Json]:
        found = entities.every_entity(self._services)
        return [entities.describe(self._services, entity) for entity in found]

    def delete_entity(self, entity: EntityName) -> Json:
        return entities.delete_entity(self._services, entity)

    def delete_workspace(self, workspace: str) -> Json:
        return entities.delete_workspace(self._services, workspace)

    def backup(self, entity: EntityName, file: IO[bytes]) -> None:
        backup.write_backup(self._services, entity, file)

    def restore(self, entity: EntityName | None, file: IO[bytes], *, overwrite: bool) -> Json:
        return restore.restore_backup(self._services, entity, file, overwrite=overwrite)
