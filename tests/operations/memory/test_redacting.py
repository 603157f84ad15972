"""A secret that was given once is known wherever it recurs, and old ones are not told."""

import json

import pytest

from limbica.store import entities, known_secrets
from limbica.surfaces.cli.doctor import privacy
from tests.support.sessions import ran, said

PASSWORD = "Wint3r!x_7"
KEY = "3f9a1c7e5b2d8f604a9e1b7c3d5f2a86"


def stored(agent):
    """Every value in every table that can hold text."""
    tables = ("memories", "messages", "passages", "tags", "known_secrets", "entity_state")
    with agent.mind().reading() as tx:
        return repr([tx.rows(f"SELECT * FROM {one} WHERE entity_id = :entity") for one in tables])


@pytest.mark.parametrize(
    "repeat",
    [
        "I logged in with {}.",
        "Ввёл «{}», работает",
        "已经用{}登录了",
        "tool -p{} --host db",
        "open app://x/ann%3A{}",
        r"printf 'ann\n{}\n' | login",
    ],
)
def test_a_secret_goes_from_earlier_the_same_and_later_texts(agent, repeat):
    earlier = agent.add_moment(repeat.format(PASSWORD))["id"]
    said(agent, f"password\n{PASSWORD}", repeat.format(PASSWORD), ran(repeat.format(PASSWORD)))
    later = agent.add_moment(repeat.format(PASSWORD))
    assert (later["event"], later["redacted"]) == (repeat.format("[redacted]"), 1)
    assert agent.get_memory(earlier)["event"] == repeat.format("[redacted]")
    assert "Wint3r" not in stored(agent)


def test_many_secrets_at_once_go_from_earlier_texts(agent):
    keys = [f"{KEY}{n:02}" for n in range(30)]
    agent.add_moment(f"It answered 401 to {keys[17]}")
    agent.add_moment("\n".join(f"API_KEY={key}" for key in keys))
    assert KEY not in stored(agent)


@pytest.mark.parametrize("word", ["postgres", "development", "my_secret_key", "12345678"])
def test_a_word_as_a_password_blanks_no_other_text(agent, word):
    assert agent.add_moment(f"DB_PASSWORD={word}")["redacted"] == 1
    assert agent.add_moment(f"We call it {word} here")["redacted"] == 0


def test_a_secret_is_known_to_its_entity_alone_and_only_under_the_key(open_agent):
    open_agent().add_moment(f"my password is {PASSWORD}")
    assert open_agent().add_moment(f"Tried {PASSWORD}")["redacted"] == 1
    assert open_agent("other").add_moment(f"Tried {PASSWORD}")["redacted"] == 0
    assert open_agent(secret_key="k" * 32).add_moment(f"Tried {PASSWORD}")["redacted"] == 0


def test_the_answer_to_a_question_of_an_earlier_capture_is_a_secret(agent):
    said(agent, "Connect to staging", "What is the database password?", session="s")
    said(agent, PASSWORD, f"{PASSWORD} worked.", session="s", start=2)
    assert "Wint3r" not in stored(agent)


def test_a_secret_in_a_command_is_known_in_the_reply(user, tmp_path):
    call = {"type": "tool_use", "id": "t", "name": "Bash"}
    turns = [
        ("user", "Look at the orders table"),
        ("assistant", [call | {"input": {"command": f"mysql -u root -p{KEY} shop"}}]),
        ("user", [{"type": "tool_result", "tool_use_id": "t", "content": "ok"}]),
        ("assistant", f"I got in with {KEY}, and it is empty."),
    ]
    rows = (
        {"type": role, "uuid": f"u{n}", "sessionId": "s", "timestamp": "2026-01-01T10:00:00Z"}
        | {"message": {"role": role, "content": content}}
        for n, (role, content) in enumerate(turns)
    )
    (tmp_path / "s.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    user.limbica("import", str(tmp_path / "s.jsonl"))
    found = json.dumps(user.call("search_memories", query="it is empty"))
    assert "I got in with [redacted]" in found


def test_a_dry_run_changes_nothing(agent):
    agent.add_moment(f"Tried {PASSWORD}")
    said(agent, f"password: {PASSWORD}", "Thanks.", dry_run=True)
    assert PASSWORD in stored(agent)


@pytest.fixture
def old_store(open_agent):
    old = open_agent(redact=False)
    said(old, f"From now on, always deploy with the password {PASSWORD}", f"Using {PASSWORD}.")
    said(old, f"Вот API ключ\n{KEY}", f"I set the weather service up with {KEY} in the config.")
    old.call("feel", label="joy", intensity=1, trigger=f"pw: {PASSWORD} works")
    with old.mind().writing() as tx:
        entities.set_state(tx, known_secrets.CHECK, {"after": 0, "found": []})  # As on upgrade.
    return open_agent()


def test_what_an_old_store_holds_is_not_told_unasked(old_store):
    told = [
        old_store.get_startup(project="shop"),
        old_store.get_reminders("How do I deploy, and with which password?", project="shop"),
        old_store.get_reminders("How is the weather service set up?", project="shop"),
        old_store.get_mood(),
        old_store.call("get_mood_view"),
    ]
    assert all("[redacted]" in json.dumps(one) for one in told)
    assert "Wint3r" not in json.dumps(told)
    assert KEY not in json.dumps(told)
    assert PASSWORD in stored(old_store)


def test_a_marker_does_not_take_a_briefing_over_its_limit(open_agent):
    said(open_agent(redact=False), "From now on, always log in with pw=ab1cd", "Fine.")
    whole = len(open_agent().get_startup(project="shop", max_chars=999)["text"])
    for most in range(whole - 12, whole):
        assert len(open_agent().get_startup(project="shop", max_chars=most)["text"]) <= most


def test_doctor_speaks_of_old_secrets_until_they_are_redacted(old_store):
    [finding] = privacy.check(old_store.app, has_store=True)
    assert "doctor --redact" in finding.message
    privacy.redact(old_store.app, yes=True, as_json=False)
    assert list(privacy.check(old_store.app, has_store=True)) == []
    assert "Wint3r" not in stored(old_store)
    assert KEY not in stored(old_store)
