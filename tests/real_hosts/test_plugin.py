"""The repository as a marketplace, installed by each host's own commands."""

import shutil
import sys
from pathlib import Path

import pytest

from tests.real_hosts.test_reminders import said
from tests.support.folders import git
from tests.support.transcript_files import write_session

pytestmark = pytest.mark.real_hosts

ROOT = Path(__file__).parents[2]
RULE = "Never run npm."


@pytest.fixture(params=["claude-code", "codex"])
def host(request, open_host, tmp_path, home):
    host, clone = open_host(request.param), tmp_path / "clone"
    for name in (".claude-plugin", "plugin"):
        shutil.copytree(ROOT / name, clone / name)
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "first"]):
        git(clone, *arguments)
    (host.home / ".local/share").mkdir(parents=True)
    (host.home / ".local/share/limbica").symlink_to(home)
    home.mkdir()
    if host.name == "claude-code":
        for folder in (clone, clone / "plugin"):
            host.cli("plugin", "validate", "--strict", folder)
    host.cli("plugin", "marketplace", "add", clone)
    host.cli("plugin", "add" if host.name == "codex" else "install", "limbica@limbica")
    if host.name == "codex":
        host.trust_hooks()
    return host


def install_command(host):
    (host.home / ".local/bin").mkdir()
    (host.home / ".local/bin/limbica").symlink_to(Path(sys.executable).with_name("limbica"))


def test_a_rule_reaches_the_model_once_and_no_history_is_read(host, clock, tmp_path):
    install_command(host)
    host.limbica("import", write_session(tmp_path / "s.jsonl", [RULE, "Ok."], clock, host.home))
    first = said(host.turn("Remember this: the heron nests in May.")[:1])
    assert (first.count("<limbica-briefing>"), RULE in first) == (1, True)
    assert "limbica:search" in first
    host.limbica("capture")
    assert len(host.call("get_conversations")["items"]) == 1
    before, after = (said(one).count(RULE) for one in host.turn_that_runs("npm install"))
    assert after == before + 1  # The guard stopped it.

    host.install()
    beside = said(host.turn("Hello.")[:1])
    assert beside.count("<limbica-briefing>") == 1
    assert "plugin_limbica" not in beside


def test_its_server_works_in_the_sessions_folder(host, tmp_path):
    install_command(host)
    (shop := tmp_path / "shop").mkdir()
    if host.name == "codex":
        call, options = host.tool_call("add_moment", {"event": "A heron."}), []
    else:
        name = "mcp__plugin_limbica_limbica__add_moment"
        call, options = (
            {"name": name, "arguments": {"event": "A heron."}},
            [f"--allowedTools={name}"],
        )
    # The host does not wait for a plugin's server, so the model first does something else.
    wait = {"name": host.shell[0], "arguments": {host.shell[1]: "sleep 8"}}
    host.turn_that_calls([wait, call], *options, *host.shell[2], cwd=shop)
    assert [one["project"] for one in host.call("get_moments")["items"]] == ["shop"]


def test_without_the_command_it_says_how_to_get_it(host):
    assert "uv tool install ." in said(host.turn("Hello."))
