"""The databases that the operations suite runs on.

PostgreSQL is the one at TEST_POSTGRES_URL, or else one that each test process starts when it first
needs it. Without either, its half is skipped; with REQUIRE_POSTGRES set, it fails.
With TEST_PGBOUNCER set, the operations suite reaches it through PgBouncer in transaction mode.
"""

import os
from contextlib import closing, nullcontext

import pytest

from limbica.store.postgres.database import PostgresDatabase
from tests.support import pgbouncer, postgres

_MISSING = "no PostgreSQL with pgvector was found; `make postgres` installs one"
STORE_TABLES = (
    "entities",
    "credentials",
    "provider_keys",
    "chosen_model",
    "oauth_clients",
    "servers",
    "milestones",
    "remains",
)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if count := sum(_MISSING in str(report.longrepr) for report in skipped):
        terminalreporter.write_line(f"{count} tests did not run: {_MISSING}.", yellow=True)


@pytest.fixture(scope="session")
def postgres_programs():
    programs = postgres.find_programs()
    if programs is None:
        (pytest.fail if os.environ.get("REQUIRE_POSTGRES") else pytest.skip)(_MISSING)
    return programs


@pytest.fixture(scope="session")
def postgres_server(request):
    """The URL of a server on which tests may create databases."""
    if url := os.environ.get("TEST_POSTGRES_URL"):
        yield url
    else:
        with postgres.running_postgres(request.getfixturevalue("postgres_programs")) as server:
            yield server.url


@pytest.fixture(scope="session")
def pooled():
    """Puts PgBouncer in front of a database's URL, for the length of a `with` block."""
    if pgbouncer.find_program() is None:
        missing = "PgBouncer was not found; `make pgbouncer` installs it"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    return pgbouncer.in_front_of


@pytest.fixture(scope="session")
def _migrated_database(postgres_server):
    reached = pgbouncer.in_front_of if os.environ.get("TEST_PGBOUNCER") else nullcontext
    with (
        postgres.new_database(postgres_server) as direct,
        reached(direct) as url,
        closing(PostgresDatabase(url)) as database,
    ):
        yield url, database


@pytest.fixture
def fresh_url(postgres_server):
    with postgres.new_database(postgres_server) as url:
        yield url


@pytest.fixture
def postgres_url(_migrated_database):
    """An empty store. Emptying one takes a fraction of the time of making another."""
    url, database = _migrated_database
    with database.write() as tx:
        for table in STORE_TABLES:
            tx.run(f"DELETE FROM {table}")
    return url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None
