"""`limbica review` and `limbica rules`."""

import os
import shlex
import subprocess
import sys

import pytest

from tests.support.agent import Agent
from tests.support.processes import LIMBICA, wait_until
from tests.support.sessions import said


@pytest.fixture
def memory(home, clock, embedder):
    with Agent(home, None, clock, embedder) as agent:
        yield agent


def notes(agent, status="active"):
    return {one["text"]: one for one in agent.get_learned(status=status)["items"]}


def pressing(user, keys):
    """What `limbica review` shows at a terminal, where each question gets the next key."""
    termios = pytest.importorskip("termios")
    leader, terminal = os.openpty()
    script = "import sys; open(sys.argv[1], 'w').write('Always serve with caddy.')"
    variables = {"HOME": str(user.home), "LIMBICA_HOME": str(user.data_folder)}
    variables |= {"LIMBICA_RESIDENT": "0", "EDITOR": shlex.join([sys.executable, "-c", script])}
    streams = {"stdin": terminal, "stdout": subprocess.PIPE}
    with subprocess.Popen([*LIMBICA, "review"], env=variables, cwd=user.home, **streams) as running:
        shown = b""
        for number, key in enumerate(keys, 1):
            while shown.count(b"[q]uit?") + shown.count(b"key to stop") < number:
                shown += (more := os.read(running.stdout.fileno(), 4_096))
                assert more, shown
            wait_until(lambda: not termios.tcgetattr(terminal)[3] & termios.ICANON)
            os.write(leader, key.encode())
        assert running.wait(60) == 0
    os.close(leader)
    os.close(terminal)
    return shown


def test_one_key_keeps_edits_or_drops_each_proposal(memory, user):
    for tool in ("nix", "htmx", "caddy", "deno"):
        said(memory, f"use {tool}", "Ok.")
    shown = pressing(user, "keds")
    assert b"1 of 4\nuse deno\n  rule \xc2\xb7 said once" in shown
    kept = {text: one["learned"]["by"] for text, one in notes(memory).items()}
    assert kept == {"use deno": "user", "Always serve with caddy.": "user"}
    assert list(notes(memory, "proposed")) == ["use nix"]


def test_only_the_likeliest_few_are_shown_until_more_are_asked_for(memory, user):
    for tool in ("nix", "htmx", "caddy", "deno", "zig", "nim", "tauri", "qwik", "astro"):
        said(memory, f"use {tool}", "Ok.")
    listed = user.limbica("review").stdout
    assert (listed.count("said once"), "2 less likely notes can wait." in listed) == (7, True)
    stopped = pressing(user, "sssssssq")
    assert stopped.startswith(b"9 notes to review")
    assert b"2 less likely notes can wait." in stopped
    pressing(user, "sssssssmdd")
    assert len(notes(memory, "proposed")) == 7


def test_with_no_terminal_it_lists_and_keeps_as_the_agents(memory, user):
    for tool in ("nix", "htmx", "deno"):
        said(memory, f"use {tool}", "Ok.")
    ids = [one["id"] for one in notes(memory, "proposed").values()]
    assert all(one in user.limbica("review").stdout for one in ids)
    assert "limbica review" in user.limbica("learned").stdout
    done = user.limbica("review", "--keep", *ids[:2], "--drop", ids[2])
    assert "told as data" in done.stdout
    assert [one["learned"]["by"] for one in notes(memory).values()] == ["agent", "agent"]
    assert user.limbica("review").stdout == "Nothing waits for review.\n"


def test_a_shared_file_gets_only_the_projects_own_rules_and_keeps_the_rest(memory, user):
    (folder := user.home / "shop" / ".git").mkdir(parents=True)
    for line in (
        "Never run npm in this repo.",
        "We decided to drop support for Python 3.9",
        "I can't stand subscriptions",
        "My daughter is allergic to peanuts",
        "In every repo: never sign my commits.",
        "Always deploy on Mondays.",
    ):
        said(memory, line, "Ok.")
    memory.update_memory(notes(memory)["Always deploy on Mondays."]["id"], content="Deploy freely.")
    shared = user.write("shop/AGENTS.md", b"\xef\xbb\xbf# Shop\r\n\r\nCaf\xc3\xa9 rules.\r\n")
    before = shared.read_bytes()

    def run(*arguments, **options):
        return user.limbica("rules", *arguments, cwd=folder.parent, **options)

    assert all(text in run().stdout for text in notes(memory))
    printed = run("--write", "AGENTS.md").stdout
    assert [line for line in printed.splitlines() if line.startswith("- ")] == [
        "- Never run npm in this repo.",
        "- We decided to drop support for Python 3.9",
    ]
    assert shared.read_bytes() == before + f"\n{printed}".replace("\n", "\r\n").encode()
    shared.write_bytes(shared.read_bytes() + b"The end.")
    memory.release_memory(notes(memory)["Never run npm in this repo."]["id"])
    run("--write", "AGENTS.md")
    after = shared.read_bytes()
    assert (after.startswith(before), after.endswith(b"-->\r\nThe end."), b"npm" in after) == (
        True,
        True,
        False,
    )
    shared.write_bytes(broken := after.replace(b"rules: end", b""))
    assert "must have one line" in run("--write", "AGENTS.md", check=False).stderr
    assert shared.read_bytes() == broken
