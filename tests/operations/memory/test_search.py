"""The shape of a search's reply, its filters, and the index behind it."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from limbica.domain.errors import InvalidInputError, UnavailableError
from limbica.domain.filters import Filters
from limbica.domain.records import Embedding
from limbica.models.embedder import QueryEmbedding
from limbica.operations.memory.search import nearest_to_memories, nearest_to_text, stored_vectors
from limbica.retrieval.index import entity_index
from limbica.retrieval.ranking import nearest
from limbica.store import index_rows, memories
from tests.retrieval.notes import ANSWERED
from tests.support.agent import ids


def found(agent, query="otters", **arguments):
    return ids(agent.search_memories(query=query, **arguments))


def seq(agent, record):
    with agent.mind().reading() as tx:
        return memories.find(tx, record["id"]).seq


def test_an_empty_entity_has_no_results(agent):
    assert agent.search_memories(query="anything") == {
        "items": [],
        "pending": 0,
        "next_cursor": None,
    }


def test_an_item(agent, embedder):
    text = "Saw otters by the weir.\nThree of them!"
    record = agent.add_moment(event=text, project="river")
    (item,) = agent.search_memories(query="otters")["items"]
    assert " ".join(item) == "id type text date project score distance match why"
    assert [item[name] for name in ("id", "type", "date", "project")] == [
        record[name] for name in ("id", "type", "date", "project")
    ]
    assert item["text"] == text
    assert 0 < item["score"] < 1
    one, other = (np.frombuffer(e.vector, "<f2") for e in embedder.embed([text, "otters"]))
    assert item["distance"] == pytest.approx(np.linalg.norm(one.astype(float) - other), abs=0.003)


def test_every_searchable_type_is_covered_and_can_be_chosen(agent):
    records = [
        agent.add_moment(event="Saw otters"),
        agent.add_insight(content="Otters come at dusk"),
        agent.add_decision(decision="Buy a camera", context="To film the otters"),
        agent.record_session(summary="Field work", open_threads=["count the otters"]),
        agent.archive_conversation(title="Chat", content="A: hello\nB: otters!"),
        agent.add_wisdom(summary="Approach otters from downwind"),
    ]
    agent.call("capture_inner_state", narrative_kernel="The otters delighted me")
    assert set(found(agent)) == {record["id"] for record in records}
    for record in records:
        assert found(agent, types=record["type"]) == [record["id"]]
    with pytest.raises(InvalidInputError, match="types"):
        found(agent, types=["trace"])


def test_filters_apply_before_the_cut(agent, clock):
    for number in range(200):
        agent.add_moment(event=f"Otters seen, count {number}", date=clock.ago(days=30 + number))
    weak = agent.add_moment(event="Something swam past", project="river", tags="Wild, wet")["id"]
    agent.call("embed_pending", seconds=60)
    assert weak not in found(agent, limit=5)
    for only in ({"since": clock.ago(days=7)}, {"project": "river"}, {"tags": ["WET", "wild"]}):
        assert found(agent, limit=5, **only) == [weak]
    assert found(agent, tags=["wet", "dry"]) == found(agent, project="sea") == []
    assert len(found(agent, until=clock.ago(days=227)[:10])) == 3
    assert len(found(agent, limit=100)) == 100


def test_results_lie_closer_than_the_threshold(agent):
    for note in list(ANSWERED)[:12]:
        agent.add_moment(event=note)
    everything = agent.search_memories(query="database", limit=20, threshold=2)["items"]
    distances = sorted(item["distance"] for item in everything)
    close = agent.search_memories(query="database", threshold=distances[3])["items"]
    assert sorted(item["distance"] for item in close) == distances[:3]
    assert found(agent, threshold=0) == []


def test_a_long_memory_is_one_item_and_crowds_nothing_out(agent):
    lines = "\n".join(f"Kim: otters, otters, sighting {number}" for number in range(300))
    agent.archive_conversation(title="Log", content=lines)
    note = agent.add_moment(event="A mink, or perhaps a stoat")["id"]
    agent.call("embed_pending", seconds=60)
    first, second = agent.search_memories(query="otters")["items"]
    assert (first["title"], second["id"]) == ("Log", note)
    assert len(first["text"]) <= 4_000
    assert set(first["text"].splitlines()) < set(lines.splitlines())


def test_a_superseded_memory_leaves_search(agent):
    old = agent.add_moment(event="Two otters live here")["id"]
    assert found(agent) == [old]
    new = agent.add_moment(event="Five otters live here", supersedes=old)["id"]
    assert found(agent) == [new]
    assert set(found(agent, include_superseded=True)) == {old, new}


def test_the_index_follows_another_process(open_agent):
    reader, writer = open_agent(), open_agent()
    kept = writer.add_moment(event="Bought stamps")["id"]
    assert found(reader, mode="keyword") == []
    note = writer.add_moment(event="Saw otters")["id"]
    assert found(reader, "river mammals")[0] == note
    writer.update_memory(id=note, event="Saw herons", project="river")
    assert found(reader, mode="keyword") == []
    assert found(reader, "wading birds", project="river") == [note]
    writer.release_memory(id=note)
    assert found(reader, "herons") == [kept]
    writer.release_memory(id=kept)
    assert found(reader, "herons") == []


def test_entities_do_not_see_each_other(open_agent):
    one, other = open_agent("one"), open_agent("other")
    mine = one.add_moment(event="Saw otters")["id"]
    other.add_moment(event="Saw more otters")
    assert found(one) == [mine]


def test_an_index_that_grew_in_steps_ranks_like_a_fresh_one(open_agent, monkeypatch):
    monkeypatch.setattr(index_rows, "_PAGE_MEMORIES", 3)
    monkeypatch.setattr(index_rows, "_PAGE_PASSAGES", 4)
    monkeypatch.setattr(entity_index, "_DEAD_SLOTS", 5)
    grown = open_agent()
    notes = list(ANSWERED)
    for number, note in enumerate(notes[:16]):
        record = grown.add_moment(event=note)
        found(grown, mode="keyword")
        if number % 3 == 0:
            grown.update_memory(id=record["id"], event=f"{note} (checked)")
        if number % 5 == 0:
            grown.archive_conversation(title="Notes", content="\n".join(notes[number:][:9]))
        found(grown)
    monkeypatch.undo()
    fresh = open_agent()
    for question in list(ANSWERED.values())[:16]:
        assert found(grown, question, limit=3) == found(fresh, question, limit=3)


def test_threads_find_their_own_writes(agent):
    def write_and_find(number):
        note = agent.add_moment(event=f"Ticket TCK-{number:03} was closed")["id"]
        return found(agent, f"TCK-{number:03}")[0] == note

    agent.add_moment(event="The first")
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(write_and_find, range(24)))


def test_with_no_model_search_says_so_and_keywords_work(open_agent, tmp_path):
    agent = open_agent(model=str(tmp_path / "nowhere"))
    note = agent.add_moment(event="Saw otters")["id"]
    with pytest.raises(UnavailableError, match=r'nowhere does not exist.*mode="keyword"'):
        found(agent)
    result = agent.search_memories(query="otter", mode="keyword")
    assert (ids(result), result["pending"], result["items"][0]["distance"]) == ([note], 1, None)


class SentencesOnly:
    """The real model, but like a hosted one: longer vectors, and none for tokens."""

    name = "sentences-only"

    def __init__(self, model):
        self.model, self.load = model, model.load

    def embed(self, texts):
        return [Embedding(each.vector + bytes(200), b"") for each in self.model.embed(texts)]

    def embed_query(self, text):
        return QueryEmbedding(self.embed([text])[0].vector)


def test_a_model_with_no_token_vectors(agent, embedder):
    agent.app.embedder = SentencesOnly(embedder)
    for note in ANSWERED:
        agent.add_moment(event=note)
    firsts = [agent.search_memories(query=question)["items"][0] for question in ANSWERED.values()]
    right = [item for item, note in zip(firsts, ANSWERED, strict=True) if item["text"] == note]
    assert sum(item["match"] == "strong" for item in right) >= 0.75 * len(ANSWERED)
    unrelated = agent.search_memories(query="how do black holes evaporate")["items"]
    assert {item["match"] for item in unrelated} == {"weak"}


@pytest.mark.parametrize("exact_passages", [0, 1000])
def test_plain_similarity(agent, monkeypatch, exact_passages):
    monkeypatch.setattr(nearest, "_EXACT_PASSAGES", exact_passages)
    dog, puppy, tax = (
        seq(agent, agent.add_insight(content=text))
        for text in ("Dogs need a daily walk", "Walk the puppy every day", "File taxes early")
    )
    moment = seq(agent, agent.add_moment(event="Dogs need a daily walk"))
    mind, insights = agent.mind(), Filters(("insight",))
    assert stored_vectors(mind, [dog]) == {}

    near = nearest_to_text(mind, "dogs need walks", insights, 3)
    assert [each.seq for each in near] == [dog, puppy, tax]
    assert [each.keywords for each in near][::2] == [pytest.approx(1), 0]
    assert near[0].cosine > near[1].cosine > near[2].cosine

    vectors = stored_vectors(mind, [dog, puppy, 999])
    cosine = pytest.approx(vectors[dog] @ vectors[puppy], abs=1e-4)
    assert nearest_to_memories(mind, [dog, moment], insights, 1) == {
        dog: [(puppy, cosine)],
        moment: [(dog, pytest.approx(1, abs=1e-4))],
    }
