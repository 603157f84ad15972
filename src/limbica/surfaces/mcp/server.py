"""The features on a server of the SDK's, which brings the HTTP transport."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.shared.exceptions import MCPError

from limbica import __version__
from limbica.domain.errors import LimbicaError
from limbica.domain.records import Json
from limbica.surfaces.mcp.features import INSTRUCTIONS, Features, ProtocolError, Work

Context = ServerRequestContext[Any]
Result = TypeVar("Result", bound=types.Result)


def server_for(
    run: Callable[[Context, str, Json], Awaitable[Json]], *, only_core: bool = False
) -> Server[Any]:
    """`run` decides for which entity, when and on which thread an operation runs."""
    features = Features(only_core=only_core)
    schemas = {name: tool["inputSchema"] for name, tool in features.tools.items()}

    async def answer(context: Context) -> Json:
        found = features.answer(context.method, dict(context.params or {}))
        if not isinstance(found, Work):
            return found
        try:
            return found.succeeded(await run(context, found.name, found.arguments))
        except LimbicaError as error:
            return found.failed(error)

    def giving(result: type[Result]) -> Callable[[Context, object], Awaitable[Result]]:
        async def handle(context: Context, params: object) -> Result:
            try:
                return result.model_validate(await answer(context))
            except ProtocolError as error:
                raise MCPError(error.code, str(error)) from error

        return handle

    return Server(
        "limbica",
        version=__version__,
        instructions=INSTRUCTIONS,
        get_tool_input_schema=schemas.get,
        on_list_tools=giving(types.ListToolsResult),
        on_call_tool=giving(types.CallToolResult),
        on_list_resources=giving(types.ListResourcesResult),
        on_list_resource_templates=giving(types.ListResourceTemplatesResult),
        on_read_resource=giving(types.ReadResourceResult),
        on_list_prompts=giving(types.ListPromptsResult),
        on_get_prompt=giving(types.GetPromptResult),
    )
