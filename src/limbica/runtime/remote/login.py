"""A link that logs the store's owner in to a server on this machine."""

from contextlib import closing
from urllib.parse import urlsplit

from limbica.domain.access import Grant
from limbica.domain.entities import EntityName
from limbica.domain.errors import ConflictError, LimbicaError
from limbica.operations.admin import access
from limbica.operations.core.mind import Services
from limbica.runtime.remote.connection import Connection, UnreachableError


def owner_login_link(services: Services, entity: EntityName, url: str) -> str | None:
    """None if nothing listens there. Only a server on this very store is trusted with a code."""
    taken = ConflictError(
        f"{url} is taken by another program, or by a server on another store. "
        "Stop it, or choose another --port."
    )
    with closing(Connection(url, None)) as connection:
        try:
            connection.read("/healthz")
        except LimbicaError as error:
            if isinstance(error, UnreachableError) and error.__cause__:
                return None
            raise taken from error
        code = access.create_code(services, Grant(entity, admin=True, owner=True))
        proof = connection.read(f"/healthz?prove={code['id']}").get("proof")
    if proof != access.prove_store(services, code["id"], urlsplit(url).port or 80):
        raise taken
    return f"{connection.url}/login?code={code['code']}"
