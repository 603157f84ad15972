"""Sessions over lines do without the SDK, so their answers are held to its answers."""

import json
import subprocess
import sys
import threading
from queue import Queue

import anyio
import pytest
from mcp.server.stdio import stdio_server
from mcp_types import version

from limbica.domain.errors import InvalidInputError, StoreError
from limbica.surfaces.mcp import revisions
from limbica.surfaces.mcp.features import Features
from limbica.surfaces.mcp.server import server_for
from limbica.surfaces.mcp.session import McpSession

REQUESTS = [
    *((method, {}) for method in ("ping", "server/discover", "tools/list", "prompts/list")),
    *((method, {}) for method in ("resources/list", "resources/templates/list", "tasks/list")),
    ("logging/setLevel", {"level": "info"}),
    ("subscriptions/listen", {"notifications": {}}),
    ("tools/list", {"cursor": "next"}),
    ("tools/call", {"name": "get_mood"}),
    ("tools/call", {"name": "get_mood", "arguments": None}),
    ("tools/call", {"name": "get_mood", "arguments": []}),
    ("tools/call", {"name": "add_moment", "arguments": {"event": "Đà Nẵng 🌧"}}),
    ("tools/call", {"name": "add_moment", "arguments": {"project": "bad"}}),
    ("tools/call", {"name": "get_image"}),
    ("tools/call", {"name": "import_memories"}),
    ("tools/call", {"name": ["get_mood"]}),
    ("tools/call", {}),
    ("resources/read", {"uri": "limbica://startup"}),
    ("resources/read", {"uri": "limbica://other"}),
    ("resources/read", {}),
    ("prompts/get", {"name": "startup"}),
    *(
        ("prompts/get", {"name": "startup", "arguments": {"project": project}})
        for project in ("shop", "bad", "damaged")
    ),
    ("prompts/get", {"name": "other"}),
]


def run(name, arguments, key=None):
    if failure := {"bad": InvalidInputError, "damaged": StoreError}.get(arguments.get("project")):
        raise failure("It failed.")
    image = {"image": "aGk=", "media_type": "image/png"} if name == "get_image" else {}
    return {"text": name, "given": arguments, "nothing": None, **image}


def request(method, params=None, id=1):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def handshake(revision):
    client = {"capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    return request("initialize", {"protocolVersion": revision, **client})


def envelope(revision, **more):
    given = {"protocolVersion": revision, "clientCapabilities": {}} | more
    return {"_meta": {f"io.modelcontextprotocol/{name}": one for name, one in given.items()}}


class Client:
    """Of a session that runs on a thread."""

    def __init__(self, run=run):
        self._lines, self.replies = Queue(), Queue()
        session = McpSession(Features(), run, self.replies.put)
        lines = ((line, None) for line in iter(self._lines.get, None))
        self._thread = threading.Thread(target=session.serve, args=[lines], daemon=True)
        self._thread.start()

    def send(self, message):
        self._lines.put(message if isinstance(message, bytes) else json.dumps(message).encode())

    def ask(self, message):
        self.send(message)
        return json.loads(self.replies.get(timeout=30))

    def close(self):
        self._lines.put(None)
        self._thread.join()


def sdk_replies(messages):
    replies = []

    class Lines:
        async def __aiter__(self):
            for message in messages:
                self.answered = anyio.Event()
                yield json.dumps(message)
                await self.answered.wait()

        async def write(self, line):
            replies.append(json.loads(line))

        async def flush(self):
            self.answered.set()

    async def call(context, name, arguments):
        return run(name, arguments)

    async def serve():
        server, lines = server_for(call), Lines()
        with anyio.fail_after(60):
            async with stdio_server(lines, lines) as streams:
                await server.run(*streams, server.create_initialization_options())

    anyio.run(serve)
    return replies


def assert_answers_as_the_sdk(messages):
    client = Client()
    for message, expected in zip(messages, sdk_replies(messages), strict=True):
        reply = client.ask(message)
        for error in filter(None, (reply.get("error"), expected.get("error"))):
            del error["message"]
            error["data"] = error.get("data") or None
        assert reply == expected, message
    client.close()


def test_the_revisions_are_those_of_the_sdk():
    assert revisions.WITH_HANDSHAKE == version.HANDSHAKE_PROTOCOL_VERSIONS
    assert revisions.WITH_ENVELOPE == version.MODERN_PROTOCOL_VERSIONS


@pytest.mark.parametrize("revision", [*revisions.WITH_HANDSHAKE, "2026-07-28", "unknown"])
def test_after_a_handshake(revision):
    early = [request(one) for one in ("ping", "tools/list", "server/discover", "initialize")]
    assert_answers_as_the_sdk([*early, handshake(revision), *(request(*one) for one in REQUESTS)])


@pytest.mark.parametrize("revision", [*revisions.WITH_ENVELOPE, "2025-11-25", "unknown", 5])
def test_in_an_envelope(revision):
    messages = [request(method, params | envelope(revision)) for method, params in REQUESTS]
    assert_answers_as_the_sdk(messages)


def test_malformed_requests():
    assert_answers_as_the_sdk(
        [
            request("tools/list", envelope("2026-07-28", clientCapabilities=None)),
            request("tools/list"),
            request("tools/list", [1]),
            {"id": "a", "method": "ping"},
            *(request("ping", id=id) for id in (None, 1.5, True, [1])),
        ]
    )


def test_a_line_that_is_no_request_is_refused_and_the_next_is_served():
    client = Client()
    for line, code in ((b"{", -32700), (b"[" * 100_000, -32700), (b"[]", -32600)):
        assert client.ask(line)["error"]["code"] == code
    for unanswered in ({"id": 1, "result": {}}, {"method": "notifications/initialized"}):
        client.send({"jsonrpc": "2.0", **unanswered})
    assert client.ask(request("ping", id="\ud800"))["id"] == "\ud800"


def test_a_slow_call_holds_up_no_other_and_a_cancelled_one_gets_no_reply():
    may_end = threading.Event()
    client = Client(lambda name, *_: {"done": name == "get_mood" or may_end.wait(30)})
    client.ask(handshake("2025-06-18"))
    for id in ("cancelled", "slow"):
        client.send(request("tools/call", {"name": "get_startup"}, id))
    notice = {"method": "notifications/cancelled", "params": {"requestId": "cancelled"}}
    client.send({"jsonrpc": "2.0", **notice})
    assert client.ask(request("tools/call", {"name": "get_mood"}, "quick"))["id"] == "quick"
    may_end.set()
    client.close()
    assert [json.loads(line)["id"] for line in client.replies.queue] == ["slow"]


def test_a_fault_in_an_operation_is_answered_without_its_text(capsys):
    client = Client(lambda *_: {}["private words"])
    client.ask(handshake("2025-06-18"))
    error = client.ask(request("tools/call", {"name": "get_mood"}))["error"]
    assert error["code"] == -32603
    assert "private words" not in error["message"]
    assert "KeyError" in capsys.readouterr().err


def test_a_session_loads_neither_the_sdk_nor_pydantic():
    code = (
        "import sys, limbica.surfaces.mcp.stdio as stdio; stdio.Features().tools;"
        "sys.exit(bool({'mcp', 'pydantic', 'anyio'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
