"""OAuth's records: from a registered client, through a user's consent, to a connection.

A connection is one client's standing access to one entity. It shows in the list of tokens, and
its access and refresh tokens end with it.
"""

import hmac
from typing import NamedTuple

from limbica.domain.access import TOKEN_PREFIX, Grant
from limbica.domain.entities import EntityName
from limbica.domain.times import DAY, HOUR, MINUTE
from limbica.operations.admin import entities
from limbica.operations.admin.access import digest, issue, token_behind
from limbica.operations.core.mind import Mind, Services
from limbica.store import credentials, oauth_clients
from limbica.store.credentials import Credential as Credential
from limbica.store.credentials import OAuthKind as OAuthKind
from limbica.store.credentials import Terms as Terms
from limbica.store.database import Transaction
from limbica.store.oauth_clients import Client as Client
from limbica.text import clean

ACCESS_LIFE = HOUR
UNAPPROVED_CLIENTS = 1_000
_UNAPPROVED_CLIENT_LIFE = DAY
_APPROVED_CLIENT_LIFE = 365 * DAY  # From its last use.
_CODE_LIFE = 5 * MINUTE
_REFRESH_LIFE = 90 * DAY
# Clients refresh in parallel, and retry when a reply is lost. A replay any later than this means
# that the secret leaked.
_REPLAY_GRACE = 10 * MINUTE


class Tokens(NamedTuple):
    access: str
    refresh: str


def register_client(services: Services, client: Client) -> None:
    now = services.clock()
    with services.database.write() as tx:
        oauth_clients.prune(tx, now, UNAPPROVED_CLIENTS - 1)
        oauth_clients.add(tx, client, now + _UNAPPROVED_CLIENT_LIFE)


def find_client(services: Services, client_id: str) -> Client | None:
    with services.database.read() as tx:
        return oauth_clients.find(tx, clean(client_id), services.clock())


def consent(
    services: Services,
    giver: Grant,
    entity: EntityName,
    terms: Terms,
    name: str,
    *,
    read_only: bool,
) -> str:
    """Make an authorization code for one entity. It never gives more than the giver has."""
    giver.require_entity(entity)
    if entity == giver.entity:
        Mind(services, entity).create_entity()
    entities.require_entity(services, entity)
    grant, now = Grant(entity, read_only=read_only or giver.read_only), services.clock()
    with services.database.write() as tx:
        parent = token_behind(tx, giver)
        secret, _ = issue(
            tx, "authorization_code", grant, now, _CODE_LIFE, parent=parent, name=name, terms=terms
        )
        oauth_clients.approve(tx, terms.client_id, now + _APPROVED_CLIENT_LIFE)
    return secret


def find(services: Services, kind: OAuthKind, secret: str, resource: str) -> Credential | None:
    """It may have been used already; `trade_in` judges that."""
    with services.database.read() as tx:
        found = credentials.find(tx, kind, digest(secret.strip()), services.clock())
    return found if found and found.terms and found.terms.resource == resource else None


def authenticate(services: Services, access_token: str, resource: str) -> Grant | None:
    """The grant has the connection's id, which outlasts its tokens."""
    found = find(services, "access_token", access_token, resource)
    return found.grant._replace(id=found.parent) if found else None


def trade_in(services: Services, shown: Credential, secret: str) -> Tokens | None:
    """Use up a code or a refresh token for new tokens. None if it is refused.

    Within the grace, a refresh token that was used gives the same successor again. So clients that
    race end up with one token, and the connection never forks into two that could both live on.
    """
    assert shown.terms
    now, grant, terms = services.clock(), shown.grant, shown.terms
    if shown.used is not None and now > shown.used + _REPLAY_GRACE:
        disconnect(services, shown)
        return None
    with services.database.write() as tx:
        refresh: str | None
        connection = shown.parent
        if credentials.use_up(tx, shown, now, now + _REFRESH_LIFE):
            if shown.kind == "authorization_code":
                _, made = issue(
                    tx, "connection", grant, now, parent=shown.parent, name=shown.name, terms=terms
                )
                connection = made.grant.id
                credentials.set_parent(tx, shown, connection)
            credentials.extend(tx, connection, now + _REFRESH_LIFE)
            oauth_clients.approve(tx, terms.client_id, now + _APPROVED_CLIENT_LIFE)
            credentials.remove_expired(tx, now)
            refresh = _successor(shown, secret)
            issue(
                tx,
                "refresh_token",
                grant,
                now,
                _REFRESH_LIFE,
                parent=connection,
                terms=terms,
                secret=refresh,
            )
        elif shown.kind != "refresh_token" or not (refresh := _newest(tx, shown, secret, now)):
            return None
        access, _ = issue(
            tx, "access_token", grant, now, ACCESS_LIFE, parent=connection, terms=terms
        )
        return Tokens(access, refresh)


def _successor(credential: Credential, secret: str) -> str:
    """Derive the next refresh token from a used one.

    It needs the secret, which the store lacks, and the record, which no client sees. So neither
    side can work it out alone.
    """
    record = f"{credential.grant.id}:{credential.created}"
    return (
        TOKEN_PREFIX + hmac.new(secret.strip().encode(), record.encode(), "sha256").hexdigest()[:48]
    )


def _newest(tx: Transaction, used: Credential, secret: str, now: int) -> str | None:
    """The refresh token that has taken a used one's place by now."""
    while True:
        secret = _successor(used, secret)
        found = credentials.find(tx, "refresh_token", digest(secret), now)
        if found is None or found.used is None:
            return secret if found else None
        used = found


def disconnect(services: Services, credential: Credential) -> None:
    """End the connection that a credential belongs to."""
    with services.database.write() as tx:
        if connection := credentials.by_id(tx, credential.parent, "connection"):
            credentials.remove(tx, connection)
