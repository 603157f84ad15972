"""Forgetting single messages and subjects, and that it sticks."""

import json
import os
import random

import pytest
from pydantic import TypeAdapter

from limbica.domain.errors import NotFoundError
from limbica.domain.sessions.forget_markers import REPLY_MARKER, REQUEST_MARKER
from limbica.operations.core.registry import find_operation
from limbica.store import ledger, messages
from tests.ingest.samples import write_rows
from tests.support.sweep import every_reply
from tests.support.transcript_files import capture_files, stored_bytes, write_session

TALK = [
    "The dentist moved my appointment to the 14th.",
    "Noted: the 14th.",
    "I am so scared and worried about my biopsy on Friday.",
    "That is a hard wait. Is someone going with you?",
    "Can you draft a note to the landlord about the boiler?",
    "Here is a draft about the boiler.",
]


def texts(agent, conversation):
    return [m["text"] for m in agent.get_conversation(conversation, as_messages=True)["messages"]]


@pytest.fixture
def talk(agent, clock, tmp_path):
    capture_files(agent, write_session(tmp_path / "talk.jsonl", TALK, clock))
    return agent.get_conversations()["items"][0]["id"]


def test_released_messages_take_what_quotes_them_and_leave_the_rest(agent, talk):
    [felt] = agent.list_memories("emotional_state")["items"]
    agent.update_memory(talk, title="Errands", summary="Dentist, biopsy and boiler")
    assert felt["id"] in agent.release_messages(talk, [3, 4])["derived_released"]
    assert texts(agent, talk) == TALK[:2] + TALK[4:]
    left = agent.get_conversation(talk)
    assert (left["title"], "biopsy" in json.dumps(left)) == ("Errands", False)
    with pytest.raises(NotFoundError, match="no message 3"):
        agent.release_messages(talk, [1, 3])
    assert len(texts(agent, talk)) == 4


def test_a_subject_takes_its_messages_their_replies_and_its_notes(agent, talk):
    gone = agent.add_moment("Ann's biopsies are at the county clinic.")["id"]
    kept = agent.add_moment("Ann's doctor is at the county clinic.")["id"]
    found = agent.call("find_about", about="my biopsy")["items"]
    assert [one["message"] for one in found if one["id"] == talk] == [3, 4]
    assert {gone, kept} & {one["id"] for one in found} == {gone}
    assert agent.call("find_about", about="the lawsuit")["items"] == []


def test_forget_lists_asks_and_releases(user):
    content = "\n".join(f"{('User', 'Assistant')[n % 2]}: {text}" for n, text in enumerate(TALK))
    talk = user.call("archive_conversation", title="The biopsy", content=content)["id"]
    refused = user.limbica("forget", "--about", "my biopsy", input="n\n", check=False)
    assert (refused.returncode, "hard wait" in refused.stdout) == (1, True)
    assert "biopsy" in user.call("get_conversation", id=talk)["content"]
    assert "Released 2 messages" in user.limbica("forget", "--about", "biopsy", input="y\n").stdout
    assert "the 14th" in user.call("get_conversation", id=talk)["content"]
    assert b"biopsy" not in stored_bytes(user.data_folder)
    assert "nothing was released" in user.limbica("forget", "--about", "biopsy", "--yes").stdout
    user.limbica("forget", talk, "--yes")
    assert user.call("get_conversations")["items"] == []


def test_a_request_to_forget_is_stored_as_a_marker(agent, clock, tmp_path):
    talk = ["Please forget everything about my biopsy, I am so scared.", "Erase the biopsy notes?"]
    talk += ["yes", "The biopsy is erased.", "Forget about the tests, ship it", "Shipped."]
    rows = write_session(tmp_path / "s.jsonl", talk, clock).read_text().splitlines()
    for count in range(1, len(rows) + 1):  # One message at a time, as a capture may come.
        capture_files(agent, write_rows(tmp_path / "s.jsonl", map(json.loads, rows[:count])))
    [conversation] = agent.get_conversations()["items"]
    assert texts(agent, conversation["id"]) == [REQUEST_MARKER, REPLY_MARKER] * 2 + talk[4:]
    assert "biopsy" not in every_reply(agent.app.call, "scared", [conversation["id"]])


def test_a_conversation_with_many_feelings_replays_the_ledger_once(
    agent, clock, tmp_path, monkeypatch
):
    talk = ["Thank you so much, I love it!", "Good.", "I am so sad and miserable today.", "Oh."]
    capture_files(agent, write_session(tmp_path / "s.jsonl", talk, clock))
    replays, replay = [], ledger.replay
    monkeypatch.setattr(ledger, "replay", lambda *given: replays.append(replay(*given)))
    released = agent.release_memory(agent.get_conversations()["items"][0]["id"])
    assert sum(one.startswith("emo_") for one in released["derived_released"]) == 2
    assert len(replays) == 1
    assert agent.get_mood()["dimensions"] == agent.get_mood()["baseline"]


def test_a_released_wisdom_is_not_dreamt_again(agent):
    from tests.operations.traces.lessons import TESTS

    for text in TESTS[:3]:
        agent.add_insight(text)
    agent.release_memory(agent.dream()["new_wisdom"][0])
    agent.add_insight(TESTS[3])
    assert agent.dream()["new_wisdom"] == []


def test_doctor_redacts_an_old_store_once_the_user_agrees(user):
    off = {"LIMBICA_REDACT": "0"}
    for name, arguments in {
        "add_moment": {"event": "DB_PASSWORD=Tr0ub4dor"},
        "archive_conversation": {"title": "Login", "content": "User: my password is Tr0ub4dor"},
        "set_profile": {"section": "research", "name": "db", "text": "password: Tr0ub4dor"},
        "feel": {"label": "joy", "intensity": 1, "trigger": "pw: Tr0ub4dor"},
    }.items():
        user.limbica("call", name, json.dumps(arguments), env=off)
    asked = user.limbica("doctor", "--redact", check=False)
    assert (asked.returncode, "DB_PASSWORD=[redacted]" in asked.stdout) == (1, True)
    assert b"Tr0ub4dor" in stored_bytes(user.data_folder)
    assert "backups" in user.limbica("doctor", "--redact", "--yes").stdout
    assert b"Tr0ub4dor" not in stored_bytes(user.data_folder)
    assert len(user.call("get_mood")["why"]) == 1


@pytest.mark.parametrize("seed", range(4))
def test_what_was_released_or_edited_out_never_comes_back(agent, home, clock, tmp_path, seed):
    dice, files, gone = random.Random(seed), [], set()

    def say(word):
        opening = dice.choice(["Thank you so much, I love", "From now on, never mention", "I use"])
        return [f"{opening} {word} in the shop.", "Understood."]

    def rows_of(path):
        return list(map(json.loads, path.read_text().splitlines()))

    def start(step):
        talk = [text for n in range(3) for text in say(f"quagga{step}x{n}q")]
        files.append(write_session(tmp_path / f"{step}.jsonl", talk, clock))

    def fork(step):
        """It has the old messages, under their ids or new ones, and then its own."""
        rows = [row | {"sessionId": f"fork{step}"} for row in rows_of(dice.choice(files))]
        if dice.random() < 0.5:
            rows = [row | {"uuid": f"{step + 1:02x}{row['uuid'][2:]}"} for row in rows[2:]]
        path = write_session(tmp_path / f"{step}.jsonl", say(f"quagga{step}x0q"), clock)
        files.append(write_rows(path, rows + rows_of(path)))

    def resume(step):
        path, more = dice.choice(files), tmp_path / f"{step}.more"
        write_session(more, say(f"quagga{step}x0q"), clock)
        session = {"sessionId": rows_of(path)[-1]["sessionId"]}
        write_rows(path, rows_of(path) + [row | session for row in rows_of(more)])

    def touch(step):
        os.utime(dice.choice(files), (step, step))

    def forget(step):
        """Take one word out of every conversation that has it, each in a way of its own."""
        said = [
            (one["id"], message["n"], word)
            for one in agent.get_conversations(limit=100)["items"]
            for message in agent.get_conversation(one["id"], as_messages=True)["messages"]
            for word in message["text"].split()
            if word.startswith("quagga")
        ]
        word = dice.choice(said)[2] if said else None
        places = [(talk, n) for talk, n, other in said if other == word]
        for talk, n in places:
            way = dice.choice(["messages", "message", "content", "conversation"])
            if way == "conversation" and len(places) == 1:
                agent.release_memory(talk)
            elif way == "message":
                agent.update_message(talk, n, text="Never mind.")
            elif way == "content":
                content = agent.get_conversation(talk)["content"]
                agent.update_memory(talk, content=content.replace(word, "it"))
            else:
                agent.release_messages(talk, [n])
        gone.update([word] if word else [])

    steps = dice.sample([start, fork, resume, touch, forget, forget] * 2, 12)
    for step, act in enumerate([start, forget, *steps, fork, touch]):
        act(step)
        capture_files(agent, *files)
        if dice.random() < 0.25:
            agent.dream()
    ids = [one["id"] for one in agent.get_conversations(limit=100)["items"]]
    replies = every_reply(agent.app.call, "what do I use in the shop?", ids)
    agent.app.close()
    everything = replies + stored_bytes(home).decode("latin-1")
    assert "quagga" in replies
    assert [word for word in gone if word in everything] == []


def test_the_results_are_what_their_types_say(agent, talk):
    root = {"folder": "/a/shop", "origin": "/a/shop", "kind": "folder", "wanted": "shop"}
    for name, arguments in {
        "claim_project": {"root": root},
        "get_project": {"root": root},
        "get_name_clashes": {},
        "end_privacy": {"folder": "/a"},
        "get_past_fix": {"error": "KeyError: 'sku'"},
        "find_about": {"about": "biopsy"},
        "release_messages": {"id": talk, "messages": "3, 4"},
        "release_found": {"items": [{"id": talk, "message": 1}]},
        "redact_stored": {},
        "check_stored_secrets": {},
    }.items():
        result, adapter = agent.call(name, arguments), TypeAdapter(find_operation(name).result_type)
        assert adapter.validate_python(result, strict=True) == result, name


@pytest.mark.parametrize("word", ["xylophonist", "ada.lovelace@example.org", "活检结果"])
def test_a_word_is_found_wherever_a_long_line_was_cut(agent, word):
    lines = ["," * (300 - cut) + word + "," * 600 for cut in range(len(word) + 1)]
    for line in lines:
        agent.archive_conversation("A dump", messages=[{"role": "user", "text": line}])
    assert len(agent.call("find_about", {"about": word})["items"]) == len(lines)


def test_a_conversation_without_the_words_is_not_read(agent, talk, monkeypatch):
    agent.archive_conversation("Other", messages=[{"role": "user", "text": "Tune the zither."}])
    read, every = [], messages.every
    monkeypatch.setattr(messages, "every", lambda tx, seq: read.append(seq) or every(tx, seq))
    assert len(agent.call("find_about", {"about": "zither"})["items"]) == len(read) == 1
