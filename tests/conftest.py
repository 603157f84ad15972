"""Fixtures for the whole suite. Every test gets its own data folder and no Limbica settings."""

import os

import pytest
from hypothesis import HealthCheck, settings

from limbica.settings import DEFAULT_MODEL
from tests.support.agent import Agent, Clock

pytest.register_assert_rewrite(
    "tests.support.browser", "tests.support.processes", "tests.support.server"
)

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Tests move HOME; the model's cache must stay where it is.
os.environ.setdefault("HF_HOME", os.path.expanduser("~/.cache/huggingface"))

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

pytest_plugins = ["tests.support.databases", "tests.support.fixtures"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The data folder, which subprocesses find through LIMBICA_HOME."""
    for name in list(os.environ):
        if name.startswith(("LIMBICA_", "OPENAI_", "CLAUDE_", "CODEX_", "OPENCLAW_")):
            monkeypatch.delenv(name)
    folder = tmp_path / "data"
    monkeypatch.setenv("LIMBICA_HOME", str(folder))
    monkeypatch.setenv("LIMBICA_RESIDENT", "0")  # tests/resident turns it on.
    monkeypatch.setenv("TZ", "UTC")
    return folder


@pytest.fixture(scope="session")
def embedder():
    """The real model, loaded once."""
    from limbica.models.local import LocalEmbedder

    model = LocalEmbedder(DEFAULT_MODEL)
    model.load()
    return model


@pytest.fixture(scope="session")
def multilingual():
    """The real multilingual model, downloaded and loaded once."""
    from limbica.models.local import LocalEmbedder
    from limbica.models.names import MULTILINGUAL

    model = LocalEmbedder(MULTILINGUAL)
    model.load()
    return model


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def open_agent(home, database_url, clock, embedder):
    """Opens agents on one store, as separate processes would. Runs on each database."""
    agents = []

    def open_one(entity=None, **settings):
        agents.append(Agent(home, entity, clock, embedder, database_url=database_url, **settings))
        return agents[-1]

    yield open_one
    for agent in agents:
        agent.app.close()


@pytest.fixture
def agent(open_agent):
    return open_agent()
