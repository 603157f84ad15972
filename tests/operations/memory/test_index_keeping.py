"""The index file gives what the store gives, and keeps nothing that was erased."""

import shutil
import struct
from itertools import count

import pytest

from limbica.language.terms import terms
from limbica.operations.core.mind import Mind
from limbica.operations.memory import index_keeping
from limbica.retrieval.index.footprint import footprint
from limbica.store import index_rows
from tests.support.agent import Agent, ids

QUERIES = ("river mammals", "the gas bill", "xylophone lessons", "who moved the API?")


@pytest.fixture
def open_agent(home, clock, embedder, monkeypatch):
    monkeypatch.setattr(index_keeping, "UNSAVED_PASSAGES", 3)
    return lambda: Agent(home, None, clock, embedder)


@pytest.fixture
def saved(open_agent):
    """The ids in a store whose index is saved, by a process that had dead slots in it."""
    with open_agent() as agent:
        notes = ["Saw otters", "Paid the gas bill", "Took up the xylophone", "Bought stamps"]
        found = [agent.add_moment(note, project=note[0])["id"] for note in notes]
        said = [
            {"role": "user", "text": "Sam moved the API"},
            {"role": "assistant", "text": "Why?"},
        ]
        found.append(agent.archive_conversation("Standup", messages=said)["id"])
        agent.search_memories("stamps", mode="keyword")
        agent.release_memory(found.pop(3))
        agent.call("embed_pending")
    return found


def files(home):
    return list(home.glob("limbica.db-index-*"))


def answers(open_agent):
    with open_agent() as agent:
        return [agent.search_memories(query)["items"] for query in QUERIES]


def holds(home, word):
    return any(struct.pack("<I", terms(word)[0]) in file.read_bytes() for file in files(home))


def test_a_start_reads_only_what_has_changed(saved, open_agent, home, monkeypatch):
    with open_agent() as agent:
        agent.add_moment("The heron ate the gas bill", project="new")
        agent.tag_memories([saved[0]], "P")
    read, pages = [], index_rows.passage_pages

    def watched(tx, seqs, *more):
        read.extend(seqs)
        return pages(tx, seqs, *more)

    monkeypatch.setattr(index_rows, "passage_pages", watched)
    from_file = answers(open_agent)
    assert len(read) == 2
    with open_agent() as agent:
        assert set(ids(agent.search_memories("otters bill", project="P"))) == set(saved[:2])
    files(home)[0].unlink()
    assert list(map(ids, ({"items": one} for one in from_file))) == [
        ids({"items": one}) for one in answers(open_agent)
    ]


def test_a_release_reaches_the_file(saved, open_agent, home):
    assert (holds(home, "xylophone"), holds(home, "stamps")) == (True, False)
    assert files(home)[0].stat().st_mode & 0o077 == 0
    with open_agent() as agent:
        agent.search_memories("xylophone")
        agent.release_memory(saved[2])
        assert files(home) == []
        agent.call("embed_pending")
    assert (holds(home, "xylophone"), holds(home, "otters")) == (False, True)


def test_a_damaged_file_is_made_again(saved, open_agent, home):
    [file], expected = files(home), answers(open_agent)
    whole = file.read_bytes()
    flipped = (
        whole[:at] + bytes([whole[at] ^ 255]) + whole[at + 1 :] for at in range(40, len(whole), 997)
    )
    for damaged in (*flipped, whole[: len(whole) // 2], b""):
        file.write_bytes(damaged)
        assert answers(open_agent) == expected
    with open_agent() as agent:
        agent.call("embed_pending")
    assert holds(home, "otters")


def test_the_file_of_a_copy_that_went_its_own_way_is_not_used(saved, open_agent, home, tmp_path):
    numbers = count()

    def add(text):
        with open_agent() as agent:
            added = [agent.add_moment(f"{text} {next(numbers)}")["id"] for _ in range(4)]
            agent.call("embed_pending")
        return added

    older = shutil.copy(home / "limbica.db", tmp_path)
    add("Fed the parrot")
    [file] = files(home)
    of_the_other = file.read_bytes()
    shutil.copy(older, home)
    added = add("Sold the tractor")
    file.write_bytes(of_the_other)
    with open_agent() as agent:
        assert set(ids(agent.search_memories("tractor", mode="keyword"))) == set(added)


def test_a_table_that_grows_stays_in_its_file(open_agent, home):
    with open_agent() as agent:
        for number in range(40):
            agent.add_moment(f"Saw {number} otters")
        agent.call("embed_pending")
        saved = files(home)[0].read_bytes()
        heron = agent.add_moment("A heron came")
        assert ids(agent.search_memories("a wading bird", limit=1)) == [heron["id"]]
        mind = Mind(agent.app.services, agent.app.entity)
        with mind.index.current(mind.reading, mind.services.query_embedder().name) as view:
            assert footprint(view.table.vectors) < 41 * view.table.vectors.dimensions
        assert files(home)[0].read_bytes() == saved
