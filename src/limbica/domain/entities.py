"""An entity is one agent's self; a workspace holds entities that belong together."""

import re
from typing import NamedTuple

from limbica.domain.errors import InvalidInputError
from limbica.text import one_line

DEFAULT_WORKSPACE = "home"
DEFAULT_ENTITY = "agent"
# These are routes of the server, which also serves each workspace at /<workspace>.
RESERVED_NAMES = frozenset({"api", "healthz", "login", "logout", "mcp", "metrics", "static"})


class EntityName(NamedTuple):
    workspace: str = DEFAULT_WORKSPACE
    name: str = DEFAULT_ENTITY

    @classmethod
    def parse(cls, text: str) -> "EntityName":
        """Read `[WORKSPACE/]NAME`."""
        parts = text.strip().split("/", 1)
        for part in parts:
            if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,62}", part):
                raise InvalidInputError(
                    f"entity {one_line(text, 80)!r} must be [WORKSPACE/]NAME, each of at most 63 "
                    "lower-case letters, digits and hyphens."
                )
            if part in RESERVED_NAMES:
                raise InvalidInputError(f"entity name {part!r} is reserved; choose another.")
        return cls(*parts) if len(parts) == 2 else cls(DEFAULT_WORKSPACE, parts[0])

    def __str__(self) -> str:
        return f"{self.workspace}/{self.name}"


class Entity(NamedTuple):
    id: int
    name: EntityName
    timezone: str
    created: int
    changes: int  # Its change counter, when it was looked up.
