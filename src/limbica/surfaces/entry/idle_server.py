"""An MCP server with nothing to offer, for a plugin whose host has Limbica's server already.

If it only exited, the host would report a failure.
"""

import json
from typing import BinaryIO

from limbica import __version__

_NO_SUCH_METHOD = {"code": -32601, "message": "Method not found"}


def serve_nothing(source: BinaryIO, sink: BinaryIO) -> None:
    for request in map(json.loads, filter(bytes.strip, source)):
        if "id" not in request or "method" not in request:
            continue
        version = request.get("params", {}).get("protocolVersion")
        server = {"name": "limbica", "version": __version__}
        results: dict[str, object] = {
            "initialize": {"protocolVersion": version, "capabilities": {}, "serverInfo": server},
            "tools/list": {"tools": []},
            "ping": {},
        }
        result = results.get(request["method"])
        outcome = {"error": _NO_SUCH_METHOD} if result is None else {"result": result}
        sink.write(json.dumps({"jsonrpc": "2.0", "id": request["id"], **outcome}).encode() + b"\n")
        sink.flush()
