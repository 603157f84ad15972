"""The routes that an OAuth client calls. They need no token, so their use is bounded."""

from urllib.parse import parse_qsl

from mcp.server.auth.handlers.metadata import MetadataHandler
from mcp.server.auth.provider import construct_redirect_uri
from mcp.server.auth.routes import (
    build_metadata,
    cors_middleware,
    create_auth_routes,
    create_protected_resource_routes,
)
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions, RevocationOptions
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.routing import Route, Router
from starlette.types import Message, Receive, Scope, Send

from limbica.surfaces.http.messages import app_of, chunks, issuer_of
from limbica.surfaces.http.oauth.issuer import RESOURCE_METADATA_PATH, Issuer
from limbica.surfaces.http.oauth.provider import CONSENT_PATH, Provider
from limbica.surfaces.http.pages import error_page, wants_page
from limbica.surfaces.http.rate_limit import RateLimit

_SERVER_METADATA_PATH = "/.well-known/oauth-authorization-server"
PATHS = (
    RESOURCE_METADATA_PATH,
    f"{RESOURCE_METADATA_PATH}/mcp",
    _SERVER_METADATA_PATH,
    "/authorize",
    "/register",
    "/revoke",
    "/token",
)
REGISTRATIONS_PER_ADDRESS = 30  # A minute.
_REGISTRATIONS = 120
_BODY_BYTES = 8 * 1024
_TOO_MANY = "Too many clients are registering. Try again in a minute."
_NOT_REGISTERED = (
    "The app that sent you here is not registered, or not for the address that it wants to return "
    "to. Remove Limbica from that app, and add it again."
)


class OAuthEndpoints:
    def __init__(self) -> None:
        self._per_address = RateLimit(REGISTRATIONS_PER_ADDRESS, _TOO_MANY)
        self._overall = RateLimit(_REGISTRATIONS, _TOO_MANY)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        issuer = issuer_of(request)
        if (request.method, scope["path"]) == ("POST", "/register"):
            self._per_address.count(request.client and request.client.host)
            self._overall.count(None)
        body = b"".join([chunk async for chunk in chunks(request, _BODY_BYTES)])

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        form = dict(parse_qsl(body.decode(errors="replace")))
        authorization = request.headers.get("authorization", "")
        provider = Provider(app_of(request).services, issuer, form, authorization)
        if wants_page(request):
            send = _with_errors_as_pages(request, send)
        await Router(_routes(provider, issuer))(scope, replay, _with_issuer(issuer, send))


def _with_errors_as_pages(request: Request, send: Send) -> Send:
    """The SDK answers JSON when it cannot trust the address to send a browser back to."""
    is_replaced = False

    async def replacing(message: Message) -> None:
        nonlocal is_replaced
        if message.get("status") == 400:
            is_replaced = True
            await error_page(400, _NOT_REGISTERED)(request.scope, request.receive, send)
        elif not is_replaced:
            await send(message)

    return replacing


def _with_issuer(issuer: Issuer, send: Send) -> Send:
    """An error that the SDK sends back to the client must name its issuer too (RFC 9207)."""

    async def naming(message: Message) -> None:
        if message.get("status") == 302:
            headers = MutableHeaders(scope=message)
            if not headers["location"].startswith(CONSENT_PATH):
                headers["location"] = construct_redirect_uri(headers["location"], iss=issuer.url)
        await send(message)

    return naming


def _routes(provider: Provider, issuer: Issuer) -> list[Route]:
    # Parsed by the SDK's settings, which add no slash to the issuer. Clients compare it as text.
    urls = AuthSettings.model_validate(
        {
            "issuer_url": issuer.url,
            "resource_server_url": issuer.resource,
            "validate_token_resource": True,
        }
    )
    assert urls.resource_server_url
    [metadata] = create_protected_resource_routes(
        urls.resource_server_url, [urls.issuer_url], resource_name="Limbica"
    )
    registration, revocation = (
        ClientRegistrationOptions(enabled=True),
        RevocationOptions(enabled=True),
    )
    server = build_metadata(urls.issuer_url, None, registration, revocation)
    # Some clients expect a refresh token only where this scope is offered.
    server.scopes_supported = ["offline_access"]
    server.authorization_response_iss_parameter_supported = True
    methods = ["GET", "OPTIONS"]
    describing = cors_middleware(MetadataHandler(server).handle, methods)
    return [
        metadata,
        Route(RESOURCE_METADATA_PATH, metadata.endpoint, methods=metadata.methods),
        Route(_SERVER_METADATA_PATH, describing, methods=methods),  # Before the SDK's own.
        *create_auth_routes(provider, urls.issuer_url, None, registration, revocation),
    ]
