"""Reading requests and writing replies, the same way on every route."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from limbica.domain import limits
from limbica.domain.access import Grant
from limbica.domain.entities import EntityName
from limbica.domain.errors import (
    InvalidInputError,
    LimbicaError,
    NotFoundError,
    RateLimitedError,
    StoreError,
    TooLargeError,
)
from limbica.domain.records import Json
from limbica.runtime.app import App
from limbica.surfaces.http.fairness import Lane, Lanes
from limbica.surfaces.http.oauth.issuer import Issuer
from limbica.surfaces.http.pages import error_page, wants_page


class Reply(JSONResponse):
    def render(self, content: Any) -> bytes:
        text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
        return text.encode(errors="replace")


def failure(
    status: int, code: str, message: str, headers: Mapping[str, str] | None = None
) -> Reply:
    body = {"error": {"code": code, "message": message}}
    return Reply(body, status, headers)


def refusal(request: Request, error: LimbicaError) -> Response:
    if wants_page(request):
        return error_page(error.status, public_message(error))
    return failure(error.status, error.code, public_message(error), headers_for(error))


def headers_for(error: LimbicaError) -> dict[str, str]:
    if isinstance(error, RateLimitedError):
        return {"Retry-After": str(error.retry_after)}
    return {"WWW-Authenticate": "Bearer"} if error.status == 401 else {}


def public_message(error: LimbicaError) -> str:
    # Callers without a valid token see store errors too, so those must not name a path or a host.
    return error.without_location if isinstance(error, StoreError) else str(error)


def app_of(request: Request) -> App:
    app: App = request.app.state.limbica
    return app


def grant_of(request: Request) -> Grant:
    grant: Grant = request.state.grant
    return grant


def issuer_of(request: Request) -> Issuer:
    issuer: Issuer | None = request.state.issuer
    if issuer is None:
        raise NotFoundError(
            "OAuth is off at this address. Set LIMBICA_PUBLIC_URL to the server's https address."
        )
    return issuer


def turn(
    request: Request, lane: Lane, entity: EntityName | None = None
) -> AbstractAsyncContextManager[None]:
    """Every request that has a credential does its work within one of these."""
    lanes: Lanes = request.app.state.lanes
    return lanes.turn(lane, entity or grant_of(request).entity, request.state.call)


def entity_in_path(request: Request) -> EntityName:
    """The entity that the path names, if the request may reach it."""
    entity = EntityName(request.path_params["workspace"], request.path_params["entity"])
    grant_of(request).require_entity(entity)
    try:
        if EntityName.parse(str(entity)) == entity:
            return entity
    except InvalidInputError as error:
        raise NotFoundError(str(error)) from None
    raise NotFoundError("An entity's name holds no spaces.")


def refuse_declared_length(request: Request, limit: int) -> None:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise _too_large(limit)


async def chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    refuse_declared_length(request, limit)
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > limit:
            raise _too_large(limit)
        yield chunk


async def read_object(request: Request, limit: int = limits.REQUEST_BYTES) -> Json:
    """The body as a JSON object, whatever its Content-Type says. No body is an empty object."""
    body = b"".join([chunk async for chunk in chunks(request, limit)])
    try:
        value = json.loads(body) if body and not body.isspace() else {}
    except json.JSONDecodeError as error:
        raise InvalidInputError(f"The body is not JSON: {error}.") from None
    except (ValueError, RecursionError):
        raise InvalidInputError("The body is not JSON in UTF-8, or is nested too deep.") from None
    if not isinstance(value, dict):
        raise InvalidInputError("The body must be a JSON object of the arguments.")
    return value


def _too_large(limit: int) -> TooLargeError:
    size = f"{limit >> 20:,} MB" if limit >> 20 else f"{limit >> 10} KB"
    return TooLargeError(f"The request is over the limit of {size}.")
