"""MCP's lines on standard input and output."""

import json
import os
import re
import sys
from collections.abc import Callable
from typing import BinaryIO

from limbica.domain import limits

_INVALID_REQUEST = -32600
_ID_FIRST = rb'^[^{]*\{[^{]*?"id"\s*:\s*(\d+|"[\w-]*")'
_ID_LAST = rb'"id"\s*:\s*(\d+|"[\w-]*")[^}]*\}\s*$'


def read_request(source: BinaryIO, reply: Callable[[bytes], None]) -> bytes:
    """The next line, or b"" at the end. One past the limit is answered here, and reads as blank."""
    line = source.readline(limits.REQUEST_BYTES + 1)
    if len(line) <= limits.REQUEST_BYTES:
        return line
    head, tail = line[:300], line[-300:]
    while line and not line.endswith(b"\n"):
        line = source.readline(2**20)
        tail = (tail + line)[-300:]
    found = re.search(_ID_FIRST, head) or re.search(_ID_LAST, tail)
    error = {
        "code": _INVALID_REQUEST,
        "message": f"The request is over the limit of {limits.REQUEST_BYTES >> 20} MB.",
    }
    refusal = {"jsonrpc": "2.0", "id": json.loads(found[1]) if found else None, "error": error}
    reply(json.dumps(refusal).encode() + b"\n")
    return b"\n"


def claim_stdout() -> BinaryIO:
    """The stream for replies. From here on, stray prints go to stderr."""
    wire = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return wire
