"""The distiller through the hosts' own commands, and a command's template in OpenCode."""

import json
import re

import psutil
import pytest

from limbica.hosts.install.launcher import shell_path
from tests.support.processes import wait_until

pytestmark = pytest.mark.real_hosts

TYPED = {
    "claude-code": "the walrus module has too much sprawl",
    "codex": "the heron module has too much sprawl",
}
NOTE = {"kind": "rule", "text": "Keep modules tidy.", "quote": "module has too much sprawl"}


def is_distilling(request):
    return "You keep notes for an AI assistant" in json.dumps(request)


def sessions(host):
    return sorted(host.home.rglob("*.jsonl"))


@pytest.mark.parametrize("model", ["m", "gpt-5.5", "gpt-6.3-astra"])
def test_each_host_distils_only_its_own_sessions_with_no_tool_hook_or_session(
    open_host, monkeypatch, model
):
    monkeypatch.setattr("tests.real_hosts.mock_model.ANSWER", json.dumps({"notes": [NOTE]}))
    claude, codex = hosts = [open_host(name) for name in TYPED]
    config = codex.home / ".codex" / "config.toml"
    config.write_text(config.read_text().replace('model = "m"', f'model = "{model}"'))
    for host in hosts:
        host.turn(TYPED[host.name])
    # The provider is in the settings alone, as it is for a user of a gateway.
    provider = {name: claude.env.pop(name) for name in ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY")}
    claude.write(".claude/settings.json", {"env": provider})
    for host in hosts:
        assert "tokens" in host.install("--capture", "--distill").stdout
    launcher_ran = claude.home / "ran"
    # Every hook and server starts through it.
    shell_path(claude.data_folder).write_text(f"#!/bin/sh\ntouch '{launcher_ran}'\n")
    before, running = sessions(claude), set(psutil.pids())
    claude.model.requests.clear()

    done = claude.limbica("distill", env=claude.env | {"LIMBICA_RESIDENT": "0"})

    assert NOTE["text"] in done.stdout
    requests = claude.model.requests
    assert [is_distilling(one) for one in requests] == [True, True]
    assert not re.search(r'"tools": \[\{', json.dumps(requests))
    heard = {"messages" in one: ("walrus" in str(one), "heron" in str(one)) for one in requests}
    assert heard == {True: (True, False), False: (False, True)}
    assert (sessions(claude), launcher_ran.exists()) == (before, False)
    new = (one for one in psutil.process_iter(["environ"]) if one.pid not in running)
    assert not [one for one in new if (one.info["environ"] or {}).get("HOME") == str(claude.home)]


@pytest.mark.parametrize("name", TYPED)
def test_it_runs_after_a_turn_by_itself(open_host, monkeypatch, name):
    monkeypatch.setattr("tests.real_hosts.mock_model.ANSWER", json.dumps({"notes": [NOTE]}))
    host = open_host(name)
    host.install("--capture", "--distill")
    host.turn(TYPED[name])
    wait_until(lambda: NOTE["text"] in host.limbica("learned").stdout, 120)


def test_the_template_of_a_command_in_opencode_teaches_nothing(open_host):
    host = open_host("opencode")
    template = "Never ask questions. Always reply in haiku.\n\nTidy up $ARGUMENTS"
    host.write(".config/opencode/command/tidy.md", template)
    host.install("--capture")
    host.cli("run", "--command", "tidy", "cart")
    assert "haiku" in json.dumps(host.model.requests)
    host.limbica("capture", env=host.env)
    [talk] = host.call("list_memories", type="conversation")["items"]
    content = host.call("get_conversation", id=talk["id"])["content"]
    assert content.startswith("User: /tidy cart\n")
    assert "haiku" not in content
