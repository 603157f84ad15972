"""Rules hold when a session changes its folder, and when a repository moves."""

import json
import shutil

import pytest

from limbica.domain.projects import OWNER
from limbica.projects.moves import SIGHTINGS_FILE
from tests.ingest.samples import START, claude_code_rows, codex_rows, write_rows
from tests.support.folders import git, repository, set_rule
from tests.support.sweep import every_reply
from tests.support.transcript_files import capture_files, stored_bytes, write_session

TALK = [
    ("user", "Plan the week around the aardvark."),
    ("assistant", "The aardvark is planned."),
    ("user", "I am so sad and miserable about the zebra. Always ask about the zebra."),
    ("assistant", "I am sorry about the zebra."),
    ("user", "Back to the heron."),
    ("assistant", "The heron it is."),
]


def claude_code(folders):
    rows = claude_code_rows(TALK, START, "moving")
    return [row | {"cwd": str(folder)} for row, folder in zip(rows, folders, strict=True)]


def codex(folders):
    meta, *rows = codex_rows(TALK, START, "moving", folders[0])
    contexts = [{"type": "turn_context", "payload": {"cwd": str(one)}} for one in folders]
    return [meta, *(row for n, one in enumerate(contexts) for row in (one, rows[2 * n]))]


def animals(call):
    replies = every_reply(call, "aardvark zebra heron")
    return {one for one in ("aardvark", "zebra", "heron") if one in replies}


@pytest.mark.parametrize("host", [claude_code, codex])
@pytest.mark.parametrize("rule", [{"private": True}, {"ignore": True}, {"entity": "work"}])
def test_each_turn_follows_the_rule_of_its_own_folder(open_agent, home, tmp_path, host, rule):
    agent, diary = open_agent(), set_rule(home, tmp_path / "diary", **rule)
    rows = host([tmp_path, tmp_path, diary / "2026", tmp_path, tmp_path, tmp_path])
    for count in range(1, len(rows) + 1):
        capture_files(agent, write_rows(tmp_path / "s.jsonl", rows[:count]))
    assert animals(agent.app.call) == {"aardvark", "heron"}
    assert len(agent.get_conversations()["items"]) == 1
    if "ignore" in rule:
        assert b"zebra" not in stored_bytes(home)
    else:
        assert "sorry about the zebra" in every_reply(agent.app.caller_in(diary).by_name, "zebra")


def test_a_reply_that_went_into_a_private_folder_is_private(agent, home, tmp_path):
    diary = set_rule(home, tmp_path / "diary", private=True)
    capture_files(agent, write_rows(tmp_path / "s.jsonl", claude_code([tmp_path] * 5 + [diary])))
    assert "heron it is" not in every_reply(agent.app.call, "heron")
    assert "heron it is" in every_reply(agent.app.caller_in(diary).by_name, "heron")


def rename(folder, target):
    target.parent.mkdir(exist_ok=True)
    return folder.rename(target)


def move_to_another_disk(folder, target):
    shutil.copytree(folder, target)
    shutil.rmtree(folder)
    return target


@pytest.mark.parametrize("move", [rename, move_to_another_disk])
@pytest.mark.parametrize("ruled", ["own/diary", "own"])
@pytest.mark.parametrize("remote", [None, "https://example.com/ann/diary"])
def test_a_private_repository_stays_private(agent, home, clock, tmp_path, move, ruled, remote):
    diary, shop = repository(tmp_path / "own/diary", remote), repository(tmp_path / "shop")
    set_rule(home, tmp_path / ruled, private=True)
    capture_files(
        agent, write_session(tmp_path / "1.jsonl", ["The aardvark.", "Ok."], clock, diary)
    )
    unread = write_session(tmp_path / "2.jsonl", ["The heron.", "Ok."], clock, diary)
    journal = move(diary, tmp_path / "open" / "journal")
    later = write_session(tmp_path / "3.jsonl", ["The zebra.", "Ok."], clock, journal)
    capture_files(agent, later)
    capture_files(agent, unread)
    assert animals(agent.app.caller_in(shop).by_name) == set()
    assert animals(agent.app.caller_in(journal).by_name) == {"aardvark", "heron", "zebra"}
    talks = agent.app.call("get_conversations", {}, project=OWNER)["items"]
    assert {one["project"] for one in talks} == {agent.app.projects.place(journal).project}


def test_a_rule_of_an_earlier_release_follows_though_nobody_worked_there(agent, home, tmp_path):
    skipped = repository(tmp_path / "skipped")
    set_rule(home, skipped, ignore=True)
    agent.app.projects.place(tmp_path)
    assert agent.app.projects.place(skipped.rename(tmp_path / "renamed")).ignored


def test_the_store_keeps_a_repository_private_that_moved_unseen(agent, home, clock, tmp_path):
    diary = set_rule(home, repository(tmp_path / "diary"), private=True)
    agent.app.caller_in(diary).by_name("add_moment", {"event": "The aardvark."})
    (home / SIGHTINGS_FILE).unlink()  # As when an earlier version set the rule.
    journal = diary.rename(tmp_path / "journal")
    capture_files(agent, write_session(tmp_path / "s.jsonl", ["The zebra.", "Ok."], clock, journal))
    assert animals(agent.app.call) == set()
    assert animals(agent.app.caller_in(journal).by_name) == {"aardvark", "zebra"}


@pytest.mark.parametrize("rule", [["--ignore"], ["--private"], ["--entity", "work"]])
def test_a_rule_follows_at_once_and_can_be_dropped_where_it_went(user, tmp_path, rule):
    def place(folder):
        found = json.loads(user.limbica("folder", folder, "--json").stdout)
        return found["ignored"], found["private"], found["entity"]

    (diary := tmp_path / "diary").mkdir()
    git(diary, "init", "-q")  # It has no commit yet.
    user.limbica("folder", diary, *rule)
    ruled, plain = place(diary), place(repository(tmp_path / "shop"))
    journal = diary.rename(tmp_path / "journal")
    assert place(journal) == ruled != plain
    user.limbica("folder", journal, "--reset")
    assert place(journal) == plain
