"""Logs and metrics. They name routes, operations and entities, and never hold what was said."""

import json
import logging
import time
import traceback
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from operator import attrgetter

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from limbica.operations.core.index_cache import IndexCache
from limbica.runtime.app import App
from limbica.surfaces.http.fairness import LANES, Lanes

_log = logging.getLogger("limbica.http")
# Other libraries may quote a request in their messages.
_TRUSTED_LOGGERS = ("limbica", "uvicorn")
_METHODS = ("GET", "HEAD", "POST", "DELETE")
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)


class JsonFormatter(logging.Formatter):
    """One object a line. Of an exception it keeps the type and the places, but not the words."""

    def format(self, record: logging.LogRecord) -> str:
        trusted = record.name.partition(".")[0] in _TRUSTED_LOGGERS
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage() if trusted else f"{record.module}:{record.lineno}",
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[0]:
            frames = traceback.extract_tb(record.exc_info[2])
            entry["exception"] = record.exc_info[0].__name__
            entry["stack"] = [f"{frame.filename}:{frame.lineno}" for frame in frames]
        return json.dumps(entry)


def log_as_json(*, every_request: bool = True) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("limbica").setLevel(logging.INFO)
    _log.setLevel(logging.INFO if every_request else logging.WARNING)
    logging.captureWarnings(True)


class Metrics:
    """No label names a workspace or an entity, as the holder of any token may read these."""

    def __init__(self, app: App, lanes: Lanes) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.requests = Counter(
            "limbica_requests",
            "Requests that were answered.",
            ["route", "operation", "status"],
            registry=self.registry,
        )
        self.seconds = Histogram(
            "limbica_request_seconds",
            "The time to answer a request.",
            ["route", "operation"],
            buckets=_SECONDS,
            registry=self.registry,
        )
        gauge = partial(Gauge, registry=self.registry)
        calls = gauge("limbica_calls", "Calls that are running or waiting.", ["lane"])
        for lane in LANES:
            calls.labels(lane).set_function(partial(lanes.admitted, lane))
        for name, meaning, read in (
            ("index_bytes", "The memory that search indexes hold.", attrgetter("size")),
            ("index_limit_bytes", "LIMBICA_INDEX_MEMORY_MB, in bytes.", attrgetter("limit")),
            ("indexes", "Entities whose search index is in memory.", len),
        ):
            gauge(f"limbica_{name}", meaning).set_function(partial(_of_indexes, app, read))


def _of_indexes(app: App, read: Callable[[IndexCache], int]) -> int:
    return read(app.services.indexes)


class Observed:
    """Counts and logs each request. Its path and query are left out: users choose those."""

    def __init__(self, application: ASGIApp, metrics: Metrics) -> None:
        self._application = application
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, status = time.perf_counter(), 500

        async def watch(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._application(scope, receive, watch)
        finally:
            if scope["type"] == "http":
                self._record(scope, status, time.perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        state = scope.get("state", {})
        route = getattr(scope.get("route"), "path", "")
        operation, grant = state.get("operation", ""), state.get("grant")
        self._metrics.requests.labels(route, operation, status).inc()
        self._metrics.seconds.labels(route, operation).observe(seconds)
        fields = {
            "method": scope["method"] if scope["method"] in _METHODS else "other",
            "route": route,
            "operation": operation,
            "entity": str(state.get("entity", "")),
            "credential": grant and grant.id,
            "status": status,
            "ms": round(seconds * 1000, 1),
        }
        routine = status < 400 and route.startswith(("/healthz", "/metrics", "/static"))
        _log.log(
            logging.DEBUG if routine else logging.WARNING if status >= 500 else logging.INFO,
            "request",
            extra={"fields": {name: value for name, value in fields.items() if value}},
        )
