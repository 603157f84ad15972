"""Real `limbica` processes: one command, or an MCP server with a real client."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

LIMBICA = [sys.executable, "-m", "limbica"]


def run_cli(*arguments, env=None, check=True, **options):
    done = subprocess.run(
        [*LIMBICA, *map(str, arguments)],
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )
    assert not check or done.returncode == 0, done.stderr
    return done


def cli_call(name, /, **arguments):
    return json.loads(run_cli("call", name, json.dumps(arguments)).stdout)


class McpSession:
    """The SDK's client, for tests that are not async."""

    def __init__(self, portal, client):
        self._portal = portal
        self.client = client

    def request(self, method, *arguments):
        return self._portal.call(getattr(self.client, method), *arguments)

    def call(self, name, /, **arguments):
        result = self.request("call_tool", name, arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    def error(self, name, /, **arguments):
        result = self.request("call_tool", name, arguments)
        assert result.is_error
        return result.content[0].text


@contextmanager
def mcp_session(*options, env=None, cwd=None, **client_options):
    server = StdioServerParameters(
        command=LIMBICA[0],
        args=[*LIMBICA[1:], "mcp", *options],
        env=os.environ | (env or {}),
        cwd=cwd,
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, **client_options)) as client,
    ):
        yield McpSession(portal, client)


def wait_until(condition, seconds=60):
    """Poll until a condition holds, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value
