"""Operations and administration through a server."""

from functools import cached_property
from typing import IO
from urllib.parse import quote, urlencode

from limbica.domain.access import Grant
from limbica.domain.entities import EntityName
from limbica.domain.records import Json
from limbica.operations.core.registry import find_operation
from limbica.runtime.remote.connection import Connection


class RemoteServer:
    """Besides `run`, it has the methods of `LocalAdmin`, within the token's workspace."""

    def __init__(self, url: str, token: str | None) -> None:
        self.connection = Connection(url, token)

    @cached_property
    def own_entity(self) -> EntityName:
        """The entity that the token is for."""
        session = self.connection.read("/api/session")
        return EntityName(session["workspace"], session["entity"])

    def run(
        self,
        entity: EntityName,
        name: str,
        arguments: Json,
        project: str | None = None,
        by_user: bool = False,
    ) -> Json:
        path = f"{_path_of(entity)}/{name}"
        context = {"working_project": project, "by": by_user and "user"}
        if query := urlencode({key: value for key, value in context.items() if value}):
            path += f"?{query}"
        if find_operation(name).access == "read":
            return self.connection.read(path, arguments)
        return self.connection.write(path, arguments)

    def login_link(self, entity: EntityName) -> str:
        code = self.connection.once("POST", f"{_path_of(entity)}/login-code")["code"]
        return f"{self.connection.url}/login?code={code}"

    def create_token(self, grant: Grant, name: str | None = None) -> Json:
        workspace, entity = grant.entity
        wanted = {"entity": entity, "admin": grant.admin, "read_only": grant.read_only}
        path = f"/api/families/{workspace}/tokens"
        return self.connection.once("POST", path, wanted | {"name": name})

    def tokens(self) -> list[Json]:
        return list(self.connection.read(f"{self._own_workspace}/tokens")["items"])

    def revoke_token(self, token_id: str) -> Json:
        path = f"{self._own_workspace}/tokens/{quote(token_id, safe='', errors='replace')}"
        return self.connection.once("DELETE", path)

    def entities(self) -> list[Json]:
        return list(self.connection.read(f"{self._own_workspace}/entities")["items"])

    def delete_entity(self, entity: EntityName) -> Json:
        return self.connection.once("DELETE", _path_of(entity))

    def delete_workspace(self, workspace: str) -> Json:
        return self.connection.once("DELETE", f"/api/families/{workspace}")

    def backup(self, entity: EntityName, file: IO[bytes]) -> None:
        self.connection.download(f"{_path_of(entity)}/backup", file)

    def restore(self, entity: EntityName | None, file: IO[bytes], *, overwrite: bool) -> Json:
        own = self.own_entity  # Asked first, so that a bad token is refused before the upload.
        query = "?overwrite=true" if overwrite else ""
        return self.connection.upload(f"{_path_of(entity or own)}/restore{query}", file)

    @property
    def _own_workspace(self) -> str:
        return f"/api/families/{self.own_entity.workspace}"


def _path_of(entity: EntityName) -> str:
    return f"/api/families/{entity.workspace}/entities/{entity.name}"
