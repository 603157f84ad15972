"""Putting the routes together behind the gate."""

import mimetypes
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import cache
from http import HTTPStatus

import anyio.to_thread
from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from limbica import __version__
from limbica.domain import pacing
from limbica.domain.errors import InvalidInputError, LimbicaError
from limbica.runtime.app import App
from limbica.surfaces import portal
from limbica.surfaces.http import (
    administration,
    browser,
    calls,
    connections,
    fairness,
    machine,
    monitoring,
    openapi,
    pages,
)
from limbica.surfaces.http.gate import Gate
from limbica.surfaces.http.messages import Reply, failure, refusal, turn
from limbica.surfaces.http.oauth import consent, endpoints
from limbica.surfaces.http.telemetry import Metrics, Observed

# Each thread may hold a connection to the database. The spare ones check credentials.
_THREADS = fairness.THREADS + 12
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; font-src 'self'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
# Windows takes these from its registry, where they are often wrong, and nosniff is strict.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def build_application(app: App, host_names: Iterable[str] = ()) -> ASGIApp:
    """`host_names` are those that the server goes by, besides localhost and any address."""
    mcp = calls.McpEndpoint()

    @asynccontextmanager
    async def lifespan(api: FastAPI) -> AsyncIterator[None]:
        anyio.to_thread.current_default_thread_limiter().total_tokens = _THREADS
        async with mcp.running():
            yield

    api = FastAPI(
        title="Limbica",
        summary="One lasting memory and one lasting mood for an AI agent.",
        version=__version__,
        lifespan=lifespan,
        openapi_url=None,
        redirect_slashes=False,
        default_response_class=Reply,
        generate_unique_id_function=lambda route: f"server_{route.name}",
    )
    api.state.limbica, api.state.lanes = app, fairness.Lanes()
    api.state.names = host_names = list(host_names)
    api.state.metrics = Metrics(app, api.state.lanes)
    for kind in (LimbicaError, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        api.add_exception_handler(kind, _answer_failure)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    schema = cache(lambda: openapi.describe(api))
    api.add_route("/openapi.json", lambda request: Reply(schema()))
    api.add_route("/mcp", mcp)  # type: ignore[arg-type]  # An ASGI application will do.
    api.add_route("/mcp/", mcp)  # type: ignore[arg-type]
    oauth = endpoints.OAuthEndpoints()
    for path in endpoints.PATHS:
        api.add_route(path, oauth)  # type: ignore[arg-type]
    api.mount("/static", StaticFiles(directory=portal.STATIC_FOLDER))
    quick = (consent.router, connections.router, machine.router, administration.router)
    for part in (browser.api_router, *quick):
        api.include_router(part, dependencies=[Depends(_quick_turn, scope="function")])
    for part in (monitoring.router, administration.long_router, calls.router):
        api.include_router(part)
    api.include_router(browser.router)  # Last: its paths begin with any workspace's name.
    return Observed(_urgent(_hardened(Gate(api, app, host_names))), api.state.metrics)


async def _quick_turn(request: Request) -> AsyncIterator[None]:
    async with turn(request, "quick"):
        yield


async def _answer_failure(request: Request, error: Exception) -> Response:
    match error:
        case LimbicaError():
            return refusal(request, error)
        case RequestValidationError():
            problem = error.errors()[0]
            return refusal(request, InvalidInputError(f"{problem['loc'][-1]}: {problem['msg']}."))
        case ClientDisconnect():
            return refusal(request, InvalidInputError("The request was cut off."))
        case HTTPException() if pages.wants_page(request):
            return pages.shell(404)
        case HTTPException():
            status = HTTPStatus(error.status_code)
            message = f"{status.phrase}. /openapi.json lists the routes."
            return failure(status, status.name.lower(), message, error.headers)
    return refusal(request, LimbicaError("The server failed unexpectedly. Its log says where."))


def _urgent(application: ASGIApp) -> ASGIApp:
    """Every request is urgent, until its lane finds it to be heavy."""

    async def ahead_of_heavy_work(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await application(scope, receive, send)
        call = Request(scope).state.call = object()
        pacing.begin_urgent(call)
        try:
            return await application(scope, receive, send)
        finally:
            pacing.end_urgent(call)

    return ahead_of_heavy_work


def _hardened(application: ASGIApp) -> ASGIApp:
    async def with_headers(scope: Scope, receive: Receive, send: Send) -> None:
        # Static files are checked again on each use, so an upgrade shows at once.
        caching = "no-cache" if scope.get("path", "").startswith("/static/") else "no-store"

        async def add_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        await application(scope, receive, add_headers)

    return with_headers
