"""What Claude Code and Codex write in their own memories is told to the other hosts."""

import json

import pytest

from limbica.hosts.install.records import list_installs
from tests.support.folders import repository, set_rule

WALRUS = "The walrus queue drains at midnight."


@pytest.fixture
def shop(user):
    return repository(user.home / "shop")


def claude_session(user, folder, name="s1"):
    row = {"sessionId": name, "cwd": str(folder), "timestamp": "2026-03-01T10:00:00Z"}
    message = {"role": "user", "content": "look at the queue"}
    line = json.dumps(row | {"type": "user", "uuid": f"abcdef12-{len(name)}", "message": message})
    return (
        user.write(f".claude/projects/-{folder.name}/{name}.jsonl", line + "\n").parent / "memory"
    )


def codex_summary(user, thread, folder, text):
    header = f"thread_id: {thread}\nrollout_path: /a.jsonl\n" + (
        f"cwd: {folder}\n" if folder else ""
    )
    user.write(f".codex/memories/rollout_summaries/{thread}.md", f"{header}\n{text}\n")


def told(user, host, folder):
    [install] = list_installs(user.data_folder, host)
    given = json.dumps({"session_id": host, "cwd": str(folder), "source": "startup"})
    return user.limbica(
        "hook", "session-start", input=given, env={"LIMBICA_INSTALL": install.name}
    ).stdout


def moments(user):
    user.limbica("capture")
    return {one["event"]: one["project"] for one in user.call("get_moments")["items"]}


def test_capture_keeps_up_and_tells_only_the_other_hosts(user, shop):
    memory = user.write(claude_session(user, shop) / "queue.md", WALRUS)
    user.write(".claude/projects/-unknown/memory/other.md", "A heron of no known folder.")
    assert "own model writes" in user.limbica("install", "claude-code", "--capture").stdout
    user.limbica("install", "codex")
    assert moments(user) == {WALRUS: "shop"}
    assert WALRUS not in told(user, "claude-code", shop)
    [line] = [one for one in told(user, "codex", shop).split("\\n") if WALRUS in one]
    assert line.startswith("> ")
    memory.write_text("The queue drains at noon.")
    assert list(moments(user)) == ["The queue drains at noon."]
    memory.unlink()
    assert moments(user) == {}


def test_folder_rules_and_forgetting_hold(user, shop):
    claude = claude_session(user, shop)
    user.write(claude / "queue.md", f"---\noriginSessionId: s1\n---\n{WALRUS}")
    ignored = set_rule(user.data_folder, user.home / "skipped", ignore=True)
    diary = set_rule(user.data_folder, user.home / "diary", private=True)
    for thread, folder in enumerate((shop, ignored, diary, None)):
        codex_summary(user, f"t{thread}", folder, f"Heron number {thread}.")
    for host in ("claude-code", "codex"):
        user.limbica("install", host, "--capture")
    assert moments(user) == {WALRUS: "shop", "Heron number 0.": "shop"}
    [heron, _] = sorted(user.call("get_moments")["items"], key=lambda one: one["event"])
    for forgotten in (heron, *user.call("get_conversations")["items"]):
        user.call("release_memory", id=forgotten["id"])
    user.write(claude / "queue.md", "---\noriginSessionId: s1\n---\nIt drains late.")
    codex_summary(user, "t9", shop, "An otter.")
    assert moments(user) == {"An otter.": "shop"}


def test_an_install_of_an_earlier_release_reads_none(user, shop):
    user.limbica("install", "claude-code", "--capture")
    [install] = list_installs(user.data_folder)
    install.path.write_bytes(install._replace(memories=False).to_bytes())
    user.write(claude_session(user, shop) / "queue.md", WALRUS)
    assert moments(user) == {}
