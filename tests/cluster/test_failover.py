"""Two servers on a Patroni pair, under 32 clients. One server is killed, and then the leader."""

import itertools
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx2
import pytest

from limbica.domain.access import Grant
from tests.cluster.patroni import synchronous_pair
from tests.support.agent import Agent
from tests.support.processes import wait_until
from tests.support.server import route, served

pytestmark = pytest.mark.cluster

CLIENTS = 32
ENTITIES = [f"team/agent-{number}" for number in range(8)]
WRITES_A_PHASE = 600
PATIENCE_SECONDS = 240  # Only so that a broken cluster ends the test.


class Load:
    """Clients that retry each write under one key, on either server, until it is acknowledged."""

    def __init__(self, urls, tokens):
        self._urls, self._tokens = urls, tokens
        self.stopping = threading.Event()
        self.acknowledged = []  # Each write's text and id, and when its last try began and ended.
        self.retried = set()

    def run_client(self, number):
        entity = ENTITIES[number % len(ENTITIES)]
        headers = {"Authorization": f"Bearer {self._tokens[entity]}"}
        urls = itertools.cycle(self._urls[:: 1 if number % 3 else -1])
        url = next(urls)
        with httpx2.Client(headers=headers, timeout=90, trust_env=False, verify=False) as client:
            for count in itertools.takewhile(
                lambda _: not self.stopping.is_set(), itertools.count()
            ):
                text = f"Note {count} of client {number}"
                deadline = time.monotonic() + PATIENCE_SECONDS
                while not self._try(client, url + route("add_moment", entity), text):
                    assert time.monotonic() < deadline, "the service never came back"
                    self.retried.add(text)
                    url = next(urls)
                    time.sleep(0.2)

    def _try(self, client, url, text):
        began = time.monotonic()
        try:
            response = client.post(url, json={"event": text}, headers={"Idempotency-Key": text})
        except httpx2.TransportError:
            return False
        assert response.status_code in (200, 503), response.text
        if response.is_success:
            self.acknowledged.append((text, response.json()["id"], began, time.monotonic()))
        return response.is_success

    def outage_after(self, kill):
        """The seconds from a kill until a write that was sent after it is acknowledged."""
        kill()
        killed = time.monotonic()
        self.go_on()
        return min(ended for *_, began, ended in self.acknowledged if began > killed) - killed

    def go_on(self):
        wanted = len(self.acknowledged) + WRITES_A_PHASE
        wait_until(lambda: len(self.acknowledged) >= wanted, PATIENCE_SECONDS)


def every(agent, kind):
    page = {"next_cursor": None}
    while True:
        page = agent.list_memories(kind, limit=100, cursor=page["next_cursor"])
        yield from page["items"]
        if not page["next_cursor"]:
            return


def test_losing_a_server_and_then_the_leader_loses_nothing(
    postgres_programs, home, clock, embedder
):
    with ExitStack() as stack:
        url, kill_leader = stack.enter_context(synchronous_pair(postgres_programs))

        def owing_a_dream(name):
            """On the test's clock the entity was made long ago, so the servers owe it one dream."""
            agent = stack.enter_context(Agent(home, name, clock, embedder, database_url=url))
            agent.add_insight("Something to sleep on.")
            return agent

        def start_server():
            env = {"LIMBICA_DATABASE_URL": url, "LIMBICA_SECRET_KEY": "shared"}
            return stack.enter_context(served("--quiet", env=env))

        agents = {name: owing_a_dream(name) for name in ENTITIES}
        tokens = {
            name: agent.app.admin.create_token(Grant(agent.app.entity))["token"]
            for name, agent in agents.items()
        }
        dreamers = list(agents.values())
        first, second = start_server(), start_server()
        load = Load([first.url, second.url], tokens)
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(load.run_client, number) for number in range(CLIENTS)]
            try:
                outages = {}
                for name, kill in (("server", first.process.kill), ("leader", kill_leader)):
                    dreamers += [owing_a_dream(f"{name}/agent-{number}") for number in range(4)]
                    load.go_on()
                    outages[name] = load.outage_after(kill)
            finally:
                load.stopping.set()
                for client in clients:
                    client.result()

        wait_until(lambda: all(list(every(one, "dream")) for one in dreamers), 300)
        wait_until(lambda: not any(one["pending"] for one in dreamers[0].app.admin.entities()), 300)
        stored = Counter((m["event"], m["id"]) for a in agents.values() for m in every(a, "moment"))
        dreams = [len(list(every(one, "dream"))) for one in dreamers]
        assert "exception" not in first.log() + second.log()

    acknowledged = Counter((text, memory_id) for text, memory_id, *_ in load.acknowledged)
    print(
        f"\n{acknowledged.total():,} writes acknowledged, {len(load.retried)} after a retry; "
        f"{(acknowledged - stored).total()} lost, {(stored - acknowledged).total()} doubled. "
        f"{sum(dreams)} dreams for {len(dreams)} entities. Back {outages['server']:.1f} s after "
        f"the server's loss and {outages['leader']:.1f} s after the leader's."
    )
    assert stored == acknowledged
    assert load.retried
    assert dreams == [1] * len(dreamers)
