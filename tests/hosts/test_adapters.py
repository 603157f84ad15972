"""What differs from host to host in an install."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError
from limbica.hosts.install import launcher
from limbica.hosts.install.records import Install
from limbica.hosts.registry import host_named


def settings(user, name):
    return json.loads((user.home / name).read_bytes())


def doctor(user, check):
    checks = json.loads(user.limbica("doctor", "--json", check=False).stdout)["checks"]
    return [(one["status"], one["message"]) for one in checks if one["check"] == check]


def test_an_unknown_host_is_an_error():
    with pytest.raises(InvalidInputError, match="There is no host 'emacs'"):
        host_named("emacs")


def test_no_reminders_leaves_out_two_hooks_until_they_are_asked_for(user):
    def events(*options):
        user.limbica("install", "claude-code", *options)
        return set(settings(user, ".claude/settings.json")["hooks"])

    quiet = {"SessionStart", "Stop", "PreToolUse", "SubagentStart"}
    assert events() == quiet | {"UserPromptSubmit", "PostToolUseFailure"}
    assert events("--no-reminders") == events() == quiet
    assert len(events("--reminders")) == 6
    assert "PreToolUse" not in events("--no-guard") | events()
    assert "PreToolUse" in events("--guard")


def test_an_install_of_format_6_keeps_no_actions_until_it_is_made_again(user):
    user.limbica("install", "claude-code", "--capture")
    [path] = user.data_folder.glob("installs/*.json")
    record, hooks = json.loads(path.read_bytes()), settings(user, ".claude/settings.json")["hooks"]
    del record["actions"], record["reminders"], record["guard"]
    user.write(path, record)
    user.write(".claude/settings.json", {"hooks": {"SessionStart": hooks["SessionStart"]}})

    [(status, message)] = doctor(user, "claude-code")
    assert status == "note"
    assert "keeps no actions. Run `limbica install claude-code --capture` again" in message
    user.limbica("install", "claude-code", "--capture")
    assert settings(user, ".claude/settings.json")["hooks"] == hooks
    assert json.loads(path.read_bytes())["actions"] is True
    assert doctor(user, "claude-code")[0][0] == "ok"


@pytest.mark.parametrize(
    ("agents", "env", "workspace"),
    [
        ({"defaults": {"workspace": "~/ws"}}, {}, "ws"),
        (
            {"defaults": {"workspace": "~/ws"}, "entries": {"main": {"workspace": "~/own"}}},
            {},
            "own",
        ),
        ({}, {"OPENCLAW_WORKSPACE_DIR": "~/named"}, "named"),
        ({}, {"OPENCLAW_PROFILE": "lab"}, ".openclaw-lab/workspace"),
    ],
)
def test_openclaws_own_choice_of_workspace_is_followed(user, agents, env, workspace):
    user.write(".openclaw/openclaw.json", {"agents": agents})
    user.limbica("install", "openclaw", env=env)
    assert "limbica:begin" in (user.home / workspace / "AGENTS.md").read_text()


def test_doctor_notices_that_openclaw_uses_another_workspace(claw):
    config = settings(claw, ".openclaw/openclaw.json")
    claw.write(".openclaw/openclaw.json", config | {"agents": {"defaults": {"workspace": "~/ws"}}})
    [(status, message)] = doctor(claw, "openclaw")
    assert status == "problem"
    assert f"OpenClaw's workspace is {claw.home / 'ws'}" in message

    claw.limbica("install", "openclaw")
    assert doctor(claw, "openclaw") == [("ok", f"{claw.home / 'ws'} is bound to home/agent.")]
    assert not claw.skill.exists()


def test_openclaws_plugin_joins_a_list_of_allowed_ones_and_spares_an_old_release(user):
    user.write(".openclaw/openclaw.json", {"plugins": {"allow": ["other"]}})
    user.limbica("install", "openclaw")
    assert settings(user, ".openclaw/openclaw.json")["plugins"]["allow"] == ["other", "limbica"]
    user.limbica("uninstall", "openclaw")
    assert settings(user, ".openclaw/openclaw.json") == {"plugins": {"allow": ["other"]}}
    assert not (user.home / ".openclaw/limbica-plugin").exists()

    user.write(".openclaw/openclaw.json", {"meta": {"lastTouchedVersion": "2026.2.12"}})
    assert "too old for the plugin" in user.limbica("install", "openclaw").stdout
    assert "plugins" not in settings(user, ".openclaw/openclaw.json")


def test_the_end_of_a_judges_turn_starts_no_further_capture():
    def event(key):
        return host_named("openclaw").read_event("stop", {"turn": {"key": key}}, None)

    assert event("agent:main:main")
    assert event("agent:main:subagent:limbica-1") is None


def test_cursors_server_works_in_the_open_folder_wherever_it_starts(user):
    user.limbica("install", "cursor")
    (user.home / "shop" / ".git").mkdir(parents=True)
    server = settings(user, ".cursor/mcp.json")["mcpServers"]["limbica"]
    env = {
        k: v.replace("${workspaceFolder}", str(user.home / "shop"))
        for k, v in server["env"].items()
    }
    done = user.run(server["command"], server["args"][0], "call", "get_startup", env=env)
    assert json.loads(done.stdout)["project"] == "shop"
    user.limbica("uninstall", "cursor")
    assert user.files() == {}


def test_on_windows_no_hook_starts_with_a_quoted_path(tmp_path, monkeypatch):
    monkeypatch.setattr(launcher, "_IS_WINDOWS", True)
    install = Install(tmp_path / "Ann Lee", "codex", EntityName(), tmp_path)
    assert launcher.hook_command(install, "stop")["command"].startswith('cmd /d /c "')


@pytest.mark.parametrize("folder", ["C:/Users/ann", "C:/Users/Ann O'Lee"])
def test_on_windows_claude_codes_hook_never_starts_a_shell(tmp_path, monkeypatch, folder):
    monkeypatch.setattr(launcher, "_IS_WINDOWS", True)
    install = Install(Path(folder), "claude-code", EntityName(), tmp_path)
    path, rest = f"{folder}/bin/limbica-launch.cmd", f"{install.name} hook prompt"
    quoted = {"command": "& '{}' {}".format(path.replace("'", "''"), rest), "shell": "powershell"}
    expected = quoted if " " in folder else {"command": f"{path} {rest}"}
    assert launcher.hook_command(install, "prompt", in_any_shell=True) == expected


def offered(user, host):
    [record] = user.data_folder.glob(f"installs/{host}-*.json")
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    command = [launcher.shell_path(user.data_folder), record.stem, "mcp"]
    env = {"HOME": str(user.home), "LIMBICA_RESIDENT": "0"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, cwd=user.home, **pipes) as server:
        for number, (method, params) in enumerate([("initialize", hello), ("tools/list", {})]):
            request = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            reply = json.loads(server.stdout.readline())
    return {tool["name"] for tool in reply["result"]["tools"]}


def test_an_older_install_that_would_not_ask_gets_no_tool_that_erases_until_it_is_mended(user):
    user.limbica("install", "gemini")
    [path], file = user.data_folder.glob("installs/*.json"), user.home / ".gemini/settings.json"
    record, config = json.loads(path.read_bytes()), settings(user, file)
    del record["asked_tools"]
    record["made"].append(f"{file}#mcpServers.limbica.trust")
    config["mcpServers"]["limbica"]["trust"] = True
    user.write(path, record)
    user.write(file, config)
    (user.home / ".gemini/policies/limbica.toml").unlink()
    before = offered(user, "gemini")
    assert ("add_moment" in before, "release_memory" in before) == (True, False)

    assert doctor(user, "gemini")[0][0] == "mended"
    assert "trust" not in settings(user, file)["mcpServers"]["limbica"]
    assert "release_memory" in offered(user, "gemini")
    assert doctor(user, "gemini")[0][0] == "ok"


@pytest.mark.parametrize(
    ("own", "action"),
    [({}, "ask"), ({"*": "allow"}, "ask"), ({"limbica_*": "deny"}, None), ({"*": "ask"}, None)],
)
def test_opencode_is_set_to_ask_unless_the_user_is_stricter(user, own, action):
    name = ".config/opencode/opencode.json"
    user.write(name, {"permission": own})
    user.limbica("install", "opencode")
    assert settings(user, name)["permission"].get("limbica_release_memory") == action
    user.limbica("uninstall", "opencode")
    assert settings(user, name) == {"permission": own}


def test_the_packaged_claude_desktop_has_a_folder_of_its_own(tmp_path, monkeypatch):
    host, package = host_named("claude-desktop"), tmp_path / "Packages" / "Claude_pz1"
    package.mkdir(parents=True)
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "win32")
    assert host.locate()[0] == package / "LocalCache" / "Roaming" / "Claude"
