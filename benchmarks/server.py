"""The server on SQLite and on PostgreSQL: speed, recall, fairness, an outage and memory.

python -m benchmarks.server path/to/locomo10.json [--parts speed recall fairness outage memory]
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median, quantiles

import anyio
import numpy as np

from benchmarks import locomo, locomo_data
from benchmarks.locomo_data import Conversation
from benchmarks.server_load import fairness, memory, outage, store
from limbica import Limbica
from limbica.domain.access import Grant
from limbica.domain.entities import EntityName
from limbica.operations.core.mind import Mind
from limbica.runtime.app import App
from limbica.settings import Settings
from tests.support import postgres
from tests.support.server import served

CLIENTS = 32
CROWD = 100
CROWD_TURNS = 50
SCANS = 100


def milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


def speed(conversations: Sequence[Conversation], database: postgres.Postgres) -> None:
    """Every turn in one entity, and every question asked once, over REST."""
    questions = [question.text for one in conversations for question in one.questions]
    print("| Database | Searches a second | Median | 95th percentile | Median of one client |")
    print("|---|---|---|---|---|")
    with postgres.new_database(database.url) as postgres_url:
        for name, url in (("SQLite", None), ("PostgreSQL", postgres_url)):
            with (
                tempfile.TemporaryDirectory() as home,
                App(Settings(Path(home), database_url=url), notify=lambda _: None) as app,
            ):
                store(app, app.entity, [turn for one in conversations for turn in one.turns])
                token = app.admin.create_token(Grant(app.entity))["token"]
                env = {"LIMBICA_HOME": home, "LIMBICA_DATABASE_URL": url or ""}
                with served(env=env) as server, Limbica.connect(server.url, token) as remote:
                    print(f"| {name} | {searches(remote, questions)} |", flush=True)
                if url:
                    compare_scans(app, questions[:SCANS])


def searches(remote: Limbica, questions: Sequence[str]) -> str:
    def search(question: str) -> float:
        return milliseconds(partial(remote.call, "search_memories", query=question))

    alone = list(map(search, questions[:SCANS]))
    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        times = list(pool.map(search, questions[SCANS:]))
    rate = len(times) / (time.perf_counter() - started)
    slow = quantiles(times, n=20)[-1]
    return f"{rate:.0f} | {median(times):.0f} ms | {slow:.0f} ms | {median(alone):.1f} ms"


def compare_scans(app: App, questions: Sequence[str]) -> None:
    """The entity's nearest 150 vectors: by an exact pgvector scan, and by one in memory."""
    queries = [app.embedder.embed_query(question).vector for question in questions]
    nearest = """SELECT seq FROM vectors WHERE entity_id = :entity
                 ORDER BY vector <#> :vector LIMIT 150"""
    with Mind(app.services, app.entity).reading() as tx:
        in_database = [milliseconds(partial(tx.rows, nearest, vector=query)) for query in queries]
        rows = tx.rows("SELECT vector FROM vectors WHERE entity_id = :entity")
    matrix = np.array([np.frombuffer(vector, "<f2") for (vector,) in rows], np.float32)

    def scan(query: bytes) -> object:
        return np.argpartition(-(matrix @ np.frombuffer(query, "<f2").astype(np.float32)), 150)

    in_memory = [milliseconds(partial(scan, query)) for query in queries]
    print(
        f"\nA scan of {len(rows):,} vectors takes {median(in_database):.1f} ms in pgvector and "
        f"{median(in_memory):.2f} ms in memory.\n"
    )


def recall(conversations: Sequence[Conversation], database: postgres.Postgres) -> None:
    def scores(conversation: Conversation, url: str | None) -> list[float]:
        return anyio.run(locomo.measure, conversation, "moments", url)

    small = min(range(len(conversations)), key=lambda index: len(conversations[index].turns))
    print("| Recall@10 | All ten | The smallest |\n|---|---|---|")
    with postgres.new_database(database.url) as postgres_url:
        for name, url in (("SQLite", None), ("PostgreSQL", postgres_url)):
            each = [scores(conversation, url) for conversation in conversations]
            overall = mean(score for one in each for score in one)
            print(f"| {name} | {overall:.3f} | {mean(each[small]):.3f} |", flush=True)
    # The others hold the same conversation's turns, so their vectors are as near as any can be.
    with postgres.new_database(database.url) as url:
        with App(Settings(Path(), database_url=url), notify=lambda _: None) as app:
            turns = conversations[small].turns
            for number in range(CROWD):
                start = number * (len(turns) - CROWD_TURNS) // CROWD
                store(app, EntityName("crowd", f"agent-{number}"), turns[start:][:CROWD_TURNS])
        crowded = mean(scores(conversations[small], url))
    print(f"| PostgreSQL, among {CROWD} other entities | | {crowded:.3f} |")


def main() -> None:
    parts = {part.__name__: part for part in (speed, recall, fairness, outage, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="locomo10.json")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    programs = postgres.find_programs()
    if programs is None:
        parser.error("no PostgreSQL with pgvector was found; `make postgres` installs one")
    with postgres.running_postgres(programs, durable=True) as server:
        for part in arguments.parts:
            parts[part](locomo_data.load(arguments.data), server)


if __name__ == "__main__":
    main()
