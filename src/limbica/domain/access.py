"""What the holder of a token or a browser session may do."""

from typing import NamedTuple

from limbica.domain.entities import EntityName
from limbica.domain.errors import ForbiddenError, NotFoundError

TOKEN_PREFIX = "lmb_"


class Grant(NamedTuple):
    """A credential's rights. What it cannot reach is reported as missing, so names do not leak."""

    entity: EntityName
    admin: bool = False  # Reaches every entity of the workspace, and its settings.
    read_only: bool = False
    id: str | None = None  # The id of the credential that was shown. The store's owner needs none.
    owner: bool = False  # Logged in from the store itself, so an admin of every workspace.

    def reaches(self, entity: EntityName) -> bool:
        return entity == self.entity or (self.admin and self.is_within(entity.workspace))

    def is_within(self, workspace: str) -> bool:
        return self.owner or workspace == self.entity.workspace

    def require_entity(self, entity: EntityName) -> None:
        if not self.reaches(entity):
            raise NotFoundError(f"There is no such entity for this token; it is for {self.entity}.")

    def require_workspace(self, workspace: str) -> None:
        if not self.is_within(workspace):
            raise NotFoundError(
                f"There is no such workspace for this token; it is for {self.entity.workspace}."
            )

    def require_admin(self) -> None:
        if not self.admin:
            raise ForbiddenError(
                "This needs an admin token. Make one with `limbica token create --admin`."
            )

    def require_writer(self) -> None:
        if self.read_only:
            raise ForbiddenError(
                "The token is read-only. Use one made without --read-only, or connect again and "
                "allow changes."
            )
