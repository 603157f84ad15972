"""Running one operation in the resident process."""

import os
import sys

from limbica.domain import errors
from limbica.domain.entities import EntityName
from limbica.domain.records import Json
from limbica.runtime.resident import client
from limbica.settings import Settings


def new_key() -> str:
    return os.urandom(16).hex()


def call(settings: Settings, entity: EntityName, request: Json, *, start: bool) -> Json | None:
    """The operation's result, or None if the caller must run it itself."""
    reply = client.ask(settings, {"want": "call", "entity": str(entity), **request}, start=start)
    if reply is None:
        return None
    sys.stderr.write(reply["stderr"])
    if "error" in reply:
        raise getattr(errors, reply["error"], errors.LimbicaError)(reply["message"])
    result: Json = reply["result"]
    return result
