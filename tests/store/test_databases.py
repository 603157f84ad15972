"""Upgrades on both databases, and what only PostgreSQL does."""

import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import apsw
import pytest

from limbica.domain.errors import InvalidInputError, StoreError
from limbica.domain.times import MINUTE
from limbica.settings import load_settings
from limbica.store import schedule, schema
from limbica.store.postgres.database import PostgresDatabase
from tests.support import postgres
from tests.support.agent import Agent, ids
from tests.support.server import refused, route, serving


@pytest.fixture
def open_on(home, clock, embedder):
    with ExitStack() as agents:
        yield lambda url: agents.enter_context(Agent(home, None, clock, embedder, database_url=url))


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_when_a_newer_version_migrates_the_older_one_stops_and_says_why(
    kind, request, open_on, home, tmp_path, monkeypatch
):
    url = request.getfixturevalue("fresh_url") if kind == "postgres" else None
    older, version = open_on(url), schema.current_version()
    saved = older.add_moment("Before the upgrade.")["id"]
    script = tmp_path / "next.sql"
    script.write_text("ALTER TABLE memories ADD COLUMN colour TEXT;")
    files = schema._files() | {version + 1: str(script)}
    with monkeypatch.context() as newer_version:
        newer_version.setattr(schema, "_files", lambda: files)
        assert ids(open_on(url).get_moments()) == [saved]
    with pytest.raises(StoreError, match=r"newer version.*Upgrade"):
        older.add_moment("After the upgrade.")
    if kind == "sqlite":
        with closing(apsw.Connection(str(home / f"limbica.db.format-{version}"))) as copy:
            assert copy.pragma("user_version") == version
            assert copy.execute("SELECT id FROM memories").get == saved


def test_each_turn_falls_to_one_claimant_and_comes_round_again(open_agent, clock):
    agents = [open_agent(f"agent-{number}") for number in range(3)]
    for agent in agents:
        agent.add_moment("Here.")

    def claim(agent):
        with agent.app.services.database.write() as tx:
            schedule.enrol(tx, "job")
            return schedule.claim(tx, "job", clock(), MINUTE, 2)

    for minutes in (0, 1, -60):
        clock.advance(minutes=minutes)
        with ThreadPoolExecutor(3) as pool:
            claimed = [one for batch in pool.map(claim, agents) for one in batch]
        assert sorted(claimed) == sorted(agent.mind().entity_id for agent in agents)


def test_a_claim_skips_the_turns_that_another_server_holds(postgres_url, open_on, clock):
    agent = open_on(postgres_url)
    agent.add_moment("Here.")
    first, second = agent.app.services.database, open_on(postgres_url).app.services.database
    with first.write() as tx:
        schedule.enrol(tx, "job")
    with first.write() as holding, second.write() as passing:
        assert len(schedule.claim(holding, "job", clock(), MINUTE, 5)) == 1
        assert schedule.claim(passing, "job", clock(), MINUTE, 5) == []


def test_vectors_are_pgvector_values_that_sql_can_compare(postgres_url, open_on, embedder):
    agent = open_on(postgres_url)
    agent.add_moment("The heron nests in May.")
    [found] = agent.search_memories("a bird's nest")["items"]
    query = embedder.embed_query("a bird's nest").vector
    literal = list(struct.unpack(f"<{len(query) // 2}e", query))
    [(distance,)] = postgres.execute(postgres_url, f"SELECT vector <-> '{literal}' FROM vectors")
    assert distance == pytest.approx(found["distance"], abs=0.02)


def test_servers_that_start_together_migrate_once_and_write_in_turn(fresh_url, open_on):
    agents = [open_on(fresh_url) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        saved = list(pool.map(lambda agent: agent.add_moment("Hello.")["id"], agents * 3))
    assert sorted(ids(agents[0].get_moments())) == sorted(saved)


def test_dropped_connections_are_replaced_unnoticed(fresh_url, open_on):
    agent = open_on(fresh_url)
    agent.add_moment("Before.")
    postgres.execute(
        fresh_url,
        """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
           WHERE datname = current_database() AND application_name = 'limbica'""",
    )
    agent.add_moment("After.")
    assert len(ids(agent.get_moments())) == 2


def test_of_several_hosts_the_one_that_answers_is_used(postgres_url, open_on):
    parts = urlsplit(postgres_url)
    user, _, host = parts.netloc.rpartition("@")
    url = parts._replace(netloc=f"{user}@127.0.0.1:{postgres.free_port()},{host}").geturl()
    assert open_on(url).add_moment("Found you.")["event"] == "Found you."


def test_a_database_that_cannot_be_used_is_named_without_its_password(
    postgres_server, open_on, home
):
    with pytest.raises(StoreError, match="refused") as failure:
        open_on(f"postgresql://me:hunter2@127.0.0.1:{postgres.free_port()}/db").get_mood()
    assert "hunter2" not in str(failure.value)
    with pytest.raises(InvalidInputError, match="percent-encoded") as failure:
        PostgresDatabase("postgresql://me:hunter%2@127.0.0.1/db")
    assert "hunter" not in str(failure.value)
    with pytest.raises(InvalidInputError, match="postgresql://"):
        load_settings({"database_url": "mysql://127.0.0.1/db"})
    with (
        postgres.new_database(
            postgres_server, "TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'"
        ) as url,
        pytest.raises(StoreError, match="UTF-8"),
    ):
        open_on(url).get_mood()
    assert not home.exists()


def test_another_programs_tables_are_left_alone(fresh_url, open_on):
    postgres.execute(fresh_url, "CREATE TABLE tags AS SELECT 'theirs' AS name")
    with pytest.raises(StoreError, match="another program"):
        open_on(fresh_url).get_mood()
    assert postgres.execute(fresh_url, "SELECT name FROM tags") == [("theirs",)]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_over_http_a_failing_store_gives_its_cause_but_not_its_place(kind, open_on, home):
    home.mkdir()
    (home / "limbica.db").write_bytes(b"Not a database. " * 1000)
    url = f"postgresql://me@127.0.0.1:{postgres.free_port()}/db" if kind == "postgres" else None
    with serving(open_on(url).app) as server:
        stranger = server.client("a-guess")
        for reply in (
            stranger.get("/healthz?store=1"),
            stranger.post(route("get_mood")),
            stranger.post("/login", json={"token": "a-guess"}),
        ):
            assert refused(reply, 503).startswith(
                "PostgreSQL cannot be used. Check" if url else "The store is damaged."
            )
