"""The SDK's provider protocol, on Limbica's store."""

import base64
import hmac
import re
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import unquote, urlencode

from mcp.server.auth import provider as sdk
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken
from pydantic import AnyUrl
from starlette.concurrency import run_in_threadpool

from limbica.domain.times import SECOND
from limbica.operations.admin import oauth
from limbica.operations.admin.access import digest
from limbica.operations.core.mind import Services
from limbica.surfaces.http.oauth.issuer import LOOPBACK, Issuer

CONSENT_PATH = "/consent"
S256_CHALLENGE = re.compile(r"[A-Za-z0-9_-]{43}")

_STATE_CHARACTERS = 4_000
# A browser would run or show these itself. Other schemes, such as cursor://, open an app.
_BROWSER_SCHEMES = {"about", "blob", "data", "file", "filesystem", "javascript", "vbscript"}


class RegisteredClient(OAuthClientInformationFull):
    def validate_scope(self, requested_scope: str | None) -> None:
        """Limbica has no scopes: the user chooses the rights, whatever a client asks for."""

    def validate_redirect_uri(self, redirect_uri: AnyUrl | None) -> AnyUrl:
        """A program on the user's machine listens on whichever port is free (RFC 8252, 7.3)."""
        registered = map(_without_loopback_port, self.redirect_uris or ())
        if redirect_uri and _without_loopback_port(redirect_uri) in registered:
            return redirect_uri
        return super().validate_redirect_uri(redirect_uri)


class Provider(
    sdk.OAuthAuthorizationServerProvider[sdk.AuthorizationCode, sdk.RefreshToken, sdk.AccessToken]
):
    """One for each request. The SDK passes on neither its `resource` nor its client's secret."""

    def __init__(
        self, services: Services, issuer: Issuer, form: Mapping[str, str], authorization: str
    ) -> None:
        self._services = services
        self._issuer = issuer
        self._form = form
        self._secrets_shown = [form.get("client_secret", ""), _basic_password(authorization)]
        self._loaded: oauth.Credential | None = None

    async def register_client(self, client_info: OAuthClientInformationFull) -> None:
        if not all(map(_is_safe_redirect, client_info.redirect_uris or ())):
            raise sdk.RegistrationError(
                "invalid_redirect_uri",
                "A redirect address must be https, http on localhost, or an app's own scheme, "
                "with no user name or fragment.",
            )
        metadata = client_info.model_dump(mode="json", exclude={"client_secret"}, exclude_none=True)
        secret = client_info.client_secret
        client = oauth.Client(client_info.client_id, metadata, secret and digest(secret))
        await run_in_threadpool(oauth.register_client, self._services, client)

    async def get_client(self, client_id: str) -> RegisteredClient | None:
        client = await run_in_threadpool(oauth.find_client, self._services, client_id)
        if client is None:
            return None
        # The SDK compares plain secrets, and we store only a digest. So we give it the secret that
        # the client sent if that is right, and a random one otherwise.
        secret = None
        if stored := client.secret_digest:
            right = (one for one in self._secrets_shown if hmac.compare_digest(digest(one), stored))
            secret = next(right, secrets.token_hex())
        return RegisteredClient.model_validate(client.metadata | {"client_secret": secret})

    async def authorize(
        self, client: OAuthClientInformationFull, params: sdk.AuthorizationParams
    ) -> str:
        """Nothing is stored for a stranger: the request rides in the consent page's address."""
        if params.resource and not self._issuer.serves(params.resource):
            raise sdk.AuthorizeError("invalid_target", self._only_resource)
        if not S256_CHALLENGE.fullmatch(params.code_challenge):
            raise sdk.AuthorizeError("invalid_request", "code_challenge is no S256 challenge.")
        if len(params.state or "") > _STATE_CHARACTERS:
            raise sdk.AuthorizeError("invalid_request", "state is too long.")
        query = {
            "client_id": client.client_id,
            "redirect_uri": params.redirect_uri_provided_explicitly and params.redirect_uri,
            "code_challenge": params.code_challenge,
            "state": params.state,
        }
        return f"{CONSENT_PATH}?{urlencode({name: one for name, one in query.items() if one})}"

    async def load_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: str
    ) -> sdk.AuthorizationCode | None:
        terms = await self._load("authorization_code", authorization_code)
        if terms is None:
            return None
        return sdk.AuthorizationCode(
            code=authorization_code,
            scopes=[],
            expires_at=time.time() + 60,  # The store has checked its age.
            client_id=terms.client_id,
            code_challenge=terms.code_challenge,
            redirect_uri=AnyUrl(terms.redirect_uri),
            redirect_uri_provided_explicitly=terms.redirect_uri_given,
        )

    async def load_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: str
    ) -> sdk.RefreshToken | None:
        terms = await self._load("refresh_token", refresh_token)
        scopes = self._form.get("scope", "").split()
        if terms is None:
            return None
        return sdk.RefreshToken(token=refresh_token, client_id=terms.client_id, scopes=scopes)

    async def load_access_token(self, token: str) -> sdk.AccessToken | None:
        terms = await self._load("access_token", token)
        if terms is None:
            return None
        return sdk.AccessToken(token=token, client_id=terms.client_id, scopes=[])

    async def exchange_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: sdk.AuthorizationCode
    ) -> OAuthToken:
        return await self._trade_in(authorization_code.code)

    async def exchange_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: sdk.RefreshToken, scopes: list[str]
    ) -> OAuthToken:
        return await self._trade_in(refresh_token.token)

    async def revoke_token(self, token: sdk.AccessToken | sdk.RefreshToken) -> None:
        assert self._loaded
        await run_in_threadpool(oauth.disconnect, self._services, self._loaded)

    @property
    def _only_resource(self) -> str:
        return f"This server issues tokens only for {self._issuer.resource}."

    async def _load(self, kind: oauth.OAuthKind, secret: str) -> oauth.Terms | None:
        resource = self._issuer.resource
        self._loaded = await run_in_threadpool(oauth.find, self._services, kind, secret, resource)
        return self._loaded.terms if self._loaded else None

    async def _trade_in(self, secret: str) -> OAuthToken:
        assert self._loaded
        if (resource := self._form.get("resource")) and not self._issuer.serves(resource):
            raise sdk.TokenError("invalid_target", self._only_resource)
        tokens = await run_in_threadpool(oauth.trade_in, self._services, self._loaded, secret)
        if tokens is None:
            raise sdk.TokenError("invalid_grant", "It was used already, and works only once.")
        return OAuthToken(
            access_token=tokens.access,
            refresh_token=tokens.refresh,
            expires_in=oauth.ACCESS_LIFE // SECOND,
        )


def _basic_password(authorization: str) -> str:
    with suppress(ValueError):
        pair = base64.b64decode(authorization.removeprefix("Basic ")).decode()
        return unquote(pair.partition(":")[2])
    return ""


def _without_loopback_port(address: AnyUrl) -> object:
    if address.scheme != "http" or (address.host or "").strip("[]") not in LOOPBACK:
        return address
    login = address.username, address.password
    return login, address.host, address.path, address.query, address.fragment


def _is_safe_redirect(address: AnyUrl) -> bool:
    if address.fragment is not None or address.username or address.password:
        return False
    if address.scheme == "http":
        return (address.host or "").strip("[]") in LOOPBACK
    return address.scheme not in _BROWSER_SCHEMES
