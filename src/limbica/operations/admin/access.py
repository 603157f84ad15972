"""Tokens, and the way from a token or a one-time code to a browser session."""

import hashlib
import secrets

from limbica.domain.access import TOKEN_PREFIX, Grant
from limbica.domain.errors import NotFoundError, UnauthorizedError
from limbica.domain.records import Json
from limbica.domain.times import DAY, MINUTE, to_iso
from limbica.operations.core.mind import Mind, Services
from limbica.store import credentials
from limbica.store.credentials import Credential, Kind, Terms
from limbica.store.database import Transaction
from limbica.text import clean, one_line

CODE_LIFE = 10 * MINUTE
SESSION_LIFE = 30 * DAY

_REFUSALS = {
    "token": "The token is unknown or was revoked. Make one with `limbica token create`.",
    "code": "The login link was used already or is too old. Get another with `limbica open`.",
    "session": "The session has ended. Log in again.",
}


def create_token(services: Services, grant: Grant, name: str | None = None) -> Json:
    """Make a token, and its entity if need be. This reply is the only place that shows it."""
    Mind(services, grant.entity).create_entity()
    with services.database.write() as tx:
        secret, token = issue(tx, "token", grant._replace(owner=False), services.clock(), name=name)
    return {"token": secret, **_describe(token)}


def list_tokens(services: Services, workspace: str | None = None) -> list[Json]:
    with services.database.read() as tx:
        found = credentials.tokens_and_connections(tx, workspace, services.clock())
    return list(map(_describe, found))


def ever_had_token(services: Services) -> bool:
    with services.database.read() as tx:
        return credentials.ever_had_token(tx)


def revoke_token(services: Services, token_id: str, workspace: str | None = None) -> Json:
    """End a token or a connection, and the sessions and connections that came from it."""
    with services.database.write() as tx:
        token = credentials.by_id(tx, clean(token_id), "token", "connection")
        if token is None or workspace not in (None, token.grant.entity.workspace):
            raise NotFoundError("No token has that id. `limbica token list` shows the ids.")
        credentials.remove(tx, token)
    return _describe(token) | {"revoked": True}


def list_connections(services: Services, grant: Grant) -> list[Json]:
    with services.database.read() as tx:
        found = _connections(tx, grant, services.clock())
    return [_describe(one) | {"can_end": can_end} for one, can_end in found]


def end_connection(services: Services, grant: Grant, connection_id: str) -> Json:
    with services.database.write() as tx:
        for connection, can_end in _connections(tx, grant, services.clock()):
            if connection.grant.id == connection_id:
                if not can_end:
                    grant.require_writer()
                credentials.remove(tx, connection)
                return _describe(connection) | {"revoked": True}
    raise NotFoundError("No connected app has that id.")


def _connections(tx: Transaction, grant: Grant, now: int) -> list[tuple[Credential, bool]]:
    """The OAuth connections that a login may see, each with whether it may end it.

    Those are the ones that its token allowed, and for an admin all that it can reach.
    """
    token = token_behind(tx, grant)
    workspace = None if grant.owner else grant.entity.workspace
    found = []
    for one in credentials.tokens_and_connections(tx, workspace, now):
        is_own = token is not None and one.parent == token
        if one.kind == "connection" and (is_own or grant.admin):
            found.append((one, is_own or not grant.read_only))
    return found


def token_behind(tx: Transaction, giver: Grant) -> str | None:
    """The id of the token that a login came from. Revoking it also ends the login's connections."""
    credential_id = giver.id
    while credential_id:
        credential = credentials.by_id(tx, credential_id, "session", "token")
        if credential is None:
            raise UnauthorizedError("The session has ended. Log in again.")
        if credential.kind == "token":
            break
        credential_id = credential.parent
    return credential_id


def authenticate(services: Services, kind: Kind, secret: str) -> Grant:
    """It asks the store every time, so a revocation holds at once on every server."""
    with services.database.read() as tx:
        return _require(tx, kind, secret, services.clock()).grant


def create_code(services: Services, grant: Grant) -> Json:
    """Make a code that logs one browser in."""
    with services.database.write() as tx:
        secret, code = issue(tx, "code", grant, services.clock(), CODE_LIFE, parent=grant.id)
    return {"code": secret, "id": code.grant.id}


def start_session(services: Services, kind: Kind, secret: str, browser: str) -> tuple[str, Grant]:
    """Trade a token or a code for a session's secret. A code is used up."""
    now = services.clock()
    authenticate(services, kind, secret)  # Checked first, so a wrong guess takes no write lock.
    with services.database.write() as tx:
        shown = _require(tx, kind, secret, now)
        if kind == "code" and not credentials.remove(tx, shown):
            raise UnauthorizedError(_REFUSALS[kind])
        credentials.remove_expired(tx, now)
        parent = shown.parent if kind == "code" else shown.grant.id
        session_secret, session = issue(
            tx, "session", shown.grant, now, SESSION_LIFE, parent=parent, name=digest(browser)
        )
    return session_secret, session.grant


def end_session(services: Services, grant: Grant) -> None:
    """End a session, and any that it replaced in the same browser."""
    with services.database.write() as tx:
        if session := credentials.by_id(tx, grant.id, "session"):
            credentials.remove(tx, session)
            credentials.remove_sessions_named(tx, session.name or "")


def prove_store(services: Services, code_id: str, port: int) -> str | None:
    """A proof that this process can read a login code in the store, without revealing the code.

    The proof includes the port, so a listener on another port cannot relay the challenge.
    """
    with services.database.read() as tx:
        code = credentials.by_id(tx, clean(code_id), "code")
    return digest(f"{code.digest}:{port}") if code else None


def issue(
    tx: Transaction,
    kind: Kind,
    grant: Grant,
    now: int,
    life: int | None = None,
    *,
    parent: str | None = None,
    name: str | None = None,
    terms: Terms | None = None,
    secret: str | None = None,
) -> tuple[str, Credential]:
    """Store a new credential, and return it with its secret."""
    secret = secret or TOKEN_PREFIX + secrets.token_hex(24)
    credential = Credential(
        grant._replace(id=secrets.token_hex(6)),
        kind,
        digest(secret),
        now,
        expires=life and now + life,
        parent=parent,
        name=one_line(clean(name or "")) or None,
        terms=terms,
    )
    credentials.add(tx, credential)
    return secret, credential


def _require(tx: Transaction, kind: Kind, secret: str, now: int) -> Credential:
    credential = credentials.find(tx, kind, digest(secret.strip()), now)
    if credential is None:
        raise UnauthorizedError(_REFUSALS[kind])
    return credential


def digest(secret: str) -> str:
    # The secrets are 192 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _describe(token: Credential) -> Json:
    grant = token.grant
    return {
        "id": grant.id,
        "name": token.name,
        "workspace": grant.entity.workspace,
        "entity": grant.entity.name,
        "admin": grant.admin,
        "read_only": grant.read_only,
        "created": to_iso(token.created),
        "oauth": token.terms is not None,
        "redirect_uri": token.terms.redirect_uri if token.terms else None,
    }
