"""One tenant's load keeps no other waiting."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import pytest

from limbica.operations.core.registry import all_operations
from limbica.surfaces.http import fairness
from tests.support.processes import wait_until
from tests.support.server import call_tool, ok, refused, route


@pytest.fixture
def hung(site, monkeypatch):
    """Until it is set, the calls of the workspace `busy` do not end."""
    released, call = threading.Event(), site.app.call

    def hanging(name, arguments, *, entity, **options):
        if entity.workspace == "busy" and name != "get_mood":
            released.wait(600)
        return call(name, arguments, entity=entity, **options)

    monkeypatch.setattr(site.app, "call", hanging)
    for name, lane in fairness.LANES.items():  # On a busy machine no call may give up meanwhile.
        monkeypatch.setitem(fairness.LANES, name, lane._replace(wait_seconds=600))
    yield released
    released.set()


def under_way(client, lane):
    [line] = [one for one in client.get("/metrics").text.splitlines() if f'lane="{lane}"' in one]
    return float(line.split()[-1])


def test_the_lanes_name_real_operations():
    assert all_operations().keys() >= fairness.LONG_CALLS


@pytest.mark.parametrize(
    ("name", "arguments"), [("dream", {}), ("search_memories", {"query": "anything"})]
)
def test_a_flood_is_refused_past_its_bound_and_others_are_answered(site, hung, name, arguments):
    busy, other = site.client_for("busy/agent"), site.client_for()
    lane = fairness.lane_of(all_operations()[name])
    bound = fairness.LANES[lane].admitted[0]
    with ThreadPoolExecutor(bound + 3) as pool:
        flood = [
            pool.submit(busy.post, route(name, "busy/agent"), json=arguments)
            for _ in range(bound + 3)
        ]
        for early in islice(as_completed(flood), 3):
            assert "busy/agent has too many calls" in refused(early.result(), 429)
            assert int(early.result().headers["Retry-After"]) > 0
        over_mcp = call_tool(busy, name, **arguments)
        assert (over_mcp.status_code, "Retry-After" in over_mcp.headers) == (429, True)
        assert "too many calls" in over_mcp.json()["error"]["message"]
        ok(other.post(route(name), json=arguments))
        ok(other.post(route("get_mood")))
        ok(busy.post(route("get_mood", "busy/agent")))
        hung.set()
    assert sum(call.result().status_code == 200 for call in flood) == bound
    assert under_way(other, lane) == 0


def test_more_entities_buy_a_workspace_no_more_threads(site, hung):
    busy, other = site.client_for("busy/agent", admin=True), site.client_for()
    bound = fairness.LANES["long"].admitted[1]
    with ThreadPoolExecutor(bound) as pool:
        for number in range(bound):
            pool.submit(busy.post, route("dream", f"busy/agent-{number}"))
        wait_until(lambda: under_way(other, "long") == bound)
        assert "busy has too many" in refused(busy.get(route("backup", "busy/agent")), 429)
        assert other.get(route("backup")).status_code == 200
        hung.set()


def test_a_turn_that_does_not_come_is_given_up(site, hung, monkeypatch):
    monkeypatch.setitem(fairness.LANES, "long", fairness.LANES["long"]._replace(wait_seconds=0.1))
    busy = site.client_for("busy/agent")
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(busy.post, route("dream", "busy/agent"))
        wait_until(lambda: under_way(busy, "long") == 1)
        assert "was not run" in refused(busy.post(route("dream", "busy/agent")), 429)
        hung.set()
        ok(first.result())
    ok(busy.post(route("dream", "busy/agent")))
