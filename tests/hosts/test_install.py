"""Install and uninstall for each host, the launcher and the hook."""

import json
import os
import pty
import subprocess
import sys
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbica.files.json_text import JsonText
from tests.support.processes import LIMBICA

DESKTOP = "Library/Application Support" if sys.platform == "darwin" else ".config"
SERVERS = '{\r\n\t"mcpServers": {\r\n\t\t"other": {"command": "é"}\r\n\t},\r\n\t"x": 1.50\r\n}'
HOOKS = '{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "mine"}]}]}}\n'
TOML = '# Mine\r\nmodel = "m"\r\n\r\n[mcp_servers.other]\r\ncommand = "x"  # why\r\n'
JSON5 = "// Mine\n{\n  gateway: { mode: 'local' }, /* why */\n  mcp: {},\n}\n"
SETTINGS = {
    "openclaw": {".openclaw/openclaw.json": JSON5},
    "claude-code": {".claude.json": "\ufeff" + SERVERS, ".claude/settings.json": HOOKS},
    "codex": {".codex/config.toml": TOML, ".codex/hooks.json": HOOKS},
    "opencode": {".config/opencode/opencode.jsonc": JSON5},
    "cursor": {".cursor/mcp.json": SERVERS},
    "claude-desktop": {f"{DESKTOP}/Claude/claude_desktop_config.json": SERVERS},
}

FAKE_OPENCLAW = """#!/bin/sh
echo "$@" >> "$HOME/calls"
[ "$2" = list ] && echo 'A banner
{"jobs": [{"id": "1", "name": "amygdala-decay"}, {"id": "2", "name": "backup"},
          {"id": "3", "name": "limbica-decay"}]}'
exit 0
"""


def server_of(user, host):
    text = (user.home / next(iter(SETTINGS[host]))).read_text(encoding="utf-8-sig")
    if host == "codex":
        return tomllib.loads(text)["mcp_servers"]["limbica"]
    if host == "opencode":
        return {"args": JsonText(text).get(["mcp", "limbica", "command"])[1:]}
    if host == "openclaw":
        return JsonText(text).get(["mcp", "servers", "limbica"])
    return json.loads(text)["mcpServers"]["limbica"]


def run_hook(user, **options):
    settings = json.loads((user.home / ".claude/settings.json").read_bytes())
    command = settings["hooks"]["SessionStart"][-1]["hooks"][0]["command"]
    output = user.run("/bin/sh", "-c", command, **options).stdout
    assert len(output.encode()) < 10_000
    return json.loads(output)["hookSpecificOutput"]["additionalContext"]


@pytest.mark.parametrize("host", SETTINGS)
def test_settings_are_kept_through_install_repeat_and_uninstall(user, host):
    def settings():
        return {name: (user.home / name).read_bytes() for name in SETTINGS[host]}

    paths = [user.write(name, text) for name, text in SETTINGS[host].items()]
    before = settings()
    output = user.limbica("install", host).stdout
    assert all(f"Updated {path}" in output for path in paths)
    tools = "core" if host in ("openclaw", "cursor") else "all"
    assert server_of(user, host)["args"][1:] == ["mcp", "--tools", tools]

    installed = settings()
    user.limbica("install", host)
    assert settings() == installed
    user.limbica("uninstall", host)
    assert settings() == before


def test_on_a_new_machine_uninstall_leaves_nothing_but_the_memories(user):
    assert "Would create" in user.limbica("install", "codex", "--dry-run").stdout
    assert (user.files(), user.data_folder.exists()) == ({}, False)
    user.limbica("install", "codex")
    user.call("add_moment", event="Kept")
    user.limbica("uninstall", "codex", "--dry-run")
    assert len(user.files()) == 2
    user.limbica("uninstall", "codex")
    assert user.files() == {}
    assert user.call("get_moments")["items"]
    assert "not installed" in user.limbica("uninstall", "codex").stdout


@pytest.mark.parametrize(
    ("host", "name", "text"),
    [
        ("claude-code", ".claude/settings.json", '{"hooks": {'),
        ("cursor", ".cursor/mcp.json", '{"mcpServers": []}'),
        ("codex", ".codex/config.toml", "model = "),
        ("cursor", ".cursor/mcp.json", '{"a": "\ud800"}'.encode("utf-16", "surrogatepass")),
    ],
)
def test_settings_that_cannot_be_read_stop_everything(user, host, name, text):
    path = user.write(name, text)
    before = user.files()
    assert f"{path} cannot be edited" in user.limbica("install", host, check=False).stderr
    assert (user.files(), user.data_folder.exists()) == (before, False)


@pytest.mark.parametrize(
    "text",
    [
        'mcp_servers = { other = { command = "x" } }\n',
        'mcp_servers.other.command = "x"\nmodel = "m"\n',
        '[mcp_servers.other]\ncommand = "x"\n[tui]\na = 1\n[mcp_servers.last]\ncommand = "y"',
        '[mcp_servers.limbica]\ncommand = "by hand"\nstartup_timeout_sec = 30\n',
    ],
    ids=["inline", "dotted", "scattered", "by hand"],
)
def test_every_way_to_write_toml_keeps_its_meaning(user, text):
    path = user.write(".codex/config.toml", text)
    user.limbica("install", "codex")
    expected = tomllib.loads(text) | {"mcp_optional_startup_grace_ms": 10_000}
    entry = expected["mcp_servers"].setdefault("limbica", {})
    entry |= {name: server_of(user, "codex")[name] for name in ("command", "args")}
    assert entry["command"].endswith("limbica-launch")
    assert tomllib.loads(path.read_text(encoding="utf-8")) == expected


def test_the_registered_server_finds_its_entity_with_no_variables(user):
    user.limbica("--entity", "bo", "install", "cursor", env={"OPENAI_API_KEY": "sk-idle"})
    server = server_of(user, "cursor")
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "get_startup", "arguments": {}}},
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([server["command"], *server["args"]], env={}, **pipes) as process:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0"} | message), file=process.stdin, flush=True)
        answer = next(m for m in map(json.loads, process.stdout) if m.get("id") == 2)
    assert answer["result"]["structuredContent"]["entity"] == "home/bo"
    [record] = user.data_folder.glob("installs/*.json")
    assert "sk-idle" not in record.read_text()


def test_the_hook_briefs_on_the_project_within_its_bytes(user):
    user.limbica("install", "claude-code")
    (user.home / "shop" / ".git").mkdir(parents=True)
    user.call("record_session", summary="Priced the tiers", project="shop")
    for number in range(10):
        for name, field in (("add_moment", "event"), ("add_insight", "content")):
            user.call(name, **{field: f"{number} " + '🌧"記' * 200})
    briefing = run_hook(user, input=json.dumps({"cwd": str(user.home / "shop")}))
    assert "I feel settled" in briefing
    assert "Priced the tiers" in briefing
    assert briefing.endswith("</limbica-briefing>")
    assert "I feel settled" in run_hook(user, input="not JSON")

    reader, writer = os.pipe()  # A host that never closes the pipe.
    assert "I feel settled" in run_hook(user, input=None, stdin=reader)
    os.close(reader)
    os.close(writer)


def test_the_hook_says_when_memory_is_unavailable(user):
    user.limbica("install", "claude-code")
    user.write(user.data_folder / "limbica.db", b"not a database" * 100)
    assert "memory is unavailable" in run_hook(user)
    next(user.data_folder.glob("installs/*.json")).unlink()
    assert "memory is unavailable" in run_hook(user)


def test_doctor_mends_a_moved_environment(user, tmp_path):
    environment = tmp_path / "old venv"
    environment.symlink_to(sys.prefix)
    python = environment / os.path.relpath(sys.executable, sys.prefix)
    for host in ("claude-code", "openclaw"):
        data = {"LIMBICA_HOME": str(user.data_folder)}
        user.run(python, "-m", "limbica", "install", host, env=data)
    user.call("add_moment", event="Still here")
    environment.unlink()

    assert "memory is unavailable" in run_hook(user)
    assert "limbica doctor" in user.script("get-state", check=False).stderr
    assert "mended  launcher" in user.limbica("doctor").stdout
    assert "Still here" in run_hook(user)
    user.script("get-state")


def test_capture_is_asked_for_at_a_terminal_and_otherwise_off(user):
    assert "are not captured" in user.limbica("install", "codex").stdout
    ours, theirs = pty.openpty()
    os.write(ours, b"y\nn\n")  # Capture, and no distiller.
    env = {"HOME": str(user.home), "LIMBICA_HOME": str(user.data_folder)}
    command = [*LIMBICA, "install", "codex"]
    subprocess.run(command, env=env, stdin=theirs, stdout=theirs, check=True, timeout=300)
    os.close(ours)
    os.close(theirs)
    [record] = user.data_folder.glob("installs/*.json")
    assert json.loads(record.read_bytes())["capture"] is True


def test_jobs_are_made_only_on_request_and_replace_the_old_ones(user):
    user.write("bin/openclaw", FAKE_OPENCLAW).chmod(0o755)
    path, calls = {"PATH": str(user.home / "bin")}, user.home / "calls"
    user.limbica("install", "openclaw", env=path)
    assert not calls.exists()
    user.run("./install.sh", "--with-cron", cwd=user.skill, env=path)
    _, decay, encoding, removal = calls.read_text().splitlines()
    assert "--every 6h --command" in decay
    assert "--every 3h --command" in encoding
    assert removal == "cron rm 1"
    user.limbica("install", "openclaw", env=path)
    user.limbica("uninstall", "openclaw", env=path)
    assert calls.read_text().endswith("cron rm 3\n")


def test_without_openclaws_cron_the_printed_lines_work(user):
    output = user.limbica("install", "openclaw", "--with-cron").stdout
    assert "cron cannot be reached" in output
    lines = [line.split(" ", 5) for line in output.splitlines() if line.startswith("0 */")]
    assert [line[1] for line in lines] == ["*/6", "*/3"]
    for line in lines:
        user.run("/bin/sh", "-c", line[5])
    assert user.log("brain-events.jsonl")[0]["event"] == "decay"


def test_groups_are_denied_the_tools_and_none_is_let_in_or_loosened(user):
    channels = {
        "telegram": {"groups": {"*": {"tools": {"deny": ["exec"]}}, "-1": {}}},
        "whatsapp": {"groups": {"a@g.us": {"toolsBySender": {"id:1": {"allow": ["*"]}}}}},
        "signal": {"groupPolicy": "allowlist"},
    }
    config = user.write(".openclaw/openclaw.json", {"channels": channels})
    assert "telegram and whatsapp" in user.limbica("install", "openclaw").stdout
    now = json.loads(config.read_bytes())["channels"]
    assert now["telegram"]["groups"] == {"*": {"tools": {"deny": ["exec", "limbica__*"]}}, "-1": {}}
    assert now["whatsapp"]["groups"]["a@g.us"] == {
        "toolsBySender": {"id:1": {"allow": ["*"], "deny": ["limbica__*"]}},
        "tools": {"deny": ["limbica__*"]},
    }
    assert now["signal"] == channels["signal"]
    user.limbica("uninstall", "openclaw")
    assert json.loads(config.read_bytes()) == {"channels": channels}


values = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=8,
)


@given(st.dictionaries(st.text(max_size=3), values), values, st.sampled_from([None, 1, 4, "\t"]))
def test_a_json_edit_adds_its_value_and_comes_out_without_trace(original, value, indent):
    text = json.dumps(original, indent=indent, ensure_ascii=False)
    document = JsonText(text)
    document.set(["ours", 0, "deep"], value)
    assert json.loads(document.text) == original | {"ours": [{"deep": value}]}
    document.remove(["ours"])
    assert document.text == text


@pytest.mark.parametrize(
    "text", ["{a: 1 // last\n}", "{ // only\n}", "{a: 1, /* } */ }", "{\n  a: 0x1F, // b\n}\n"]
)
def test_comments_survive_an_edit(text):
    document = JsonText(text)
    document.set(["ours"], {"x": True})
    assert JsonText(document.text).get(["ours", "x"]) is True
    document.remove(["ours"])
    assert document.text == text


@pytest.mark.parametrize(
    ("before", "after"),
    [("/* top */", "/* end */"), ("/" * 80 + "\n", ""), (" " * 80, ""), ("\r\n" * 40, "// end")],
)
def test_a_banner_or_a_long_gap_hides_no_setting(before, after):
    assert JsonText(f"{before}{{a: 1}}{after}").get([]) == {"a": 1}
