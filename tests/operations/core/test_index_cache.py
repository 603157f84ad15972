"""Indexes stay within their limit, and one that was dropped comes back whole."""

from limbica.domain.entities import EntityName
from tests.support.agent import Agent, ids
from tests.support.server import serving


def test_idle_indexes_are_dropped_and_the_metrics_show_it(home, clock, embedder):
    with Agent(home, None, clock, embedder) as agent, serving(agent.app) as server:
        indexes, names = agent.app.services.indexes, [EntityName("many", f"e{n}") for n in range(6)]
        saved = [agent.app.call("add_moment", {"event": "A heron."}, entity=one) for one in names]

        def search(name):
            return ids(agent.app.call("search_memories", {"query": "a bird"}, entity=name))

        search(names[0])
        indexes.limit = int(indexes.size * 3.5)
        for _ in range(2):
            assert list(map(search, names)) == [[one["id"]] for one in saved]
            assert 0 < indexes.size <= indexes.limit
        lines = server.client_for().get("/metrics").text.splitlines()
        metrics = dict(line.split() for line in lines if line.startswith("limbica_index"))
        assert {name: float(value) for name, value in metrics.items()} == {
            "limbica_index_bytes": indexes.size,
            "limbica_index_limit_bytes": indexes.limit,
            "limbica_indexes": 3,
        }


def test_an_index_over_the_limit_is_kept_while_it_is_the_latest(home, clock, embedder):
    with Agent(home, None, clock, embedder, index_memory_mb=0) as agent:
        saved = agent.add_moment("A heron.")["id"]
        assert ids(agent.search_memories("a bird")) == [saved]
        assert len(agent.app.services.indexes) == 1


def test_token_vectors_are_given_up_before_an_index_is(home, clock, embedder):
    with Agent(home, None, clock, embedder) as agent:
        indexes, names = agent.app.services.indexes, [EntityName("many", f"e{n}") for n in range(2)]

        def search(name):
            return agent.app.call("search_memories", {"query": "a bird"}, entity=name)

        for name in names:
            agent.app.call("add_moment", {"event": "A heron."}, entity=name)
        found = list(map(search, names))
        indexes.limit = indexes.size - 1
        search(names[1])
        assert len(indexes) == 2
        assert indexes.size <= indexes.limit
        assert search(names[0]) == found[0]
