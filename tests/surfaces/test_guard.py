"""The hooks that keep rules in front of every agent: the guard, sub-agents and lost context."""

import json
import subprocess
import sys

import pytest

from limbica.domain.errors import ForbiddenError
from limbica.hosts import hook_failures
from limbica.operations.learning.guard import set_guards
from limbica.surfaces import hooks
from tests.support.sessions import said

RULE = "Never use npm in this repo."


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "shop" / ".git").mkdir(parents=True)
    return tmp_path / "shop"


@pytest.fixture
def hook(agent, home, shop):
    agent.app.projects.place(shop, writing=True)
    said(agent, RULE, "Understood.", "Never edit package-lock.json by hand.", "Understood.")

    def run(name, session="s", **payload):
        data = json.dumps({"session_id": session, "cwd": str(shop)} | payload).encode()
        output = hooks.answer(agent.app, name, data)
        assert not list(hook_failures.recorded(home))
        return json.loads(output) if output else {}

    return run


def stops(hook, command, **more):
    reply = hook("before-tool", tool_name="Bash", tool_input={"command": command}, **more)
    return reply.get("hookSpecificOutput", {}).get("permissionDecisionReason")


def rule_of(agent):
    return next(note for note in agent.get_learned()["items"] if note["text"] == RULE)


def test_a_call_is_stopped_once_in_a_session_and_listed(hook, agent):
    reason, rule = stops(hook, "cd web && npm ci"), rule_of(agent)
    assert f"on 2026-03-02: “{RULE}” ({rule['id']})" in reason
    assert rule["learned"]["guards"] == [{"kind": "command", "text": "npm"}]
    assert not stops(hook, "cd web && npm ci")
    assert not stops(hook, "pnpm i")
    assert stops(hook, "cd web && npm ci", session="other")
    assert stops(hook, "cd web && npm ci", agent_id="child")
    listed = [one for one in agent.get_activity(session="s")["items"] if one["event"] == "stop"]
    assert [(one["text"], one["message"]) for one in listed] == [(RULE, None)]


def test_an_edit_is_stopped_and_a_read_is_not(hook, shop):
    path = {"file_path": str(shop / "package-lock.json")}
    assert not hook("before-tool", tool_name="Read", tool_input=path)
    assert hook("before-tool", tool_name="Edit", tool_input=path)
    patch = "*** Begin Patch\n*** Update File: web/package-lock.json\n*** End Patch"
    assert hook("before-tool", tool_name="apply_patch", tool_input={"command": patch})


def test_only_the_users_latest_prompt_lets_a_call_through(hook):
    hook("prompt", prompt="Try npm ci this once")
    assert not stops(hook, "npm ci")
    hook("prompt", prompt="Now add the cart")
    hook("prompt", prompt="Run npm ci", agent_id="child")
    assert stops(hook, "npm ci")


def test_only_a_standing_rule_of_the_user_in_this_project_guards(hook, agent, tmp_path):
    assert not stops(hook, "npm ci", cwd=str(tmp_path))
    rule = rule_of(agent)
    agent.update_memory(
        rule["id"], **{next(k for k, v in rule.items() if v == RULE): "Never use pnpm."}
    )
    assert not stops(hook, "npm ci; pnpm i")


def test_the_user_alone_changes_what_a_rule_guards(hook, agent):
    rule, mind = rule_of(agent)["id"], agent.mind()
    with pytest.raises(ForbiddenError):
        agent.call("set_guards", id=rule, commands=[])
    mind.author = "user"
    set_guards(mind, rule, ["yarn"])
    assert (bool(stops(hook, "npm ci")), bool(stops(hook, "yarn"))) == (False, True)
    assert set_guards(mind, rule, [], [])["guards"] == []
    assert set_guards(mind, rule)["guards"] == [{"kind": "command", "text": "npm"}]


def test_a_sub_agent_has_its_own_record_of_what_it_was_told(hook, agent):
    def told(name, **more):
        return json.dumps(hook(name, prompt="Install the packages with npm in this repo", **more))

    assert RULE in told("subagent-start", agent_id="a")
    assert RULE not in told("prompt", agent_id="a")
    assert RULE in told("prompt")
    assert RULE in told("prompt", agent_id="b")


def test_the_rules_are_told_again_after_a_revert(hook, shop):
    first, second = shop / "a.jsonl", shop / "b.jsonl"

    def prompt_row(parent, number):
        message = {"role": "user", "content": "Hi"}
        return json.dumps({"parentUuid": parent, "message": message, "uuid": str(number)})

    hook("session-start", transcript_path=str(first))
    assert not hook("session-start", source="resume", transcript_path=str(first))
    assert RULE in json.dumps(hook("session-start", source="resume", transcript_path=str(second)))
    for parents, is_told in (("01", False), ("011", True), ("0113", False)):
        second.write_text("\n".join(map(prompt_row, parents, range(1, 9))))
        reply = hook("prompt", prompt="Hello", transcript_path=str(second))
        assert (RULE in json.dumps(reply)) == is_told


@pytest.mark.parametrize(
    ("host", "key", "value"),
    [
        ("gemini", "decision", "deny"),
        ("copilot", "permissionDecision", "deny"),
        ("cursor", "permission", "deny"),
    ],
)
def test_each_host_is_denied_in_its_own_shape(user, shop, host, key, value):
    session = {"type": "user", "cwd": str(shop), "message": {"role": "user", "content": RULE}}
    user.limbica("import", user.write("s.jsonl", json.dumps(session) + "\n"))
    user.limbica("install", host)
    [record] = user.data_folder.glob("installs/*.json")

    def run(name, **payload):
        command = [user.data_folder / "bin/limbica-launch", record.stem, "hook", name]
        data = "\ufeff\ufeff" + json.dumps({"session_id": "s", "cwd": str(shop)} | payload)
        return user.run(*command, input=data).stdout

    assert (
        json.loads(run("before-tool", tool_name="Shell", tool_input={"command": "npm i"}))[key]
        == value
    )
    if host == "gemini":  # It drops what is said at `/clear`.
        assert run("session-start", source="clear") == ""
        assert [RULE in run("prompt", prompt="Hello") for _ in range(2)] == [True, False]


def test_a_harmless_call_opens_no_store_and_a_new_rule_counts_at_once(user, shop):
    def run(command):
        payload = {"cwd": str(shop), "tool_name": "Bash", "tool_input": {"command": command}}
        arguments = [sys.executable, "-X", "importtime", "-m", "limbica", "hook", "before-tool"]
        return subprocess.run(arguments, input=json.dumps(payload), capture_output=True, text=True)

    user.call("add_moment", event="The store exists")
    assert run("npm ci").stdout == ""
    session = {"type": "user", "cwd": str(shop), "message": {"role": "user", "content": RULE}}
    user.limbica("import", user.write("s.jsonl", json.dumps(session) + "\n"))
    stopped = run("npm ci")
    assert RULE in stopped.stdout
    assert "numpy" not in stopped.stderr
    loaded = {line.rpartition("|")[2].strip() for line in run("pnpm i").stderr.splitlines()}
    assert "limbica.guard_files" in loaded
    assert not loaded & {"apsw", "typing", "socket", "limbica.settings"}
