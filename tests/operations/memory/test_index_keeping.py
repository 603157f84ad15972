"""The index files give what the store gives, and keep nothing that was erased."""

import random
import shutil
import struct
from itertools import count

import pytest

from limbica.domain.sessions.messages import ChatMessage
from limbica.language.terms import terms
from limbica.operations.core.mind import Mind
from limbica.operations.memory import index_keeping, message_writing
from limbica.retrieval.index import index_file, saved_parts, table
from limbica.retrieval.index.footprint import footprint
from limbica.retrieval.ranking import first_cut
from limbica.store import index_rows, memories
from tests.support.agent import Agent, ids

QUERIES = ("river mammals", "the gas bill", "xylophone lessons", "who moved the API?")


@pytest.fixture
def open_agent(home, clock, embedder, monkeypatch):
    monkeypatch.setattr(index_keeping, "UNSAVED_PASSAGES", 3)
    monkeypatch.setattr(saved_parts, "HELD_PASSAGES", 0)
    return lambda: Agent(home, None, clock, embedder)


@pytest.fixture
def saved(open_agent):
    """The ids in a store whose index is saved, by a process that had dead slots in it."""
    with open_agent() as agent:
        notes = ["Saw otters", "Paid the gas bill", "Took up the xylophone", "Bought stamps"]
        found = [agent.add_moment(note, project=note[0])["id"] for note in notes]
        found.append(
            agent.archive_conversation("Standup", messages=talk("Sam moved the API"))["id"]
        )
        agent.search_memories("stamps", mode="keyword")
        agent.release_memory(found.pop(3))
        agent.call("embed_pending")
    return found


def talk(*requests):
    replies = [{"role": "assistant", "text": "Why?"}, {"role": "assistant", "text": "I see."}]
    return [line for text in requests for line in ({"role": "user", "text": text}, *replies)]


def watch_reads(monkeypatch):
    """The seqs of the memories whose passages are read from the store."""
    read, pages = [], index_rows.passage_pages

    def watched(tx, seqs, *more):
        read.extend(seqs)
        return pages(tx, seqs, *more)

    monkeypatch.setattr(index_rows, "passage_pages", watched)
    return read


def files(home):
    return sorted(home.glob("limbica.db-index-*"), key=lambda file: file.stat().st_size)


def answers(open_agent):
    with open_agent() as agent:
        return [agent.search_memories(query)["items"] for query in QUERIES]


def holds(home, word):
    return any(struct.pack("<I", terms(word)[0]) in file.read_bytes() for file in files(home))


def test_a_start_reads_only_what_has_changed(saved, open_agent, home, monkeypatch):
    with open_agent() as agent:
        agent.add_moment("The heron ate the gas bill", project="new")
        agent.tag_memories([saved[0]], "P")
    read = watch_reads(monkeypatch)
    from_file = answers(open_agent)
    assert len(read) == 2
    with open_agent() as agent:
        assert set(ids(agent.search_memories("otters bill", project="P"))) == set(saved[:2])
    for file in files(home):
        file.unlink()
    assert list(map(ids, ({"items": one} for one in from_file))) == [
        ids({"items": one}) for one in answers(open_agent)
    ]


def test_a_release_reaches_the_file(saved, open_agent, home):
    assert (holds(home, "xylophone"), holds(home, "stamps")) == (True, False)
    assert files(home)[0].stat().st_mode & 0o077 == 0
    with open_agent() as agent:
        agent.search_memories("xylophone")
        agent.release_memory(saved[2])
        assert (holds(home, "xylophone"), holds(home, "API")) == (False, True)
        agent.call("embed_pending")
    assert (holds(home, "xylophone"), holds(home, "otters")) == (False, True)


def test_a_damaged_file_is_made_again(saved, open_agent, home):
    file, expected = files(home)[0], answers(open_agent)
    whole = file.read_bytes()
    flipped = (
        whole[:at] + bytes([whole[at] ^ 255]) + whole[at + 1 :] for at in range(40, len(whole), 997)
    )
    for damaged in (*flipped, whole[: len(whole) // 2], b""):
        file.write_bytes(damaged)
        assert answers(open_agent) == expected
    with open_agent() as agent:
        agent.call("embed_pending")
    assert (holds(home, "otters"), holds(home, "API")) == (True, True)


def test_the_file_of_a_copy_that_went_its_own_way_is_not_used(saved, open_agent, home, tmp_path):
    numbers = count()

    def add(text):
        with open_agent() as agent:
            added = [agent.add_moment(f"{text} {next(numbers)}")["id"] for _ in range(4)]
            agent.call("embed_pending")
        return added

    older = shutil.copy(home / "limbica.db", tmp_path)
    add("Fed the parrot")
    of_the_other = files(home)[-1].read_bytes()
    shutil.copy(older, home)
    added = add("Sold the tractor")
    files(home)[-1].write_bytes(of_the_other)
    with open_agent() as agent:
        assert set(ids(agent.search_memories("tractor", mode="keyword"))) == set(added)


def test_the_vectors_of_a_table_that_grows_stay_in_its_file(open_agent, home):
    with open_agent() as agent:
        for number in range(40):
            agent.add_moment(f"Saw {number} otters")
        agent.call("embed_pending")
        saved = files(home)[0].read_bytes()
        heron = agent.add_moment("A heron came")
        assert ids(agent.search_memories("a wading bird", limit=1)) == [heron["id"]]
        mind = Mind(agent.app.services, agent.app.entity)
        with mind.index.current(mind.reading, mind.services.query_embedder().name) as view:
            assert footprint(view.table.vectors) < 30 * view.table.vectors.dimensions
        assert files(home)[0].read_bytes() == saved


WORDS = ["otter", "heron", "tractor", "parrot", "violin", "lantern"]
WORDS += ["glacier", "walnut", "saddle", "comet", "anchor", "meadow"]


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(index_keeping, "PART_PASSAGES", 8)


def archive(agent, word):
    said = talk(f"Where is the {word}?", f"Paint the {word} green")
    return agent.archive_conversation("A chat", messages=said, project=word[0])["id"]


@pytest.mark.usefixtures("small_parts")
@pytest.mark.parametrize("erase", ["release", "edit"])
def test_an_erasure_costs_one_part(erase, open_agent, home, monkeypatch):
    with open_agent() as agent:
        chats = [archive(agent, word) for word in WORDS]
        agent.call("embed_pending")
        before = set(files(home))
        if erase == "release":
            agent.release_memory(chats[4])
        else:
            agent.update_memory(chats[4], content="User: Nothing much")
    assert (len(before), len(before - set(files(home)))) == (6, 1)
    assert [word for word in WORDS if not holds(home, word)] == WORDS[4:6]
    read = watch_reads(monkeypatch)
    with open_agent() as agent:
        assert ids(agent.search_memories(" ".join(WORDS[4:6]), mode="keyword")) == [chats[5]]
        assert len(read) <= 2
        agent.call("embed_pending")
    assert [word for word in WORDS if not holds(home, word)] == [WORDS[4]]


@pytest.mark.usefixtures("small_parts")
def test_parts_saved_before_their_vectors_gain_them(open_agent, home):
    def nearest(agent):
        [found] = agent.search_memories("Where is the comet?", 10, 0.3, mode="semantic")["items"]
        return found["id"]

    with open_agent() as agent:
        chats = [archive(agent, word) for word in WORDS]
        agent.search_memories("comet", mode="keyword")
        bare = set(files(home))
        assert (len(bare), nearest(agent)) == (6, chats[9])
    with open_agent() as agent:
        assert nearest(agent) == chats[9]
        agent.call("embed_pending")
        assert nearest(agent) == chats[9]
    assert (len(files(home)), bare & set(files(home))) == (6, set())


def test_a_release_while_a_file_is_written_leaves_none(open_agent, home, monkeypatch):
    write = index_file.write

    def release_first(*arguments):
        with open_agent() as other:
            other.release_memory(chat)
        write(*arguments)

    monkeypatch.setattr(index_file, "write", release_first)
    with open_agent() as agent:
        chat = archive(agent, "violin")
        agent.call("embed_pending")
    assert files(home) == []


@pytest.mark.usefixtures("small_parts")
def test_a_first_search_of_a_large_store_saves_it_part_by_part(open_agent, home):
    with open_agent() as agent:
        chats = [archive(agent, word) for word in WORDS]
        assert ids(agent.search_memories("comet", mode="keyword")) == [chats[9]]
    assert len(files(home)) == 6


@pytest.mark.usefixtures("small_parts")
@pytest.mark.parametrize("seed", range(4))
def test_files_and_the_first_cut_change_no_result(seed, open_agent, home, monkeypatch):
    dice, words, kept, erased = random.Random(seed), list(WORDS), {}, []

    def found(agent):
        searches = [
            agent.search_memories(f"green {word} {when}", mode=mode, project=project, limit=50)
            for word in WORDS[::3]
            for when, mode, project in (("", "keyword", "s"), ("today", "hybrid", None))
        ]
        return [sorted((one["id"], one["distance"]) for one in s["items"]) for s in searches]

    with open_agent() as agent:
        while words:
            word, step = words.pop(), dice.random()
            is_chat = dice.random() < 0.6
            kept[archive(agent, word) if is_chat else agent.add_moment(word)["id"]] = word
            chosen = dice.choice(list(kept))
            if step < 0.25:
                agent.release_memory(chosen)
                erased.append(kept.pop(chosen))
            elif step < 0.4:
                agent.update_memory(chosen, project="s")
            elif chosen.startswith("con"):
                mind = agent.mind()
                with mind.writing() as tx:
                    more = [ChatMessage("user", None, mind.now, "Make it green again", "User: ")]
                    message_writing.append(tx, memories.find(tx, chosen), more)
            agent.call("embed_pending") if dice.random() < 0.7 else agent.search_memories(word)
            assert not any(holds(home, word) for word in erased)
        with monkeypatch.context() as large:
            large.setattr(table, "LARGE", 0)
            large.setattr(first_cut, "TOO_MANY_TO_SCAN", 0)
            large.setattr(first_cut, "MANY_ALLOWED", 0)
            followed = found(agent)
            with open_agent() as restarted:
                assert found(restarted) == followed
    assert files(home)
    for file in files(home):
        file.unlink()
    monkeypatch.setattr(index_keeping, "PART_PASSAGES", 10**6)
    with open_agent() as agent:
        assert found(agent) == followed
