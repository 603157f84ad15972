"""A shared server under strain: one tenant's flood, a frozen database, and 1,000 entities."""

import http.client
import json
import multiprocessing
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, MutableSequence, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlsplit

import psutil

from benchmarks.locomo_data import Conversation, Turn
from benchmarks.timing import print_table, resident_megabytes
from limbica.domain.access import Grant
from limbica.domain.entities import EntityName
from limbica.operations.core.mind import Mind
from limbica.runtime.app import App
from limbica.settings import Settings
from tests.support import postgres
from tests.support.server import ServerProcess, route, served

FLOODERS = 24  # Of dreams, and as many of searches.
SAMPLES = 200
ENTITIES = 1_000
ENTITY_TURNS = 100
LIMIT_MEGABYTES = 32
QUIET, BUSY, BEHIND = (EntityName(name, "agent") for name in ("quiet", "busy", "behind"))


class Client:
    """Plain HTTP with no retries, so that every wait and refusal shows."""

    def __init__(self, url: str, token: str) -> None:
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=120)
        self._headers = {"Authorization": f"Bearer {token}"}

    def send(self, method: str, path: str, body: object = None) -> tuple[int, bytes]:
        self._connection.request(method, path, body and json.dumps(body), self._headers)
        reply = self._connection.getresponse()
        return reply.status, reply.read()

    def call(self, entity: EntityName, name: str, **arguments: object) -> int:
        return self.send("POST", route(name, str(entity)), arguments or None)[0]


@contextmanager
def new_store(url: str | None) -> Iterator[App]:
    with (
        tempfile.TemporaryDirectory() as home,
        App(Settings(Path(home), database_url=url), notify=lambda _: None) as app,
    ):
        yield app


@contextmanager
def server_on(app: App, **variables: str) -> Iterator[ServerProcess]:
    settings = app.settings
    env = {"LIMBICA_HOME": str(settings.home), "LIMBICA_DATABASE_URL": settings.database_url or ""}
    with served("--quiet", env=env | variables) as server:
        yield server


def store(app: App, entity: EntityName, turns: Sequence[Turn], *, embed: bool = True) -> None:
    mind = Mind(app.services, entity)
    mind.create_entity()
    with mind.writing():
        for turn in turns:
            app.call("add_moment", {"event": turn.text, "date": turn.date}, entity=entity)
    while embed and app.call("embed_pending", {"seconds": 60}, entity=entity)["pending"]:
        pass


def token_for(app: App, entity: EntityName, *, admin: bool = False) -> str:
    return app.admin.create_token(Grant(entity, admin))["token"]


def flood(
    url: str,
    token: str,
    entity: EntityName,
    questions: Sequence[str],
    replies: MutableSequence[int],
) -> None:
    """Each flooder calls again at once, whatever `Retry-After` says. `replies` is by status."""

    def keep_calling(number: int) -> None:
        client = Client(url, token)
        for question in islice(cycle(questions), number, None):
            name, arguments = [("dream", {}), ("search_memories", {"query": question})][number % 2]
            replies[client.call(entity, name, **arguments)] += 1

    with ThreadPoolExecutor(2 * FLOODERS) as pool:
        pool.map(keep_calling, range(2 * FLOODERS))


def slow_milliseconds(client: Client, questions: Sequence[str]) -> list[float]:
    """The 95th percentiles of `get_mood` and of a search, called in turn with short pauses."""
    times: dict[str, list[float]] = {"get_mood": [], "search_memories": []}
    for question in islice(cycle(questions), SAMPLES):
        for name, arguments in zip(times, ({}, {"query": question}), strict=True):
            time.sleep(0.03)
            started = time.perf_counter()
            assert client.call(QUIET, name, **arguments) == 200
            times[name].append((time.perf_counter() - started) * 1000)
    return [quantiles(one, n=20)[-1] for one in times.values()]


@contextmanager
def flooded(
    app: App, url: str, entity: EntityName, questions: Sequence[str]
) -> Iterator[Sequence[int]]:
    """Floods from another process. Gives the count of its replies, by status."""
    spawn = multiprocessing.get_context("spawn")
    token, replies = token_for(app, entity), spawn.RawArray("i", 600)
    flooding = spawn.Process(target=flood, args=(url, token, entity, questions, replies))
    flooding.start()
    try:
        while not replies[429]:
            time.sleep(0.1)
        yield replies
    finally:
        flooding.kill()


def fairness(conversations: Sequence[Conversation], database: postgres.Postgres) -> None:
    """First a tenant floods whose searches all compute, and then one with a backlog to embed."""
    own, other, *rest = conversations
    questions = [question.text for question in own.questions]
    header = ["Database", "Flood", "get_mood p95, ms", "Search p95, ms", "Ratios", "Its replies"]
    with postgres.new_database(database.url) as postgres_url:
        for name, url in (("SQLite", None), ("PostgreSQL", postgres_url)):
            with new_store(url) as app:
                for entity, turns in ((QUIET, own.turns), (BUSY, other.turns)):
                    store(app, entity, turns)
                    app.call("dream", {}, entity=entity)
                with server_on(app) as server:
                    client = Client(server.url, token_for(app, QUIET))
                    client.call(QUIET, "search_memories", query="Load the model.")
                    quiet = slow_milliseconds(client, questions)
                    rows = [[name, "None", *quiet, "", ""]]
                    for label, entity in (("No backlog", BUSY), ("A backlog", BEHIND)):
                        if entity == BEHIND:
                            store(
                                app,
                                entity,
                                [turn for one in rest for turn in one.turns],
                                embed=False,
                            )
                        with flooded(app, server.url, entity, questions) as replies:
                            loaded = slow_milliseconds(client, questions)
                        ratios = ", ".join(
                            f"{b / a:.1f}" for a, b in zip(quiet, loaded, strict=True)
                        )
                        statuses = {status: count for status, count in enumerate(replies) if count}
                        rows.append([name, label, *loaded, ratios, statuses])
                    server.process.kill()  # It would finish the dreams first.
            print_table(header, rows)


def outage(conversations: Sequence[Conversation], database: postgres.Postgres) -> None:
    """32 clients write without pause while PostgreSQL is stopped for 20 s."""
    with (
        postgres.new_database(database.url) as url,
        new_store(url) as app,
        server_on(app) as server,
    ):
        token, end = token_for(app, QUIET), time.monotonic() + 28

        def keep_writing(number: int) -> list[tuple[str, int, float, float]]:
            client, log = Client(server.url, token), []
            while (started := time.monotonic()) < end:
                text = f"Client {number}, write {len(log)}."
                if number:
                    status = client.call(QUIET, "add_moment", event=text)
                else:
                    status = client.send("GET", "/healthz?store=1")[0]
                log.append((text if number else "", status, started, time.monotonic()))
                time.sleep(0.1)
            return log

        with ThreadPoolExecutor(33) as pool:
            logs = pool.map(keep_writing, range(33))
            time.sleep(3)
            with database.frozen():
                time.sleep(20)
            resumed = time.monotonic()
        calls = [call for log in logs for call in log]
        stored, cursor = set(), None
        while cursor or not stored:
            page = app.call("get_moments", {"limit": 100, "cursor": cursor}, entity=QUIET)
            stored |= {item["event"] for item in page["items"]}
            cursor = page["next_cursor"]
    acknowledged = {text for text, status, _, _ in calls if text and status == 200}
    failed = [call for call in calls if call[1] != 200]
    print_table(
        ["PostgreSQL under SIGSTOP", "Result"],
        [
            ["Statuses of the failures", dict(Counter(call[1] for call in failed))],
            ["Slowest reply, s", max(ended - started for _, _, started, ended in calls)],
            ["Last failure after SIGCONT, s", max(0.0, max(call[3] for call in failed) - resumed)],
            ["Acknowledged, and lost", f"{len(acknowledged)}, {len(acknowledged - stored)}"],
        ],
    )


def memory(conversations: Sequence[Conversation], database: postgres.Postgres) -> None:
    """Every entity is a copy of one, made with SQL, as embedding 100,000 turns takes too long."""
    names = [EntityName("crowd", f"agent-{number}") for number in range(ENTITIES)]
    rows = []
    with new_store(None) as app:
        store(app, names[0], conversations[0].turns[:ENTITY_TURNS])
        app.call("dream", {}, entity=names[0])
        copy_entity(app, names[0], names[1:])
        with server_on(app, LIMBICA_INDEX_MEMORY_MB=str(LIMIT_MEGABYTES)) as server:
            client = Client(server.url, token_for(app, names[0], admin=True))
            for label, searched in (
                ("1 entity", names[:1]),
                ("Round 1", names),
                ("Round 2", names),
            ):
                for name in searched:
                    assert client.call(name, "search_memories", query="a support group") == 200
                lines = client.send("GET", "/metrics")[1].decode().splitlines()
                metrics = dict(line.split() for line in lines if line.startswith("limbica_index"))
                rows.append(
                    [
                        label,
                        int(float(metrics["limbica_indexes"])),
                        float(metrics["limbica_index_bytes"]) / 2**20,
                        resident_megabytes(psutil.Process(server.process.pid)) * 1e6 / 2**20,
                    ]
                )
    print_table([f"Limit {LIMIT_MEGABYTES} MB", "Indexes", "Their MB", "The server's MB"], rows)


def copy_entity(app: App, original: EntityName, copies: Sequence[EntityName]) -> None:
    source = Mind(app.services, original).entity_id
    with app.services.database.write() as tx:
        columns: dict[str, list[str]] = {}
        for table, column in tx.rows(
            """SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
               WHERE t.type = 'table' AND t.sql LIKE '%entity_id%' ORDER BY t.rowid, c.cid"""
        ):
            columns.setdefault(table, []).append(column)
        tx.run("PRAGMA defer_foreign_keys = ON")
        for number, name in enumerate(copies, 1):
            tx.run(
                """INSERT INTO entities (id, workspace, name, timezone, created, changes)
                   SELECT :id, workspace, :name, timezone, created, changes FROM entities
                   WHERE id = :source""",
                id=number,
                name=name.name,
                source=source,
            )
            for table, names in columns.items():
                values = ", ".join(":id" if one == "entity_id" else f'"{one}"' for one in names)
                sql = f"INSERT INTO {table} SELECT {values} FROM {table} WHERE entity_id = :source"
                tx.run(sql, id=number, source=source)
