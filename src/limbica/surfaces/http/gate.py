"""What every request passes first: Host and Origin, then who is asking, and how often."""

import hashlib
import hmac
import ipaddress
import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from limbica import __version__
from limbica.domain import versions
from limbica.domain.access import Grant
from limbica.domain.errors import ConflictError, ForbiddenError, LimbicaError, UnauthorizedError
from limbica.operations.admin import access, oauth
from limbica.runtime.app import App
from limbica.surfaces.http.messages import refusal
from limbica.surfaces.http.oauth import endpoints
from limbica.surfaces.http.oauth.issuer import loopback_issuer, public_issuer
from limbica.surfaces.http.rate_limit import RateLimit

_OPEN = re.compile(r"/healthz|/login|/static/.*")
# Portal pages. Without a login, they show the login form and not a JSON error.
_PAGES = re.compile(r"/|/login/status|/consent|/(?!api/)[^/]+/(settings/?|[^/]+/mind(/.*)?)")
_MCP = ("/mcp", "/mcp/")
_COOKIE = "limbica_session"
_COOKIE_VALUE = re.compile(r"(\w{1,99})(?:\.(\w{32,99}))?", re.ASCII)


def cookie_name(request: Request) -> str:
    # Browsers share cookies between ports, so two servers on one machine need two names.
    port = request.headers["host"].rpartition(":")[2]
    return f"{_COOKIE}_{port}" if port.isdecimal() else _COOKIE


class SessionCookie(NamedTuple):
    """`browser` is kept from one login to the next, so that open tabs keep their CSRF token."""

    secret: str
    browser: str

    @classmethod
    def of(cls, request: Request) -> "SessionCookie | None":
        found = _COOKIE_VALUE.fullmatch(request.cookies.get(cookie_name(request), ""))
        return cls(found[1], found[2] or found[1]) if found else None

    @property
    def csrf_token(self) -> str:
        return hashlib.sha256(f"csrf:{self.browser}".encode()).hexdigest()

    def __str__(self) -> str:
        return f"{self.secret}.{self.browser}"


class Gate:
    """A route that is not listed here as open needs a credential, also one that does not exist."""

    def __init__(self, routes: ASGIApp, app: App, host_names: Iterable[str]) -> None:
        self._routes = routes
        self._app = app
        self._public = public_issuer(app.settings.public_url)
        self._own_names = set(map(_host_name, [*host_names, *(self._public or ())])) - {""}
        self._rate_limit = RateLimit(
            app.settings.rate_limit,
            f"The token is over the limit of {app.settings.rate_limit:,} requests a minute. "
            "Slow down, or raise LIMBICA_RATE_LIMIT on the server.",
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            request, send = Request(scope), _naming_version(send)
            request.state.grant = request.state.csrf = None
            request.state.issuer = issuer = self._public or loopback_issuer(request)
            try:
                await self._admit(request)
            except LimbicaError as error:
                reply = refusal(request, error)
                if error.status == 401 and issuer and scope["path"] in _MCP:
                    reply.headers["WWW-Authenticate"] = issuer.challenge
                await reply(scope, receive, send)
                return
        await self._routes(scope, receive, send)

    async def _admit(self, request: Request) -> None:
        self._check_host(request)
        path = request.scope["path"]
        if path in endpoints.PATHS:  # They read no cookie, so any site may call them.
            return
        self._check_origin(request)
        if _OPEN.fullmatch(path):
            return
        program, _, version = request.headers.get("user-agent", "").partition("/")
        if program == "limbica" and (fault := versions.mismatch(version, __version__)):
            raise ConflictError(fault)
        try:
            request.state.grant = await run_in_threadpool(self._identify, request)
        except UnauthorizedError:
            if request.method == "GET" and _PAGES.fullmatch(path):
                return
            raise
        self._rate_limit.count(request.state.grant.id)

    def _check_host(self, request: Request) -> None:
        name = _host_name(request.headers.get("host", ""))
        # Against DNS rebinding: an attacker can point a name at this machine, but not an IP
        # address.
        if not (name == "localhost" or name in self._own_names or _is_address(name)):
            raise ForbiddenError(
                "This server does not go by the name in the Host header. "
                "Add the name to LIMBICA_ALLOWED_HOSTS."
            )

    def _check_origin(self, request: Request) -> None:
        host, origin = request.headers["host"].lower(), request.headers.get("origin")
        own = (f"http://{host}", f"https://{host}", *(self._public or ()))
        if origin is not None and origin.lower() not in own:
            raise ForbiddenError(
                "The request's Origin is another site. A proxy must pass the Host header on."
            )

    def _identify(self, request: Request) -> Grant:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self._bearer(request, token)
        cookie = SessionCookie.of(request)
        if not cookie:
            raise UnauthorizedError(
                "Send the header Authorization: Bearer TOKEN, with a token from "
                "`limbica token create`."
            )
        grant = access.authenticate(self._app.services, "session", cookie.secret)
        request.state.csrf = cookie.csrf_token
        sent = request.headers.get("x-csrf-token", "").encode()
        safe = request.method in ("GET", "HEAD")
        if not (safe or hmac.compare_digest(sent, request.state.csrf.encode())):
            raise ForbiddenError("X-CSRF-Token is missing or wrong. Reload the page.")
        return grant

    def _bearer(self, request: Request, token: str) -> Grant:
        """An OAuth token is for /mcp alone, so it can buy no login and no backup."""
        services, issuer = self._app.services, request.state.issuer
        try:
            return access.authenticate(services, "token", token)
        except UnauthorizedError:
            at_resource = issuer and request.scope["path"] in _MCP
            if at_resource and (grant := oauth.authenticate(services, token, issuer.resource)):
                return grant
            raise


def _naming_version(send: Send) -> Send:
    async def named(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message)[versions.HEADER] = versions.MINOR_VERSION
        await send(message)

    return named


def _host_name(host: str) -> str:
    """The name alone, from a Host header or a URL."""
    try:
        return urlsplit(host.strip() if "//" in host else f"//{host.strip()}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
