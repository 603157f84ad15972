"""What every request passes first: Host and Origin, then who is asking, and how often."""

import hashlib
import hmac
import ipaddress
import re
import time
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from limbica.app import App
from limbica.domain.access import Grant
from limbica.domain.errors import ForbiddenError, LimbicaError, RateLimitedError, UnauthorizedError
from limbica.operations.admin import access
from limbica.surfaces.http.messages import refusal

_OPEN = re.compile(r"/healthz|/login|/static/.*")
# These answer a stranger too, by asking for a login.
_PAGES = re.compile(r"/|/(?!api/)[^/]+/(settings/?|[^/]+/mind(/.*)?)")
_COOKIE = "limbica_session"


def cookie_name(request: Request) -> str:
    # Browsers share cookies between ports, so two servers on one machine need two names.
    port = request.headers["host"].rpartition(":")[2]
    return f"{_COOKIE}_{port}" if port.isdecimal() else _COOKIE


def csrf_token(session_secret: str) -> str:
    return hashlib.sha256(f"csrf:{session_secret}".encode(errors="replace")).hexdigest()


class RateLimit:
    """Each credential's bucket holds a minute's requests, and fills again evenly."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._buckets: dict[str | None, tuple[float, float]] = {}

    def count(self, grant: Grant) -> None:
        if not self._per_minute:
            return
        now = time.monotonic()
        left, since = self._buckets.get(grant.id, (self._per_minute, now))
        left = min(self._per_minute, left + (now - since) * self._per_minute / 60)
        if left < 1:
            raise RateLimitedError(
                f"The token is over the limit of {self._per_minute:,} requests a minute. "
                "Slow down, or raise LIMBICA_RATE_LIMIT on the server."
            )
        self._buckets[grant.id] = (left - 1, now)


class Gate:
    """A route that is not listed here as open needs a credential, also one that does not exist."""

    def __init__(self, routes: ASGIApp, app: App, host_names: Iterable[str]) -> None:
        self._routes = routes
        self._app = app
        self._own_names = {_host_name(name) for name in host_names} - {""}
        self._rate_limit = RateLimit(app.settings.rate_limit)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            try:
                await self._admit(Request(scope))
            except LimbicaError as error:
                await refusal(error)(scope, receive, send)
                return
        await self._routes(scope, receive, send)

    async def _admit(self, request: Request) -> None:
        self._check_host_and_origin(request)
        request.state.grant = request.state.csrf = None
        path = request.scope["path"]
        if _OPEN.fullmatch(path):
            return
        try:
            request.state.grant = await run_in_threadpool(self._identify, request)
        except UnauthorizedError:
            if request.method == "GET" and _PAGES.fullmatch(path):
                return
            raise
        self._rate_limit.count(request.state.grant)

    def _check_host_and_origin(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        name = _host_name(host)
        # An attacker's page can point a name of its own at this machine, but not an address.
        if not (name == "localhost" or name in self._own_names or _is_address(name)):
            raise ForbiddenError(
                "This server does not go by the name in the Host header. "
                "Add the name to LIMBICA_ALLOWED_HOSTS."
            )
        origin = request.headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise ForbiddenError(
                "The request's Origin is another site. A proxy must pass the Host header on."
            )

    def _identify(self, request: Request) -> Grant:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return access.authenticate(self._app.services, "token", token)
        secret = request.cookies.get(cookie_name(request))
        if not secret:
            raise UnauthorizedError(
                "Send the header Authorization: Bearer TOKEN, with a token from "
                "`limbica token create`."
            )
        grant = access.authenticate(self._app.services, "session", secret)
        request.state.csrf = csrf_token(secret)
        sent = request.headers.get("x-csrf-token", "").encode()
        safe = request.method in ("GET", "HEAD")
        if not (safe or hmac.compare_digest(sent, request.state.csrf.encode())):
            raise ForbiddenError("X-CSRF-Token is missing or wrong. Reload the page.")
        return grant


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
