"""What each revision of MCP wants around a request: a handshake before it, or an envelope on it.

tests/surfaces/mcp/test_session.py holds these answers, and the revisions, to the SDK's.
"""

from limbica import __version__
from limbica.domain.records import Json
from limbica.surfaces.mcp.features import (
    INSTRUCTIONS,
    INVALID_PARAMS,
    Features,
    ProtocolError,
    Work,
)

WITH_HANDSHAKE = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
WITH_ENVELOPE = ("2026-07-28",)

_UNSUPPORTED_REVISION = -32022
_REVISION, _CLIENT_CAPABILITIES, _SERVER_INFO = (
    f"io.modelcontextprotocol/{name}"
    for name in ("protocolVersion", "clientCapabilities", "serverInfo")
)
_SERVER = {"name": "limbica", "version": __version__}
_DESCRIPTION = {
    "capabilities": {
        "prompts": {"listChanged": False},
        "resources": {"listChanged": False, "subscribe": False},
        "tools": {"listChanged": False},
    },
    "instructions": INSTRUCTIONS,
}
_NEVER_CACHED = ("tools/call", "prompts/get")  # Any other result must say how long it holds.


class Revisions:
    """Answers one client's requests, each in the revision that it asks for."""

    def __init__(self, features: Features) -> None:
        self._features = features
        self._is_initialized = False

    def answer(self, method: str, params: Json) -> Json | Work:
        if method == "initialize":
            return self._initialize(params.get("protocolVersion"))
        if isinstance(meta := params.get("_meta"), dict) and _REVISION in meta:
            _check_envelope(meta)
            return self._answer_in_envelope(method, params)
        if method == "ping":
            return {}
        answer = self._features.answer(method, params)  # A client may probe for a method first.
        if not self._is_initialized:
            raise ProtocolError(INVALID_PARAMS, f"Send initialize first, or {_REVISION} in _meta.")
        return answer

    def _initialize(self, asked: object) -> Json:
        if not isinstance(asked, str):
            raise ProtocolError(INVALID_PARAMS, "initialize needs protocolVersion, as text.")
        self._is_initialized = True
        revision = asked if asked in WITH_HANDSHAKE else WITH_HANDSHAKE[-1]
        return {"protocolVersion": revision, "serverInfo": _SERVER, **_DESCRIPTION}

    def _answer_in_envelope(self, method: str, params: Json) -> Json | Work:
        envelope: Json = {"resultType": "complete", "_meta": {_SERVER_INFO: _SERVER}}
        envelope |= {} if method in _NEVER_CACHED else {"ttlMs": 0, "cacheScope": "private"}
        if method == "server/discover":
            return {"supportedVersions": list(WITH_ENVELOPE), **_DESCRIPTION, **envelope}
        answer = self._features.answer(method, params)
        if not isinstance(answer, Work):
            return answer | envelope
        return answer._replace(
            succeeded=lambda result: answer.succeeded(result) | envelope,
            failed=lambda error: answer.failed(error) | envelope,
        )


def _check_envelope(meta: Json) -> None:
    revision = meta[_REVISION]
    if not (isinstance(revision, str) and isinstance(meta.get(_CLIENT_CAPABILITIES), dict)):
        needed = f"{_REVISION} as text, and {_CLIENT_CAPABILITIES} as an object"
        raise ProtocolError(INVALID_PARAMS, f"_meta needs {needed}.")
    if revision not in WITH_ENVELOPE:
        data = {"supported": list(WITH_ENVELOPE), "requested": revision}
        raise ProtocolError(_UNSUPPORTED_REVISION, "Unsupported protocol version", data)
