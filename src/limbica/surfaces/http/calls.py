"""The registry's operations, over REST and over MCP."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Any

from fastapi import APIRouter, Request
from mcp.server.context import ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.exceptions import MCPError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import Message, Receive, Scope, Send

from limbica.domain import limits
from limbica.domain.entities import EntityName
from limbica.domain.errors import RateLimitedError
from limbica.domain.projects import OWNER, PERSONAL
from limbica.domain.records import Json
from limbica.operations.core.arguments import WORKING_PROJECT
from limbica.operations.core.registry import Operation, find_operation
from limbica.surfaces.http.fairness import lane_of
from limbica.surfaces.http.messages import (
    Reply,
    app_of,
    entity_in_path,
    grant_of,
    headers_for,
    read_object,
    refuse_declared_length,
    turn,
)
from limbica.surfaces.mcp.server import server_for

OPERATION_PATH = "/api/families/{workspace}/entities/{entity}/{operation}"
_BUSY = -32000  # JSON-RPC leaves this code to servers.

router = APIRouter()


@router.post(OPERATION_PATH, include_in_schema=False)  # The schema lists each operation by itself.
async def call_operation(request: Request) -> Reply:
    entity = entity_in_path(request)
    operation = _permitted(request, entity, request.path_params["operation"])
    arguments = await read_object(request)
    key = request.headers.get("idempotency-key") or None
    async with turn(request, lane_of(operation), entity):
        call = partial(_call, request, entity, operation, _working_project(request))
        return Reply(await run_in_threadpool(call, arguments, key))


class McpEndpoint:
    """Streamable HTTP with no sessions, so that any server can answer any request."""

    def __init__(self) -> None:
        self._managers = {
            only_core: StreamableHTTPSessionManager(
                server_for(_call_tool, only_core=only_core),
                json_response=True,
                stateless=True,
                max_request_body_size=limits.REQUEST_BYTES,
            )
            for only_core in (False, True)
        }

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            for manager in self._managers.values():
                await stack.enter_async_context(manager.run())
            yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        refuse_declared_length(request, limits.REQUEST_BYTES)
        only_core = request.query_params.get("tools") == "core"

        async def with_status(message: Message) -> None:
            # The SDK knows no 429. Replies are not streamed, so the call has ended by now.
            if message["type"] == "http.response.start" and (busy := scope["state"].get("busy")):
                message["status"] = busy.status
                MutableHeaders(scope=message).update(headers_for(busy))
            await send(message)

        await self._managers[only_core].handle_request(scope, receive, with_status)


async def _call_tool(context: ServerRequestContext[Any], name: str, arguments: Json) -> Json:
    request = context.request
    assert isinstance(request, Request)
    entity = grant_of(request).entity
    operation = _permitted(request, entity, name)
    try:
        async with turn(request, lane_of(operation)):
            call = partial(_call, request, entity, operation, PERSONAL)  # It has no folder.
            return await run_in_threadpool(call, arguments, None)
    except RateLimitedError as error:
        request.state.busy = error
        raise MCPError(_BUSY, str(error)) from error


def _permitted(request: Request, entity: EntityName, name: str) -> Operation:
    operation = find_operation(name)
    request.state.entity, request.state.operation = entity, operation.name
    if operation.access != "read":
        grant_of(request).require_writer()
    return operation


def _working_project(request: Request) -> str | None:
    """Our own client says where it works. A browser that may write is the owner's portal."""
    grant = grant_of(request)
    if "authorization" not in request.headers and not grant.read_only:
        return OWNER
    named = request.query_params.get("working_project", "")
    return WORKING_PROJECT.check(named, "working_project") or None


def _call(
    request: Request,
    entity: EntityName,
    operation: Operation,
    project: str | None,
    arguments: Json,
    key: str | None,
) -> Json:
    if grant_of(request).read_only:  # Some reads keep a record, unless they are told not to.
        unrecorded = {"mark_read": False, "dry_run": True}
        arguments = arguments | {
            key: unrecorded[key] for key in unrecorded.keys() & operation.parameters
        }
    # Our own client keeps OpenClaw's mood files itself, and may be holding their lock.
    ours = request.headers.get("user-agent", "").startswith("limbica/")
    return app_of(request).call(
        operation.name,
        arguments,
        entity=entity,
        project=project,
        idempotency_key=key,
        keep_files=not ours,
        # Our command line says when it runs at a terminal. A tool call is never the user's.
        by_user=ours
        and "operation" in request.path_params
        and request.query_params.get("by") == "user",
    )
