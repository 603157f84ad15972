import json
import random
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from limbica.operations.traces.dreaming.run import DreamRun
from limbica.operations.traces.dreams import dream_if_due
from tests.operations.traces import lessons
from tests.support.agent import ids


def reports(agent):
    return agent.list_memories("dream")["items"]


def learn(agent, *groups):
    return [agent.add_insight(text)["id"] for group in groups for text in group]


def test_a_year_of_dreams_deletes_nothing_and_holds_every_floor(agent, clock):
    def capture(story, **more):
        return agent.capture_inner_state(story, "calm", **more)["id"]

    traces = {
        "ordinary": capture("We sorted the old invoices."),
        "intense": capture("The mountain storm tore our tent apart.", intensity=10),
        "protected": agent.protect_trace(capture("Ana played the cello for us."))["id"],
        "formative": capture("My first bug report was taken seriously.", formative=True),
    }
    places = ["at dawn", "again", "after work", "with Bo", "in the rain", "on Sunday"]
    traces["linked"], *_ = [capture(f"I swam across the cold lake {place}.") for place in places]
    agent.add_moment("A plain moment")
    history = {name: [] for name in traces}
    for _ in range(365):
        clock.advance(days=1)
        agent.dream()
        for name, trace in traces.items():
            history[name].append(agent.get_memory(trace)["accessibility"])

    def nights_in_reach(name):
        return sum(value >= 0.15 for value in history[name]) - 6

    assert history["ordinary"][5] == 1 > history["ordinary"][6]
    assert 30 <= nights_in_reach("ordinary") <= 90 < nights_in_reach("intense") < 359
    assert history["protected"][30] > history["ordinary"][30]
    assert [min(history[name]) for name in ("protected", "formative", "linked")] == [0.2, 0.3, 1]
    assert len(agent.list_memories("trace")["items"]) == 10
    assert len(agent.get_moments()["items"]) == 1
    assert traces["ordinary"] not in ids(agent.check_resonance("the old invoices", min_score=0))

    agent.protect_trace(traces["ordinary"])
    recalled = agent.ecphoric_recall("We sorted the old invoices.")
    assert recalled["trace"]["accessibility"] > 0.2


def test_one_lesson_in_ten_wordings_is_one_wisdom(agent):
    insights = learn(agent, lessons.BACKUPS)
    for _ in range(3):
        agent.dream()
    [wisdom] = agent.get_wisdom()["items"]
    assert wisdom["summary"] in lessons.BACKUPS
    assert set(wisdom["sources"]) <= set(insights)
    assert len(wisdom["sources"]) >= 9


@pytest.mark.parametrize("seed", range(2))
def test_lessons_stay_apart_in_any_order_and_language(agent, seed):
    groups = [lessons.BACKUPS, lessons.QUESTIONS, lessons.TESTS, lessons.GERMAN, lessons.CHINESE]
    texts = [text for group in (*groups, lessons.UNRELATED) for text in group]
    random.Random(seed).shuffle(texts)
    for start in range(0, len(texts), 10):
        learn(agent, texts[start : start + 10])
        agent.dream()
    found = []
    for wisdom in agent.get_wisdom()["items"]:
        [group] = [group for group in groups if wisdom["summary"] in group]
        assert {agent.get_memory(source)["content"] for source in wisdom["sources"]} <= set(group)
        found.append(group)
    assert sorted(found) == sorted(groups)


def test_two_insights_are_not_enough_and_later_ones_strengthen(agent):
    learn(agent, lessons.TESTS[:2])
    assert agent.dream()["new_wisdom"] == []
    learn(agent, lessons.TESTS[2:3])
    [wisdom_id] = agent.dream()["new_wisdom"]
    before = agent.update_memory(wisdom_id, summary="My own words: test, then push.")
    learn(agent, lessons.TESTS[3:])
    assert agent.dream()["strengthened_wisdom"] == [wisdom_id]
    after = agent.get_memory(wisdom_id)
    assert (len(after["sources"]), after["summary"]) == (4, before["summary"])
    assert after["confidence"] > before["confidence"]


def test_wisdom_that_is_already_written_gains_the_sources(agent):
    wisdom = agent.add_wisdom("Run the tests before you push.")
    learn(agent, lessons.TESTS)
    agent.dream()
    [only] = agent.get_wisdom()["items"]
    assert (only["id"], len(only["sources"])) == (wisdom["id"], 4)


def test_released_words_leave_wisdom_and_reports(agent):
    learn(agent, lessons.TESTS)
    agent.dream()
    while wisdom := agent.get_wisdom()["items"]:
        sources = [agent.get_memory(source) for source in wisdom[0]["sources"]]
        [quoted] = [source for source in sources if source["content"] == wisdom[0]["summary"]]
        agent.release_insight(quoted["id"])
        visible = json.dumps([agent.get_wisdom(), reports(agent), agent.get_startup()])
        assert quoted["content"] not in visible
    assert len(agent.get_insights()["items"]) == 1


@pytest.fixture
def chat_server():
    prompts = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            prompts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200 if self.path.startswith("/v1") else 500)
            self.end_headers()
            self.wfile.write(b'{"choices": [{"message": {"content": "Test first, push second."}}]}')

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}", prompts
        server.shutdown()


def test_a_chat_model_writes_the_summary_and_its_failure_loses_nothing(open_agent, chat_server):
    url, prompts = chat_server
    working, broken = (
        open_agent(path, llm_url=f"{url}/{path}", llm_model="m") for path in ("v1", "broken")
    )
    for agent in (working, broken):
        learn(agent, lessons.TESTS)
        agent.dream()
    assert working.get_wisdom()["items"][0]["summary"] == "Test first, push second."
    assert sorted(json.loads(prompts[0]["messages"][1]["content"])) == sorted(lessons.TESTS)
    assert broken.get_wisdom()["items"][0]["summary"] in lessons.TESTS
    assert "HTTP 500" in reports(broken)[0]["report"]


def test_relevant_wisdom_weighs_meaning_confidence_and_boundaries(agent):
    agent.add_wisdom("Water tomatoes in the morning.")
    first = agent.add_wisdom("Back up the database before a migration.")
    second = agent.add_wisdom(
        "Back up the database before any migration.",
        "Production data; not for throwaway test fixtures on a laptop",
    )
    agent.record_wisdom_outcome(first["id"], helped=False)
    helped = agent.record_wisdom_outcome(second["id"], helped=True)
    assert helped["confidence"] > 0.5
    assert [outcome["helped"] for outcome in helped["outcomes"]] == [True]
    assert ids(agent.get_relevant_wisdom("migrating the database")) == [second["id"], first["id"]]
    excepted = agent.get_relevant_wisdom("migrating throwaway test fixtures on my laptop")
    assert [item["applies"] for item in excepted["items"] if item["id"] == second["id"]] == [False]


@pytest.mark.parametrize(
    ("older", "newer", "finding"),
    [
        ("The API is on port 8080", "The API moved to port 9443", "contradictions"),
        ("The rate limit is 100 requests", "The rate limit is 500 requests", "contradictions"),
        ("Sam likes coffee", "Sam does not like coffee", "contradictions"),
        ("Sam lives in Berlin", "Sam moved to Lisbon", "contradictions"),
        ("We chose Postgres for billing.", "We chose Postgres for the billing.", "duplicates"),
        ("Dark mode is enabled", "Dark mode is disabled", "contradictions"),
        ("The database is MySQL", "The database is PostgreSQL", "contradictions"),
        ("Alice owes Bob 20 dollars", "Bob owes Alice 20 dollars", None),
        ("Lunch with Ana on Monday", "Lunch with Ana on Friday", None),
        ("The staging API is on port 8080", "The production API is on port 9443", None),
        ("Fixed ERR-4471 yesterday", "Fixed ERR-4417 yesterday", None),
        ("The API is on port 8080", "The cafe is on Pier 39", None),
    ],
)
def test_a_dream_points_out_conflicts_and_duplicates_once(agent, clock, older, newer, finding):
    pair = [agent.add_moment(older, date=clock.ago(days=90))["id"], agent.add_moment(newer)["id"]]
    dream = agent.dream()
    found = {kind: dream[kind] for kind in ("contradictions", "duplicates") if dream[kind]}
    assert found == ({finding: [pair]} if finding else {})
    assert (older in dream["report"]) == bool(finding)
    assert (dream["id"] in agent.get_startup()["text"]) == bool(finding)
    assert agent.dream()["report"].startswith("A quiet dream")


def test_related_memories_are_linked_and_tagged_until_reworded(agent):
    endings = ["failed on the staging cluster", "timed out on the cluster", "crashed the cluster"]
    moments = [agent.add_moment(f"The Kubernetes upgrade {ending}")["id"] for ending in endings]
    other = agent.add_moment("Ana baked a lemon cake")["id"]
    agent.dream()
    first = agent.get_memory(moments[0])
    assert {far["id"] for far in first["linked"]} == set(moments[1:])
    assert first["tags"] == ["kubernetes"]
    assert "linked" not in agent.get_memory(other)
    agent.update_moment(moments[0], event="Bo went fishing")
    reworded = agent.get_memory(moments[0])
    assert (reworded["tags"], reworded.get("linked")) == ([], None)


def test_a_dream_comes_once_after_each_missed_night_or_nights(agent, clock):
    def dreams_after_a_check():
        dream_if_due(agent.mind(), lambda: False)
        return len(reports(agent))

    agent.add_moment("Born at noon")
    clock.advance(hours=14)
    assert dreams_after_a_check() == 0
    clock.advance(hours=1)
    assert [dreams_after_a_check(), dreams_after_a_check()] == [1, 1]
    clock.advance(days=9)
    assert [dreams_after_a_check(), dreams_after_a_check()] == [2, 2]


def test_an_interrupted_dream_is_finished_by_the_next(agent, clock):
    trace = agent.capture_inner_state("Long ago", date=clock.ago(days=30))
    learn(agent, lessons.TESTS)
    clock.advance(days=1)
    dream_if_due(agent.mind(), lambda: bool(agent.get_wisdom()["items"]))
    assert (reports(agent), agent.get_memory(trace["id"])["accessibility"]) == ([], 1)
    dream_if_due(agent.mind(), lambda: False)
    assert (len(reports(agent)), len(agent.get_wisdom()["items"])) == (1, 1)
    assert reports(agent)[0]["new_wisdom"] == [agent.get_wisdom()["items"][0]["id"]]
    assert agent.dream()["new_wisdom"] == []


def test_two_processes_never_dream_at_once(open_agent, clock):
    agent, other = open_agent(), open_agent()
    agent.add_moment("Something to dream of")
    clock.advance(days=1)
    assert DreamRun(agent.mind()).begin()  # Its process is then killed.
    dream_if_due(other.mind(), lambda: False)
    waiting = threading.Thread(target=other.dream)
    waiting.start()
    waiting.join(0.3)
    assert reports(agent) == []
    clock.advance(minutes=1)
    waiting.join()
    assert len(reports(agent)) == 1


def test_a_dream_without_its_model_still_fades_and_says_so(open_agent, clock, tmp_path):
    agent = open_agent(model=str(tmp_path / "missing"))
    agent.capture_inner_state("Long ago", date=clock.ago(days=30))
    dream = agent.dream()
    assert dream["faded"] == 1
    assert "no vector" in dream["report"]


def test_opposite_lessons_do_not_share_a_wisdom(agent):
    forms = ("{} squash commits before merging", "{} squash your commits when you merge")
    for word in ("Always", "Never", "Please", "Do not"):
        learn(agent, [form.format(word) for form in forms])
    agent.dream()
    sides = [
        {
            agent.get_memory(one)["content"].startswith(("Never", "Do not"))
            for one in wisdom["sources"]
        }
        for wisdom in agent.get_wisdom()["items"]
    ]
    assert sorted(map(list, sides)) == [[False], [True]]


def test_wisdom_keeps_to_its_project(agent):
    for text in lessons.TESTS[:3]:
        agent.add_insight(text, project="web")
    [wisdom] = agent.dream()["new_wisdom"]
    assert agent.get_memory(wisdom)["project"] == "web"
    agent.add_insight(lessons.TESTS[3], project="api")
    agent.dream()
    assert agent.get_memory(wisdom)["project"] == "web"
