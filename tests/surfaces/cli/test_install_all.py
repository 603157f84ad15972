"""`limbica install` with no host."""

import os

import pytest

from limbica.hosts.install.records import list_installs
from tests.ingest.samples import START, codex_rows, write_rows
from tests.support.folders import repository
from tests.support.transcript_files import stored_bytes
from tests.surfaces.cli.test_first_capture import write_history


@pytest.fixture
def person(user):
    """Has used Claude Code in two repositories, Codex in one, and has Claude Desktop."""
    shop, diary = (repository(user.home / name) for name in ("shop", "diary"))
    write_history(user, "one", "Never run npm in this repo.", shop)
    write_history(user, "two", "The zebra worries me.", diary)
    rows = codex_rows([("user", "Make the logo bigger"), ("assistant", "Done.")], START, "c", shop)
    write_rows(user.home / ".codex/sessions/rollout-c.jsonl", rows)
    (user.home / ".config/Claude").mkdir(parents=True)
    return user


def installed(user):
    return {one.host: (one.capture, bool(one.distill)) for one in list_installs(user.data_folder)}


def at_a_terminal(user, typed):
    leader, terminal = os.openpty()
    os.write(leader, typed.encode())
    streams = {"stdin": terminal, "stdout": terminal, "input": None, "capture_output": False}
    user.limbica("install", check=False, **streams)
    shown = b""
    os.set_blocking(leader, False)
    with pytest.raises(BlockingIOError):  # noqa: PT012 - all that it printed has been read.
        while True:
            shown += os.read(leader, 2**16)
    os.close(leader)
    os.close(terminal)
    return shown.decode()


def test_one_answer_connects_all_and_a_project_is_left_out_first(person):
    shown = at_a_terminal(person, "2\ny\n")
    assert f"1  {person.home / 'shop'}  2 sessions" in shown
    assert f"{person.home / 'diary'}  1 session, left out" in shown
    captured = dict.fromkeys(("claude-code", "codex"), (True, False))
    assert installed(person) == captured | {"claude-desktop": (False, False)}
    assert "rule: Never run npm" in shown
    assert "Try it: start a session in the project shop" in shown
    assert "What came of this: Never run npm" not in shown  # A rule has no outcome to ask for.
    person.limbica("capture")
    assert b"zebra" not in stored_bytes(person.data_folder)


@pytest.mark.parametrize(
    ("typed", "outcome"), [("d", (True, True)), ("c", (False, False)), ("1\nn", None)]
)
def test_the_other_answers(person, typed, outcome):
    at_a_terminal(person, f"{typed}\n")
    assert installed(person).get("claude-code") == outcome
    assert not (person.data_folder / "folders.json").exists()
    assert outcome == (True, True) or b"npm" not in stored_bytes(person.data_folder)


def test_with_no_terminal_it_needs_yes_and_reads_only_with_capture(person):
    before = person.files()
    assert "--yes" in person.limbica("install", check=False).stderr
    assert "Would create" in person.limbica("install", "--dry-run", "--capture").stdout
    assert (person.files(), installed(person)) == (before, {})
    person.limbica("install", "--yes")
    assert set(installed(person).values()) == {(False, False)}
    person.limbica("install", "--yes", "--capture", "--leave-out", person.home / "diary")
    person.limbica("install", "--yes")
    assert installed(person)["codex"] == (True, False)
    assert {one["project"] for one in person.call("get_conversations")["items"]} == {"shop"}


def test_a_host_that_fails_does_not_stop_the_others(person):
    person.write(".claude/settings.json", "{broken")
    done = person.limbica("install", "--yes", check=False)
    assert (done.returncode, "Claude Code was not connected" in done.stderr) == (1, True)
    assert installed(person).keys() == {"codex", "claude-desktop"}


def test_it_says_when_there_is_no_host(user):
    assert "No host was found" in user.limbica("install", "--yes", check=False).stderr
