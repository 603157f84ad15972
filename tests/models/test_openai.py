"""OpenAI embeddings and a workspace's key, against a mock that enforces the API's limits."""

import os
import socket

import pytest

from limbica.domain.errors import EmbeddingError, UnavailableError
from limbica.models.openai import OpenAIEmbedder
from limbica.runtime.app import system_clock
from limbica.settings import DEFAULT_MODEL
from tests.support.agent import Agent, ids
from tests.support.openai import DIMENSIONS, mock_openai
from tests.support.processes import run_cli, wait_until
from tests.support.server import ok, refused, route, served, serving

PLATFORM, OWN = "sk-platform-aaaaaa", "sk-workspace-abc123"
KEY_ROUTE = "/api/families/home/integrations/openai/"


@pytest.fixture
def openai():
    with mock_openai() as mock:
        yield mock


@pytest.fixture
def open_online(open_agent, openai):
    def open_one(entity=None, key=PLATFORM, **settings):
        agent = open_agent(entity, model=DEFAULT_MODEL, openai_base_url=openai.url, **settings)
        agent.app.settings = agent.app.settings._replace(embedder="openai", openai_api_key=key)
        return agent

    return open_one


@pytest.fixture
def model(openai):
    return OpenAIEmbedder(PLATFORM, openai.url, key_name="OPENAI_API_KEY")


def test_memories_use_the_workspaces_key_and_queries_the_platforms(open_online, openai):
    agent, rival = open_online(), open_online("rival/agent")
    agent.app.openai_keys.save("home", OWN)
    heron = agent.add_moment("The heron nests by the weir.")["id"]
    agent.add_moment("Invoices go out on Fridays.")
    rival.add_moment("A rival's plan.")
    assert ids(agent.search_memories("where the heron nests", mode="semantic"))[0] == heron
    rival.search_memories("anything")
    agent.app.openai_keys.remove("home")
    agent.add_moment("After the key went.")
    agent.search_memories("anything")
    assert openai.keys_for("weir") == [OWN]
    for words in ("where the heron", "rival's plan", "After the key"):
        assert openai.keys_for(words) == [PLATFORM]


def test_a_key_is_checked_sealed_and_shown_only_by_its_end(server, home):
    admin = server.client_for(admin=True)
    for wrong in ("pk-1234567890", "sk-", "sk-two words", "sk-é1234567"):
        assert "sk-" in refused(admin.post(KEY_ROUTE, json={"api_key": wrong}), 400)
    saved = admin.post(KEY_ROUTE, json={"api_key": f" {OWN}\r\n"})
    assert (ok(saved)["last6"], ok(saved)["in_use"]) == ("abc123", False)
    assert "LIMBICA_EMBEDDER=openai" in ok(saved)["note"]
    assert ok(admin.get(KEY_ROUTE.rstrip("/"))) == ok(saved)
    with server.app.services.database.read() as tx:
        stored = str(tx.rows("SELECT * FROM provider_keys"))
    assert "sk-workspace" not in stored + saved.text
    assert os.name != "posix" or (home / "secret.key").stat().st_mode & 0o777 == 0o600
    assert ok(admin.delete(KEY_ROUTE))["last6"] is None


def test_a_key_chooses_nothing(open_agent, openai):
    agent = open_agent(model=DEFAULT_MODEL, openai_api_key=PLATFORM, openai_base_url=openai.url)
    agent.app.openai_keys.save("home", OWN)
    assert [agent.add_moment("Stays here.")["id"]] == ids(agent.search_memories("stays here"))
    assert openai.requests == []


def test_with_no_key_a_search_is_503_and_the_rest_works(open_online):
    with serving(open_online(key=None).app) as server:
        client = server.client_for()
        saved = ok(client.post(route("add_moment"), json={"event": "The heron."}))
        message = refused(client.post(route("search_memories"), json={"query": "heron"}), 503)
        assert "OPENAI_API_KEY" in message
        assert 'mode="keyword"' in message
        found = ok(
            client.post(route("search_memories"), json={"query": "heron", "mode": "keyword"})
        )
        assert (ids(found), found["pending"]) == ([saved["id"]], 1)


def test_servers_must_share_the_secret_key(open_online):
    open_online(secret_key="one").app.openai_keys.save("home", OWN)
    assert open_online(secret_key="one").app.openai_keys.reveal("home") == OWN
    with pytest.raises(UnavailableError, match="LIMBICA_SECRET_KEY"):
        open_online(secret_key="two").app.openai_keys.reveal("home")


def test_a_refused_workspace_key_is_tried_once_and_never_billed_to_the_platform(
    open_online, openai
):
    agent = open_online()
    agent.app.openai_keys.save("home", OWN)
    openai.revoked.add(OWN)
    agent.add_moment("The heron nests by the weir.")
    assert [agent.search_memories("heron")["pending"] for _ in range(2)] == [1, 1]
    assert openai.keys_for("weir") == [OWN]
    agent.app.openai_keys.save("home", "sk-replaced-654321")
    assert agent.search_memories("heron")["pending"] == 0


def test_one_bad_text_does_not_hold_up_its_batch(open_online, clock):
    agent = open_online()
    for text in ("The heron.", "An unembeddable text.", "The weir."):
        agent.add_moment(text)
    agent.search_memories("heron")
    clock.advance(minutes=1)
    assert agent.search_memories("heron")["pending"] == 1


def test_changing_the_model_embeds_again_and_shows_its_progress(agent, open_online, open_agent):
    saved = [agent.add_moment(f"The heron came on day {day}.")["id"] for day in range(3)]
    before = agent.search_memories("heron")
    online = open_online()
    assert online.call("embed_pending", seconds=0)["pending"] == 3
    assert online.app.admin.entities()[0]["pending"] == 3
    found = online.search_memories("the heron came on day 1", mode="semantic")
    assert (ids(found)[0], found["pending"]) == (saved[1], 0)
    assert open_agent().search_memories("heron") == before


def test_a_server_with_another_model_embeds_again_unasked(home, embedder, openai):
    env = {"LIMBICA_EMBEDDER": "openai", "OPENAI_API_KEY": PLATFORM, "OPENAI_BASE_URL": openai.url}
    with Agent(home, None, system_clock, embedder) as agent:
        agent.add_moment("The heron nests by the weir.")
        assert agent.call("embed_pending")["pending"] == 0
        with served(env=env):
            wait_until(lambda: openai.keys_for("weir"))
            wait_until(lambda: agent.app.admin.entities()[0]["pending"] == 0)


def test_any_input_is_fitted_to_the_limits(model, openai):
    texts = ["", " \n", "雨" * 9_000, *["long " * 2_000] * 40, *["short"] * 2_049, "last"]
    vectors = [embedding.vector for embedding in model.embed(texts)]
    assert [len(vector) for vector in vectors] == [2 * DIMENSIONS] * len(texts)
    assert vectors[-1] == model.embed_query("last").vector != vectors[-2]


def test_a_short_retry_after_is_waited_for_and_a_long_one_is_rested_for(model, openai, monkeypatch):
    pauses = []
    monkeypatch.setattr("limbica.models.openai.time.sleep", pauses.append)
    openai.scripted += [(429, "rate_limit_exceeded", {"Retry-After": "2"}), (503, None, {})]
    assert len(model.embed(["text"])) == 1
    assert pauses[0] == 2
    openai.scripted += [(429, "rate_limit_exceeded", {"Retry-After": "120"})]
    for _ in range(2):
        with pytest.raises(UnavailableError, match="limiting"):
            model.embed(["text"])
    assert len(openai.requests) == 4


def test_an_empty_quota_is_never_retried(model, openai):
    openai.scripted += [(429, "insufficient_quota", {"Retry-After": "1"})]
    for _ in range(2):
        with pytest.raises(UnavailableError, match="quota"):
            model.embed(["text"])
    assert len(openai.requests) == 1


def test_errors_repeat_neither_the_key_nor_the_text(model, openai):
    openai.scripted += [(200, "not embeddings", {})]
    for text in ("anything", "an unembeddable secret"):
        with pytest.raises(EmbeddingError) as failure:
            model.embed([text])
        assert text not in str(failure.value)
    openai.revoked.add(PLATFORM)
    with pytest.raises(UnavailableError, match=r"^OpenAI refused OPENAI_API_KEY\. Replace it\.$"):
        model.embed_query("text")


def test_a_refused_key_is_reported_with_how_many_memories_wait(open_online, openai):
    agent = open_online(key=None)
    agent.add_moment("Waiting for a vector.")
    openai.revoked.add(OWN)
    with serving(agent.app) as server:
        admin = server.client_for(admin=True)
        ok(admin.post(KEY_ROUTE, json={"api_key": OWN}))
        for state in (ok(admin.post(f"{KEY_ROUTE}check")), ok(admin.get(KEY_ROUTE))):
            assert ("refused" in state["problem"], state["pending"]) == (True, 1)
            assert "OPENAI_API_KEY" in state["search_problem"]
        openai.revoked.clear()
        assert ok(admin.post(f"{KEY_ROUTE}check"))["problem"] is None


def test_setup_goes_on_without_the_platforms_key_and_says_what_search_needs(openai):
    done = run_cli("setup", env={"LIMBICA_EMBEDDER": "openai", "OPENAI_BASE_URL": openai.url})
    assert "is ready" in done.stdout
    assert "OPENAI_API_KEY" in done.stderr


def test_an_endpoint_that_hangs_is_given_up(monkeypatch):
    monkeypatch.setattr("limbica.models.openai._QUERY_PATIENCE_SECONDS", 0)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/v1"
        with pytest.raises(EmbeddingError, match="Timeout"):
            OpenAIEmbedder(PLATFORM, url, key_name="the key").embed_query("anything")
