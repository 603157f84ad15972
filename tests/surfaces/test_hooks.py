"""The hooks, as each host's install runs them."""

import json
import time

import pytest

from limbica.domain.entities import EntityName
from limbica.hosts import hook_failures
from limbica.jobs import capture
from limbica.surfaces import hooks
from tests.ingest import samples
from tests.support.processes import wait_until

FACT = "The staging database listens on port 9443"
ASKED = "Which port does the staging database listen on?"
PRIVATE_TURN = {"agent": "main", "key": "agent:main:main", "may_search": True}


def run(user, host, hook, payload):
    [record] = user.data_folder.glob(f"installs/{host}-*.json")
    launcher = user.data_folder / "bin" / "limbica-launch"
    text = payload if isinstance(payload, str) else json.dumps(payload)
    output = user.run(launcher, record.stem, "hook", hook, input=text).stdout
    return json.loads(output) if output else None


@pytest.fixture
def tell(home, user, embedder):
    """Installs hosts, and runs their hooks in this process, on a store that knows one fact."""

    def answer(host, hook, **payload):
        if not (records := list(home.glob(f"installs/{host}-*.json"))):
            user.limbica("install", host)
            records = list(home.glob(f"installs/{host}-*.json"))
        with user.app(environment={"LIMBICA_INSTALL": records[0].stem}) as app:
            app.embedder = embedder
            app.call("embed_pending", {})
            output = hooks.answer(app, hook, json.dumps(payload).encode())
        assert not list(hook_failures.recorded(home))
        return output.decode()

    user.call("add_moment", event=FACT)
    return answer


def test_a_session_is_told_a_thing_once_until_it_is_compacted(tell):
    def ask(prompt=ASKED):
        return tell("claude-code", "prompt", session_id="a", prompt=prompt)

    assert ask("Write a haiku about rain") == ""
    told = json.loads(ask())["hookSpecificOutput"]
    assert told["hookEventName"] == "UserPromptSubmit"
    assert FACT in told["additionalContext"]
    assert ask() == ""
    briefing = tell("claude-code", "session-start", session_id="a", source="compact")
    assert FACT in briefing + ask()


def test_a_resumed_session_gets_no_second_briefing(tell):
    assert FACT in tell("codex", "session-start", session_id="a", source="something new")
    assert tell("codex", "session-start", session_id="a", source="resume") == ""


def test_cursor_is_answered_in_its_shape_and_only_once_if_it_runs_claudes_hooks_too(tell, user):
    def ask(host, session):
        payload = {"conversation_id": session, "workspace_roots": [str(user.home)]}
        return tell(host, "prompt", prompt=ASKED, **payload)

    assert FACT in ask("claude-code", "a")
    assert set(json.loads(ask("cursor", "b"))) == {"additional_context", "continue"}
    assert ask("claude-code", "c") == ""


def test_openclaw_is_told_on_every_private_turn_and_on_no_other(tell):
    def told(**turn):
        payload = {"session_id": "a", "prompt": ASKED, "turn": PRIVATE_TURN | turn}
        return {FACT in tell("openclaw", hook, **payload) for hook in ("session-start", "prompt")}

    direct = {"channel": "telegram", "sender": "7", "chat": "7"}
    for turn in ({}, direct | {"rooms_share_main": True}, direct | {"owners": ["telegram:7"]}):
        assert told(**turn) == {True}
    for turn in (
        {"key": "agent:main:telegram:group:-1"},
        {"may_search": False},
        {"trigger": "heartbeat"},
        {"agent": "other"},
        {"workspace": "/another/workspace"},
        direct | {"rooms_share_main": True, "chat": "-100"},
        direct | {"owners": ["telegram:8"]},
        direct | {"allowed": ["*"]},
    ):
        assert told(**turn) == {False}, turn


def test_stop_captures_only_its_own_transcript_with_its_actions(user):
    user.limbica("install", "claude-code", "--capture")
    rows = samples.claude_code_rows()
    rows[1]["message"]["content"].append(
        {"type": "tool_use", "name": "Bash", "input": {"command": "make"}}
    )
    path = samples.write_rows(user.home / ".claude/projects/a/s.jsonl", rows)
    samples.write_rows(path.with_name("t.jsonl"), samples.claude_code_rows(session="t"))
    assert run(user, "claude-code", "stop", {"transcript_path": str(path)}) is None

    [conversation] = wait_until(lambda: user.call("get_conversations")["items"])
    messages = user.call("get_conversation", id=conversation["id"], around=2)["messages"]
    assert messages[1]["actions"] == [{"kind": "ran", "text": "make"}]
    user.limbica("capture")  # Waits for the one in the background.


@pytest.mark.parametrize("hook", ["prompt", "tool-failure", "stop"])
def test_a_hook_that_fails_says_nothing_and_doctor_shows_why(user, hook):
    user.limbica("install", "claude-code")
    assert run(user, "claude-code", hook, "not JSON") is None
    assert f"The {hook} hook failed" in user.limbica("doctor", check=False).stdout
    assert run(user, "claude-code", hook, {"prompt": 7, "error": [], "cwd": {}}) is None
    assert not list(hook_failures.recorded(user.data_folder))

    user.write(user.data_folder / "limbica.db", b"not a database" * 100)
    assert (
        run(user, "claude-code", hook, {"prompt": "port " * 10**6, "error": "KeyError: a"}) is None
    )
    [record] = user.data_folder.glob("installs/*.json")
    record.write_text("{")
    assert run(user, "claude-code", hook, {}) is None


def test_a_turn_that_ends_while_another_capture_runs_is_still_captured(user):
    user.limbica("install", "claude-code", "--capture")
    path = samples.write_rows(user.home / ".claude/projects/a/s.jsonl", samples.claude_code_rows())
    with capture.turn(user.data_folder, EntityName(), background=False):
        run(user, "claude-code", "stop", {"transcript_path": str(path)})
        time.sleep(3)  # Long enough for one that does not wait to give up.
    assert wait_until(lambda: user.call("get_conversations")["items"])
    user.limbica("capture")  # Waits for the one in the background.
