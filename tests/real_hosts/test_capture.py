"""Capture on the transcripts that the real hosts write, and the agent judge on real OpenClaw."""

import json
import subprocess

import pytest

from tests.ingest.samples import WRITERS
from tests.real_hosts import mock_model
from tests.support.processes import wait_until

pytestmark = pytest.mark.real_hosts

WORK = "Move the invoice exporter to the quince queue."


@pytest.mark.parametrize("name", ["claude-code", "codex", "gemini", "opencode", "copilot"])
def test_the_next_session_knows_what_the_last_was_doing_with_no_tool_call(open_host, name):
    host = open_host(name)
    host.install("--capture")
    shop, blog = host.home / "shop", host.home / "blog"
    for repository in (shop, blog):
        subprocess.run(["git", "init", "--quiet", repository], check=True)

    assert len(host.turn(WORK, cwd=shop)) == 1  # A tool call would have taken a second request.
    wait_until(lambda: host.call("get_conversations")["items"])  # The stop hook's doing.
    assert WORK in json.dumps(host.turn("Where were we?", cwd=shop)[0])
    elsewhere = json.dumps(host.turn("Where were we?", cwd=blog))
    assert "limbica-briefing" in elsewhere
    assert "quince" not in elsewhere
    host.limbica("capture")  # Waits for the one in the background.


def test_a_real_transcript_gives_what_was_said_and_nothing_else(host):
    host.install("--capture")
    # OpenClaw compresses an event this long.
    said = "Thank you so much, that fixed it!" + " The job reads a row." * 400
    host.turn(said, tool="add_moment", event="I am so happy about this tool call")

    host.limbica("capture")

    [conversation] = host.call("get_conversations")["items"]
    content = host.call("get_conversation", id=conversation["id"])["content"]
    assert content == f"User: {said}\nAssistant: {mock_model.ANSWER}"
    assert conversation["source"] == host.name
    assert [event["label"] for event in host.call("get_mood")["why"]] == ["warmth"]


def test_a_failed_command_is_captured_when_its_turn_ends(host):
    host.install("--capture")
    host.turn_that_runs("ls /no/such/quince")

    [conversation] = wait_until(lambda: host.call("get_conversations")["items"])

    def actions():
        messages = host.call("get_conversation", id=conversation["id"], around=1)["messages"]
        return [action for message in messages for action in message.get("actions") or ()]

    ran, failed = wait_until(lambda: actions()[1:] and actions())
    assert ran == {"kind": "ran", "text": "ls /no/such/quince"}
    assert "No such file" in failed["text"]


def test_the_agent_judge_is_a_real_turn_that_is_never_read_back(open_host, tmp_path, monkeypatch):
    host = open_host("openclaw")
    host.install("--capture")
    verdicts = {"verdicts": [{"n": 1, "emotion": "calm", "intensity": 1}]}
    monkeypatch.setattr(mock_model, "ANSWER", json.dumps(verdicts))

    env = host.env | {"LIMBICA_JUDGE": "agent"}
    done = host.limbica("encode", "--json", WRITERS["codex"](tmp_path), env=env)

    assert [event["label"] for event in json.loads(done.stdout)["events"]] == ["calm"]
    sent = json.dumps(host.model.requests)
    assert "that fixed it" in sent
    assert "billing job" not in sent
    host.limbica("capture")
    assert host.call("get_conversations")["items"] == []


def test_the_copies_that_codex_makes_of_claude_codes_sessions_are_skipped(open_host):
    claude, codex = open_host("claude-code"), open_host("codex")
    claude.turn(WORK)
    found = codex.ask("externalAgentConfig/detect", includeHome=True)["items"]
    sessions = [item for item in found if item["itemType"] == "SESSIONS"]
    done = "externalAgentConfig/import/completed"
    codex.ask("externalAgentConfig/import", until=done, migrationItems=sessions)
    [copy] = codex.home.glob(".codex/sessions/**/rollout-*")
    assert WORK in copy.read_text()

    codex.install("--capture")
    assert codex.call("get_conversations")["items"] == []
    codex.cli("exec", "--skip-git-repo-check", "resume", copy.stem[-36:], "Now the medlar queue.")
    codex.limbica("capture")
    [conversation] = codex.call("get_conversations")["items"]
    content = codex.call("get_conversation", id=conversation["id"])["content"]
    assert content == f"User: Now the medlar queue.\nAssistant: {mock_model.ANSWER}"
