import json
import os
import shutil
from datetime import timedelta

import pytest

from limbica.domain.errors import InvalidInputError, StoreError
from limbica.domain.injected import BLOCK_BEGIN, BLOCK_END
from limbica.ingest import importing
from tests.ingest import samples
from tests.ingest.samples import START, TALK, WRITERS

MORE = [*TALK, ("assistant", "The invoices go out on Fridays.")]


def contents(agent):
    found = agent.get_conversations()["items"]
    return [agent.get_conversation(id=item["id"])["content"] for item in found]


def lines_of(talk):
    return "\n".join(f"{role.title()}: {text}" for role, text in talk)


def moments(agent):
    return {item["event"]: item for item in agent.get_moments()["items"]}


@pytest.mark.parametrize("name", WRITERS)
def test_a_conversation_is_stored_once_and_grows(agent, take_in, tmp_path, name):
    path = WRITERS[name](tmp_path)
    assert take_in(path, dry_run=True) == take_in(path) == {"conversations": 1}
    [first] = agent.get_conversations()["items"]
    assert first["date"] == "2026-03-14T09:30:00Z"
    older = shutil.copy(path, path.with_stem("older"))
    assert take_in(path) == {}
    assert take_in(WRITERS[name](tmp_path, MORE)) == {"grown": 1}
    assert take_in(older) == {"known": 1}
    assert contents(agent) == [lines_of(MORE)]
    assert agent.search_memories(query="when are bills sent")["items"][0]["id"] == first["id"]


@pytest.mark.parametrize("name", WRITERS)
def test_a_released_conversation_stays_gone(agent, take_in, tmp_path, name):
    take_in(WRITERS[name](tmp_path))
    agent.release_memory(id=agent.get_conversations()["items"][0]["id"])
    assert take_in(WRITERS[name](tmp_path, MORE)) == {"released": 1}
    assert contents(agent) == []


def test_growth_keeps_the_users_edits(agent, take_in, tmp_path):
    take_in(WRITERS["plain"](tmp_path, TALK[:1]))
    agent.update_memory(id=agent.get_conversations()["items"][0]["id"], content="User: [private]")
    take_in(WRITERS["plain"](tmp_path, TALK))
    assert contents(agent) == [f"User: [private]\n{lines_of(TALK[1:])}"]


def test_a_text_with_times_alone_is_the_same_one_a_day_later(agent, take_in, tmp_path):
    path = tmp_path / "chat.txt"
    path.write_text("[09:30] Ana: Hello\n[09:31] Bo: Hi\n")
    os.utime(path, (START.timestamp(),) * 2)
    take_in(path)
    path.write_text(path.read_text() + "[09:32] Ana: Bye\n")
    assert take_in(path) == {"grown": 1}


def test_another_branch_adds_its_lines_and_loses_none(agent, take_in, tmp_path):
    take_in(WRITERS["chatgpt"](tmp_path))
    take_in(WRITERS["chatgpt"](tmp_path, [TALK[0], MORE[3]]))
    assert contents(agent) == [lines_of(MORE)]


def test_a_resumed_session_carries_its_conversation_on(agent, take_in, tmp_path):
    copied = [row | {"sessionId": "resumed"} for row in samples.claude_code_rows(MORE)]
    take_in(WRITERS["claude-code"](tmp_path), samples.write_rows(tmp_path / "r.jsonl", copied))
    assert contents(agent) == [lines_of(MORE)]


def test_an_import_that_was_cut_off_resumes(agent, take_in, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "_BATCH_ITEMS", 2)
    chats = [samples.chatgpt_chat(session=str(number)) for number in range(5)]
    path = samples.write_export(tmp_path / "export.zip", chats)

    def failing(name, arguments):
        if contents(agent):
            raise StoreError("The disk is full.")
        return agent.call(name, arguments)

    with pytest.raises(StoreError):
        take_in(path, call=failing)
    assert take_in(path) == {"conversations": 3, "known": 2}


def test_a_conversation_of_many_batches_is_one_conversation(agent, take_in, tmp_path, monkeypatch):
    monkeypatch.setattr(importing, "_BATCH_MESSAGES", 1)
    assert take_in(WRITERS["codex"](tmp_path)) == {"conversations": 1}
    assert contents(agent) == [lines_of(TALK)]


def test_the_project_is_the_repository_of_the_session(agent, take_in, tmp_path):
    (tmp_path / "shop" / ".git").mkdir(parents=True)
    (tmp_path / "shop" / "src").mkdir()
    folders = {"shop": tmp_path / "shop" / "src", None: tmp_path, "gone": r"C:\work\gone"}
    for project, folder in folders.items():
        rows = samples.codex_rows(session=str(project), cwd=folder)
        take_in(samples.write_rows(tmp_path / f"{project}.jsonl", rows))
    assert {item["project"] for item in agent.get_conversations()["items"]} == {
        name or tmp_path.name for name in folders
    }


def test_the_briefing_gives_the_conversation_that_ended_last(agent, take_in, tmp_path):
    long_ago = samples.claude_code_rows(MORE, start=START - timedelta(days=3))
    long_ago[-1]["timestamp"] = (START + timedelta(hours=1)).isoformat()
    between = samples.claude_code_rows([("user", "Rename the logo file.")], session="b")
    samples.write_rows(tmp_path / "all" / "a.jsonl", long_ago)
    take_in(samples.write_rows(tmp_path / "all" / "b.jsonl", between).parent)
    briefing = agent.get_startup(project="billing")["text"]
    assert 0 < briefing.index("02:00") < briefing.index("logo")


def test_a_bad_file_is_named_and_the_others_are_stored(agent, take_in, tmp_path):
    (tmp_path / "table.csv").write_text("a,b\n1,2\n")
    with pytest.raises(InvalidInputError, match=r"table\.csv has an unknown format"):
        take_in(tmp_path / "table.csv", WRITERS["plain"](tmp_path))
    assert len(contents(agent)) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_workspaces_notes_become_moments_once(agent, take_in, tmp_path, encoding):
    folder = tmp_path / "workspace"
    (folder / "memory").mkdir(parents=True)
    index = [
        {"id": 1, "content": "Ana runs a café", "importance": 0.9, "created": "3 Feb 2026"},
        {"id": 2, "text": "Backups are weekly", "domain": "work", "keywords": ["ops"]},
        {"id": 3},
    ]
    files = {
        "AGENTS.md": "Always be brief.",
        "MEMORY.md": f"# Likes\n- Tea\n  - green\n- Rain\n\n{BLOCK_BEGIN}\nWarm.\n{BLOCK_END}\n",
        "memory/2026-03-01.md": "# 2026-03-01\n\nDone.\nAt last.\n\nTo do:\n- docs\n- tests\n",
        "memory/index.json": json.dumps({"memories": index}, ensure_ascii=False, indent=1),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding=encoding, newline="\r\n")
    assert take_in(folder) == {"notes": 6, "skipped": 1}
    stored = moments(agent)
    assert {"Likes: Tea\n  - green", "Likes: Rain", "To do:\n- docs\n- tests"} < set(stored)
    assert stored["Done.\nAt last."]["date"] == "2026-03-01T00:00:00Z"
    assert stored["Ana runs a café"]["date"] == "2026-02-03T00:00:00Z"
    assert stored["Ana runs a café"]["tags"] == ["hippocampus", "core"]
    assert stored["Backups are weekly"]["tags"] == ["hippocampus", "work", "ops"]

    agent.release_moment(id=stored["Likes: Rain"]["id"])
    (folder / "MEMORY.md").write_text(files["MEMORY.md"] + "- Owls\n")
    assert take_in(folder) == {"notes": 1, "known": 1, "released": 1}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.md", "Tea.\n\n<private>\n\n## Health\n\n- zebra\n- zebra\n</private>\n\nKept.\n"),
        ("chat.txt", "Ann: hi <private>a\nBob: zebra\nAnn: zebra</private>\nBob: Kept.\n"),
        ("open.txt", "Ann: <private>zebra\nBob: Kept.\nAnn: <private>zebra</private>\nBob: ok\n"),
    ],
)
def test_a_private_part_is_hidden_before_a_file_is_cut_up(agent, take_in, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    take_in(tmp_path / name)
    assert not agent.search_memories("zebra", mode="keyword")["items"]
    assert agent.search_memories("kept", mode="keyword")["items"]
