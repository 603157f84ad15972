"""Drive any MCP server over stdio through the official client, as a host would."""

import os
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from limbica.runtime.resident import lifetime

_MODEL_VARIABLES = ("HF_", "XDG_CACHE_HOME", "LIMBICA_MODEL")
_LIMBICA = shutil.which("limbica", path=Path(sys.executable).parent) or "limbica"


class Tools:
    def __init__(self, session: ClientSession) -> None:
        self.session = session

    async def call(self, name: str, /, **arguments: Any) -> Any:
        """The tool's structured result, or else its text. A tool error is raised."""
        result = await self.session.call_tool(name, arguments)
        if result.structured_content is not None and not result.is_error:
            return result.structured_content
        text = "\n".join(block.text for block in result.content if block.type == "text")
        if result.is_error:
            raise RuntimeError(f"{name} failed: {text}")
        return text


@asynccontextmanager
async def connect(command: Sequence[str], environment: Mapping[str, str]) -> AsyncIterator[Tools]:
    """Start a server with these variables and little else, and shake hands with it."""
    server = StdioServerParameters(command=command[0], args=command[1:], env=dict(environment))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        yield Tools(session)


@asynccontextmanager
async def connect_limbica(
    home: Path, entity: str = "agent", database_url: str | None = None
) -> AsyncIterator[Tools]:
    """`limbica mcp` from this Python's environment, with default settings, in UTC."""
    settings = variables_for(home) | {"LIMBICA_ENTITY": entity}
    if database_url:
        settings["LIMBICA_DATABASE_URL"] = database_url
    try:
        async with connect([_LIMBICA, "mcp"], settings) as tools:
            yield tools
    finally:
        lifetime.stop(home)  # The resident process would outlast the benchmark.


async def until_searchable(tools: Tools) -> None:
    """Wait until every memory in a Limbica has its vectors."""
    while (await tools.call("search_memories", query="ready", limit=1))["pending"]:
        pass  # Each search itself waits for the backlog.


def variables_for(home: Path) -> dict[str, str]:
    """Default settings but for the model, for a user whose home folder holds this data folder."""
    hub = {name: value for name, value in os.environ.items() if name.startswith(_MODEL_VARIABLES)}
    cache = {"HF_HOME": os.path.expanduser("~/.cache/huggingface")}
    return cache | hub | {"HOME": str(home.parent), "LIMBICA_HOME": str(home), "TZ": "UTC"}


def run_limbica(home: Path, *arguments: object) -> str:
    command = [_LIMBICA, *map(str, arguments)]
    done = subprocess.run(
        command, env=variables_for(home), cwd=home.parent, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise RuntimeError(f"limbica {arguments[0]} failed: {done.stderr}")
    return done.stdout
