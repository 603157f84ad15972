"""A rule stops the command that would break it, and reaches sub-agents, in the real hosts."""

import json
import re

import pytest

from tests.real_hosts import mock_model

pytestmark = pytest.mark.real_hosts

RULE = "Never run mkdir in this project."
EDIT_RULE = "Never edit frozen.txt by hand."
HEADING = "rules and preferences, in their own words"
TASK = "Count the quinces."
STOPPED = "This call was not made"


def teach(host, rule=RULE):
    row = {"type": "user", "cwd": str(host.home), "message": {"role": "user", "content": rule}}
    host.limbica("import", host.write("old.jsonl", json.dumps(row) + "\n"))
    host.install()


def test_a_banned_command_does_not_run_until_it_is_tried_again(host):
    teach(host)
    twice, once = "true && mkdir second", "true && mkdir first"
    options = {"codex": ["--sandbox=danger-full-access"]}.get(host.name, [])
    host.shell = (*host.shell[:2], [*host.shell[2], *options])
    requests = host.turn_that_runs(once, twice, twice)

    assert STOPPED not in json.dumps(requests[0])
    assert RULE in json.dumps(requests[1]).partition(STOPPED)[2]
    folder = host.workspace if host.name == "openclaw" else host.home
    assert ((folder / "first").exists(), (folder / "second").exists()) == (False, True)


@pytest.mark.parametrize(
    ("name", "tool", "fields", "options"),
    [
        ("claude-code", "Write", ("file_path", "content"), ["--allowedTools=Write"]),
        ("gemini", "write_file", ("file_path", "content"), ["--allowed-tools=write_file"]),
        ("opencode", "write", ("filePath", "content"), []),
        ("copilot", "create", ("path", "file_text"), ["--allow-tool=write"]),
    ],
)
def test_a_banned_file_is_not_written(open_host, name, tool, fields, options):
    host = open_host(name)
    teach(host, EDIT_RULE)
    paths = [host.home / "frozen.txt", host.home / "other.txt"]
    calls = [
        {"name": tool, "arguments": dict(zip(fields, (str(p), "x"), strict=True))} for p in paths
    ]
    assert STOPPED in json.dumps(host.turn_that_calls(calls, *options)[1])
    assert [path.exists() for path in paths] == [False, True]


SPAWNING = {
    "claude-code": [
        {"name": "Agent", "arguments": {"description": "Count", "prompt": TASK}},
    ],
    "codex": [
        {"namespace": "multi_agent_v1", "name": "spawn_agent", "arguments": {"message": TASK}},
        {"name": "exec_command", "arguments": {"cmd": "sleep 8"}},
        {"name": "exec_command", "arguments": {"cmd": "sleep 8"}},
    ],
    "copilot": [
        {
            "name": "task",
            "arguments": {"agent_type": "task", "name": "n", "description": "d", "prompt": TASK},
        }
    ],
}


@pytest.mark.parametrize("name", SPAWNING)
def test_a_sub_agent_has_the_rule_in_its_first_request(open_host, name):
    host = open_host(name)
    teach(host)
    requests = map(json.dumps, host.turn_that_calls(SPAWNING[name]))
    first = next(one for one in requests if TASK in one and "Carry on." not in one)
    assert RULE in first


def test_copilot_runs_commands_though_limbica_is_gone(open_host):
    host = open_host("copilot")
    host.install()
    (host.data_folder / "bin" / "limbica-launch").unlink()
    host.turn_that_runs("mkdir made")
    assert (host.home / "made").exists()


def test_gemini_is_told_again_after_a_compression_and_stores_nothing_twice(open_host, monkeypatch):
    host, resume = open_host("gemini"), ("--resume", "latest")
    teach(host)  # With no capture yet, a resume has nothing new to tell.
    host.turn("The first quince. " + "It is a long story. " * 3_000)
    # On a resume it drops a first message that our briefing led.
    assert HEADING in json.dumps(host.turn("The second quince." + " So it goes." * 3_000, *resume))
    host.turn("A quince in between.", *resume)
    with monkeypatch.context() as patch:
        patch.setattr(mock_model, "PROMPT_TOKENS", 900_000)
        compressed = host.turn("The third quince.", *resume, tool="get_mood")[-1]
    assert mock_model.SUMMARY in json.dumps(compressed["contents"])
    assert RULE not in json.dumps(compressed)

    assert RULE in json.dumps(host.turn("The fourth quince.", *resume))
    host.install("--capture")
    [own] = [one for one in host.call("get_conversations")["items"] if one["source"] == "gemini"]
    contents = host.call("get_conversation", id=own["id"], around=7)["messages"]
    assert [json.dumps(contents).count(one) for one in ("in between", "third quince")] == [1, 1]


def test_claude_code_is_told_again_after_a_rewind(open_host):
    host = open_host("claude-code")
    teach(host)
    host.turn("The first quince.")
    [transcript] = host.home.glob(".claude/projects/*/*.jsonl")
    rows = map(json.loads, transcript.read_bytes().splitlines())
    kept = [row["uuid"] for row in rows if row["type"] == "assistant"][-1]
    resume = f"--resume={transcript.stem}"
    host.call("add_moment", event="The staging database listens on port 9443", date="2020-01-01")
    for number in range(40):
        host.call("add_moment", event=f"Invoice {number} was sent. " + "It is long. " * 30)
    host.limbica("search", "port", env=host.env)
    asked = "Which port does the staging database listen on?"
    assert "port 9443" in json.dumps(host.turn(asked, resume))
    assert "port 9443" not in json.dumps(host.turn("Wait.", resume, f"--resume-session-at={kept}"))
    assert "port 9443" in json.dumps(host.turn(asked, resume))


def test_codex_is_told_again_after_its_first_prompt_is_edited(open_host):
    host = open_host("codex")
    teach(host)
    host.turn("The first quince.")
    [rollout] = host.home.glob(".codex/sessions/**/rollout-*")
    thread, turn = rollout.stem[-36:], re.search(r'"turn_id":"([^"]+)"', rollout.read_text())[1]
    resumed = ("thread/resume", {"threadId": thread})
    host.ask("thread/revert", first=[resumed], threadId=thread, beforeTurnId=turn)

    host.model.requests.clear()
    host.cli("exec", "--skip-git-repo-check", "resume", thread, "The second quince.")
    sent = json.dumps(host.model.requests[-1])
    assert "first quince" not in sent
    assert RULE in sent
