"""JSON-RPC for one client, a line to a message."""

import json
import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context

from limbica.domain.errors import LimbicaError
from limbica.domain.records import Json
from limbica.surfaces.mcp.features import (
    INTERNAL_ERROR,
    Features,
    ProtocolError,
    Work,
    compact_json,
)
from limbica.surfaces.mcp.revisions import Revisions

_NOT_JSON, _INVALID_REQUEST = -32700, -32600
_CALLS_AT_ONCE = 40
_LAST_CALLS_SECONDS = 2

Line = tuple[bytes, str | None]  # With the idempotency key of its request, if it has one.


class McpSession:
    """Operations run on threads, so that a long one holds up no other request."""

    def __init__(
        self,
        features: Features,
        run: Callable[[str, Json, str | None], Json],
        send: Callable[[bytes], None],
    ) -> None:
        self._revisions = Revisions(features)
        self._run = run
        self._send = send
        self._threads = ThreadPoolExecutor(_CALLS_AT_ONCE, "call")
        self._calls: set[Future[None]] = set()
        self._awaited: dict[object, Work] = {}  # By the id of its request, unless it is cancelled.

    def serve(self, lines: Iterable[Line]) -> None:
        """Until the lines end, and then for a moment more if a call is under way."""
        for line, key in lines:
            if line.strip():
                self._take(line, key)
        wait(self._calls.copy(), _LAST_CALLS_SECONDS)
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _take(self, line: bytes, key: str | None) -> None:
        request_id = None
        try:
            message = _parsed(line)
            request_id = _as_id(message.get("id"))
            if "method" not in message:  # This server asks nothing, so no reply matters to it.
                return
            method, params = _method_and_params(message)
            if method == "notifications/cancelled":
                self._awaited.pop(_as_id(params.get("requestId")), None)
            if request_id is None:
                return
            if isinstance(answer := self._revisions.answer(method, params), Work):
                self._start(request_id, answer, key)
            else:
                self._send(_reply(request_id, "result", answer))
        except Exception as error:  # noqa: BLE001 - the session goes on.
            self._send(_refusal(request_id, error))

    def _start(self, request_id: object, work: Work, key: str | None) -> None:
        self._awaited[request_id] = work
        # The context says where this client's warnings go.
        call = self._threads.submit(copy_context().run, self._finish, request_id, work, key)
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)

    def _finish(self, request_id: object, work: Work, key: str | None) -> None:
        if request_id not in self._awaited:
            return
        try:
            reply = _reply(request_id, "result", self._result_of(work, key))
        except Exception as error:  # noqa: BLE001 - else its client would wait for ever.
            reply = _refusal(request_id, error)
        if self._awaited.pop(request_id, None):
            self._send(reply)

    def _result_of(self, work: Work, key: str | None) -> Json:
        try:
            return work.succeeded(self._run(work.name, work.arguments, key))
        except LimbicaError as error:
            return work.failed(error)


def _parsed(line: bytes) -> Json:
    try:
        message = json.loads(line.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError) as error:
        raise ProtocolError(_NOT_JSON, f"The line is no JSON: {error}") from error
    if not isinstance(message, dict):
        raise ProtocolError(_INVALID_REQUEST, "A line must hold one JSON object.")
    return message


def _as_id(value: object) -> object:
    return value if type(value) in (int, str) else None


def _method_and_params(message: Json) -> tuple[str, Json]:
    method, params = message["method"], message.get("params")
    if message.get("jsonrpc") != "2.0" or not isinstance(method, str):
        raise ProtocolError(_INVALID_REQUEST, 'A request needs "jsonrpc": "2.0" and a method.')
    if _as_id(message.get("id", 0)) is None:
        raise ProtocolError(_INVALID_REQUEST, "id must be text or a whole number.")
    if not isinstance(params, dict | None):
        raise ProtocolError(_INVALID_REQUEST, "params must be an object.")
    return method, params or {}


def _refusal(request_id: object, error: Exception) -> bytes:
    if not isinstance(error, ProtocolError):
        traceback.print_exception(error)
        error = ProtocolError(INTERNAL_ERROR, "Limbica failed. Its standard error says where.")
    data = {} if error.data is None else {"data": error.data}
    return _reply(request_id, "error", {"code": error.code, "message": str(error), **data})


def _reply(request_id: object, kind: str, body: Json) -> bytes:
    line = compact_json({"jsonrpc": "2.0", "id": request_id, kind: body})
    return line.encode("utf-8", "backslashreplace") + b"\n"  # For a lone surrogate in an id.
