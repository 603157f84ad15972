"""Serving each client with its own settings, folder and variables."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC
from functools import partial

from limbica.domain import pacing
from limbica.domain.entities import EntityName
from limbica.domain.errors import LimbicaError
from limbica.domain.records import Json
from limbica.domain.times import reader_zone
from limbica.jobs import background
from limbica.jobs.priority import lower_thread_priority
from limbica.operations.core.mind import Services
from limbica.runtime.app import App
from limbica.runtime.pool import Pool
from limbica.runtime.resident import address
from limbica.runtime.resident.channel import NOTICE, Channel, encode
from limbica.settings import Settings, load_settings
from limbica.surfaces.resident.streams import Sink, redirected

Task = Callable[[Services, EntityName], None]


class Clients:
    def __init__(self) -> None:
        self._pool = Pool()
        self._lock = threading.Lock()
        self._warmed: set[Settings] = set()
        self._working: dict[tuple[Task, Settings], bool] = {}  # Whether to run once more.

    def serve(self, channel: Channel, hello: Json) -> None:
        client = hello["client"]
        settings = load_settings(client["settings"], {})
        app = App(
            settings, environment=client["environment"], folder=client["folder"], pool=self._pool
        )
        accepted = _can_serve(app, is_watched=client["terminals"][1])
        channel.send({"accepted": accepted})
        if not accepted:
            return
        has_model = app.has_local_model()
        if has_model and settings not in self._warmed:
            self._warmed.add(settings)
            self._in_background(background.warm_up, app)
        try:
            with app:
                if hello["want"] == "mcp":
                    _serve_mcp(app, channel, hello)
                else:
                    lower_thread_priority(client["niceness"])
                    channel.send(_reply(app, hello))
        finally:
            if has_model:  # A client's keys are not used once it has left.
                self._in_background(background.tidy_up, app)

    def is_working(self) -> bool:
        return bool(self._working)

    def close_idle_connections(self) -> None:
        for database in self._pool.databases():
            database.close_idle_connections()

    def _in_background(self, task: Task, app: App) -> None:
        key = (task, app.settings)

        def work() -> None:
            try:
                with suppress(LimbicaError):  # The next client that needs the result is told why.
                    task(app.services, app.entity)
            finally:
                with self._lock:
                    again = self._working.pop(key)
                if again:
                    self._in_background(task, app)

        with self._lock:
            self._working[key] = is_running = key in self._working
        if not is_running:
            threading.Thread(target=work, name=task.__name__, daemon=True).start()


def _can_serve(app: App, *, is_watched: bool) -> bool:
    """Libraries read proxies and logins from the process's variables, so a client that needs the
    network is served only if its own are the same."""
    settings = app.settings
    if address.network_variables(app.environment) != address.network_variables(os.environ):
        return not (settings.database_url or settings.llm_url) and app.has_local_model()
    # A download at a terminal shows its progress.
    return not (is_watched and settings.embedder == "local") or app.has_local_model()


def _reply(app: App, hello: Json) -> Json:
    stdout: list[str] = []
    stderr: list[str] = []
    terminals = hello["client"]["terminals"]
    sinks = Sink(stdout.append, terminals[0]), Sink(stderr.append, terminals[1])
    with redirected(*sinks), _paced(hello):
        reply = _ANSWERS[hello["want"]](app, hello)
    return reply | {"stdout": "".join(stdout), "stderr": "".join(stderr)}


@contextmanager
def _paced(hello: Json) -> Iterator[None]:
    """A command's single calls, which may be long, give way to hooks and searches."""
    is_heavy = hello["want"] == "call"
    if not is_heavy:
        pacing.begin_urgent(id(hello))
    try:
        with pacing.yielding(is_heavy):
            yield
    finally:
        pacing.end_urgent(id(hello))


def _call(app: App, hello: Json) -> Json:
    call = partial(
        app.call,
        entity=EntityName.parse(hello["entity"]),
        project=hello["project"],
        keep_files=False,
    )
    try:
        return {"result": call(hello["name"], hello["arguments"], idempotency_key=hello["key"])}
    except LimbicaError as error:
        return {"error": type(error).__name__, "message": str(error)}


def _run_command(app: App, hello: Json) -> Json:
    from limbica.surfaces.cli.main import run

    if zone := app.environment.get("TZ"):
        from dateutil.tz import gettz  # Reads every form that TZ may take.

        reader_zone.set(gettz(zone) or UTC)
    return {"status": run(hello["arguments"], app)}


def _run_hook(app: App, hello: Json) -> Json:
    from limbica.surfaces import hooks

    # Latin-1 carries any bytes through JSON.
    output = hooks.answer(app, hello["hook"], hello["input"].encode("latin-1"))
    return {"output": output.decode("latin-1")}


_ANSWERS = {"call": _call, "command": _run_command, "hook": _run_hook}


def _serve_mcp(app: App, channel: Channel, hello: Json) -> None:
    from limbica.surfaces.mcp.stdio import RelayedWire, serve_session

    wire = RelayedWire(channel)

    def tell(text: str) -> None:
        wire.send(NOTICE + encode(text))

    with redirected(Sink(tell), Sink(tell)):
        serve_session(app, wire, only_core=hello["only_core"])
