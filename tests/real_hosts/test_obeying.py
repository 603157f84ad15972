"""A rule stops the command that would break it, and reaches sub-agents, in the real hosts."""

import json

import pytest

pytestmark = pytest.mark.real_hosts

RULE = "Never run mkdir in this project."
EDIT_RULE = "Never edit frozen.txt by hand."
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


def test_gemini_is_told_again_after_a_compression_and_stores_nothing_twice(open_host):
    host = open_host("gemini")
    teach(host)
    host.install("--capture")
    host.turn("The first quince. " + "It is a long story. " * 3_000)
    for prompt in ("The second quince.", "The third quince."):
        host.turn(prompt, "--resume", "latest")
    settings = json.loads((host.home / ".gemini/settings.json").read_bytes())
    host.write(".gemini/settings.json", settings | {"model": {"compressionThreshold": 0.001}})
    host.turn("Compress first.", "--resume", "latest")
    host.write(".gemini/settings.json", settings)
    [transcript] = [
        one for one in host.home.glob(".gemini/tmp/*/chats/*") if "third" in one.read_text()
    ]
    assert "<state_snapshot>" in transcript.read_text()

    assert RULE in json.dumps(host.turn("The fourth quince.", "--resume", "latest"))
    host.limbica("capture")
    found = host.call("get_conversations")["items"]
    contents = [host.call("get_conversation", id=one["id"], around=5)["messages"] for one in found]
    assert json.dumps(contents).count("The third quince.") == 1
