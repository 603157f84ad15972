"""Other memories' exports, hosts' memory folders, editors' chats and messengers."""

import json
import os
from collections import Counter
from datetime import UTC, datetime

import pytest

from limbica.domain.errors import InvalidInputError, LimbicaError
from limbica.ingest.folders import importable_in
from limbica.ingest.readers import formats
from limbica.ingest.readers.messages import Reading
from limbica.text import digest
from tests.ingest.everyday_samples import CHATS, MEMORIES, SLACK, SLACK_SAID, ZIPS, dumps, zipped
from tests.ingest.readers.test_formats import with_each_value_replaced
from tests.ingest.samples import WRITERS
from tests.support.processes import run_cli

SAVINGS = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def savings_of(path, text):
    for encoding, newline in SAVINGS:
        if text.encode(encoding, "replace").decode(encoding) == text:
            path.write_text(text, encoding=encoding, newline=newline)
            yield Reading(path)


def in_brief(message):
    date = message.date.astimezone(UTC) if message.date.tzinfo else message.date
    return f"{date:%m-%dT%H:%M}", message.speaker or message.role.title(), message.text


def stored_chat(agent):
    [chat] = agent.get_conversations()["items"]
    messages = agent.get_conversation(id=chat["id"], as_messages=True)["messages"]
    return [(one["date"][5:16], one["speaker"], one["text"]) for one in messages]


def current(agent):
    return {one["event"] for one in agent.get_moments()["items"] if not one["superseded_by"]}


@pytest.mark.parametrize("name", CHATS)
def test_a_chat_reads_alike_however_it_was_saved(tmp_path, name):
    text, said = CHATS[name]
    keys = set()
    for reading in savings_of(tmp_path / name, text):
        messages = list(formats.read_items(reading))
        assert list(map(in_brief, messages)) == said
        assert all(message.trusted == (not message.speaker) for message in messages)
        keys |= {message.conversation.key for message in messages}
    assert len(keys) == 1


@pytest.mark.parametrize("name", MEMORIES)
def test_memories_read_alike_however_they_were_saved(tmp_path, name):
    text, expected = MEMORIES[name]
    for reading in savings_of(tmp_path / name, text):
        notes = list(formats.read_items(reading))
        days = [None if note.date is reading.modified else f"{note.date:%F}" for note in notes]
        assert dict(zip((note.text for note in notes), days, strict=True)) == expected
        assert all(("hippocampus" in note.tags) == (name == "index.json") for note in notes)


def test_each_is_stored_once(agent, take_in, tmp_path):
    files = {name: text for name, (text, _) in (CHATS | MEMORIES).items()}
    first = take_in(write(tmp_path / "one", files))
    # Two pairs of chats, and some notes, are the same in two shapes.
    assert (first["conversations"], first["notes"]) == (len(CHATS) - 2, 15)
    assert take_in(write(tmp_path / "copy", files)).keys() == {"known", "left_out"}
    assert "Is divorcing Ben" not in current(agent)


@pytest.mark.parametrize("name", ZIPS)
def test_a_zip_is_read_as_it_came(agent, take_in, tmp_path, name):
    files, said = ZIPS[name]
    (tmp_path / name).write_bytes(zipped(files))
    assert take_in(tmp_path / name)["conversations"] == 1
    assert stored_chat(agent) == said
    if name != "privacy-portal.zip":
        assert "conversations" not in take_in(write(tmp_path / "unpacked", files))
        assert stored_chat(agent) == said


def test_an_unpacked_slack_export(agent, take_in, tmp_path):
    take_in(write(tmp_path / "slack", SLACK))
    assert stored_chat(agent) == SLACK_SAID


def test_the_memories_in_a_claude_export_come_with_its_chats(agent, take_in, tmp_path):
    files = {"conversations.json": CHATS["messages-key.json"][0], "users.json": "[]"}
    files["memories.json"] = MEMORIES["memories.json"][0]
    (tmp_path / "e.zip").write_bytes(zipped(files))
    assert take_in(tmp_path / "e.zip") == {"conversations": 1, "notes": 3}


@pytest.mark.parametrize(("member", "unpacks"), [("a.json", False), ("notes/a.md", True)])
def test_unpacking_is_advised_only_where_it_helps(take_in, tmp_path, member, unpacks):
    (tmp_path / "e.zip").write_bytes(zipped({member: "{}"}))
    with pytest.raises(InvalidInputError, match="unknown format") as refusal:
        take_in(tmp_path / "e.zip")
    assert ("unpack it" in str(refusal.value)) == unpacks


@pytest.mark.parametrize(
    "stamp",
    [
        "3/14/2026, 1:15 p.m. -",
        "3/14/26, 1:15\u202fPM -",
        "14/3/26 1:15 p.\xa0m. -",
        "14.03.26, 13:15 -",
        "14-03-2026 13:15 -",
        "2026-03-14, 1:15 p.m. -",
        "14/03/26 13.15 -",
        "[14.3.2026 klo 13.15.00]",
        "[2026/3/14 下午1:15:00]",
    ],
)
def test_whatsapp_dates_in_other_languages(tmp_path, stamp):
    path = write(tmp_path, {"chat.txt": f"{stamp} Ann: Fixed\n"}) / "chat.txt"
    [message] = formats.read_items(Reading(path))
    assert message.date.isoformat() == "2026-03-14T13:15:00"


def test_a_log_is_no_chat(tmp_path):
    log = "2026-03-14 09:00:00 - db - INFO - connected: yes\n" * 3
    assert formats.reader_for(write(tmp_path, {"app.txt": log}) / "app.txt") is None


def test_an_order_of_day_and_month_that_is_in_doubt_is_asked_for(tmp_path):
    path = write(tmp_path, {"c.txt": "01/02/2026, 09:00 - Ann: Hi\n"}) / "c.txt"
    assert "--day-first" in run_cli("import", "--no-embed", path, check=False).stderr
    run_cli("import", "--no-embed", "--day-first", path)
    [chat] = json.loads(run_cli("call", "get_conversations").stdout)["items"]
    assert chat["date"] == "2026-02-01T09:00:00Z"


def test_the_day_that_cursor_saved_a_file_settles_the_order(tmp_path):
    text = CHATS["cursor.md"][0].replace("2/25/2026", "03/02/2026")
    path = write(tmp_path, {"c.md": text}) / "c.md"
    os.utime(path, (datetime(2026, 2, 3, 9, tzinfo=UTC).timestamp(),) * 2)
    assert in_brief(next(formats.read_items(Reading(path))))[0] == "02-03T08:12"


def test_a_message_of_a_long_chat_is_found_by_its_own_date(agent, take_in, tmp_path):
    chat = (
        "[15/01/2025, 09:00:00] Ann: Happy new year\n[15/01/2025, 09:01:00] Ben: And to you\n"
        "[20/11/2025, 18:00:00] Ann: The boiler was replaced today\n"
        "[20/11/2025, 18:02:00] Ben: At last\n"
    )
    take_in(write(tmp_path / "in", {"chat.txt": chat}))
    [found] = agent.search_memories(query="boiler", since="2025-11-01")["items"]
    assert found["date"] == "2025-11-20T18:00:00Z"
    assert "The boiler was replaced" in found["text"]


def test_broken_json_names_its_line(take_in, tmp_path):
    path = write(tmp_path, {"index.json": '{\n"memories": [\n{"content" "x"}]}'}) / "index.json"
    with pytest.raises(InvalidInputError, match="line 3"):
        take_in(path)


@pytest.mark.parametrize("junk", [None, 7, "x", [[]], {"a": {}}])
def test_no_value_of_a_wrong_type_crashes_a_reader(tmp_path, junk):
    texts = {name: text for name, (text, _) in (CHATS | MEMORIES).items()} | SLACK
    read = 0
    for name in texts.keys() - {"index.json", "memory.json"}:
        documents = [json.loads(texts[name])] if name.endswith(".json") else []
        for changed in (c for one in documents for c in with_each_value_replaced(one, junk)):
            try:
                path = write(tmp_path, {name: dumps(changed)}) / name
                read += len(list(formats.read_items(Reading(path))))
            except LimbicaError:
                continue
    assert read


def test_notes_and_sessions_beside_a_memory_file_are_read(agent, take_in, tmp_path):
    folder = write(tmp_path / "in", {"memory/MEMORY.md": "- Flour", "MEMORY.md": "- Salt"})
    write(folder, {"ideas.md": "- Yeast", "node_modules/x/README.md": "- Noise"})
    WRITERS["codex"](folder)
    assert take_in(folder) == {"conversations": 1, "notes": 3}


@pytest.mark.parametrize("mark", ["AGENTS.md", "SOUL.md", "ignored.png"])
def test_dream_logs_are_left_out_and_notes_are_never_chats(agent, take_in, tmp_path, mark):
    dreamt = (
        "<!-- openclaw:dreaming:rem:start -->\n- Theme: hive\n<!-- openclaw:dreaming:rem:end -->"
    )
    files = {
        mark: "Be brief.",
        "MEMORY.md": "- Bees [score=0.8 recalls=0 source=memory/a.md:1-1]",
        "memory/a/b/talk.md": f"User: hi\nAssistant: hello\n\n## REM Sleep\n{dreamt}",
        "memory/dreaming/rem/2026-02-02.md": "# REM Sleep\n- Theme: hive",
    }
    folder = write(tmp_path / "in" / "workspace", files).parent
    assert take_in(folder) == {"notes": 2, "left_out": {"OpenClaw's dream logs": 1}}
    assert current(agent) == {"Bees", "User: hi\nAssistant: hello"}
    importable_in(folder, left_out := Counter())
    assert left_out.total() == 2


def test_a_note_is_found_by_all_its_headings(agent, take_in, tmp_path):
    text = "# People\n## Ann\n### Allergies\n- Sesame\n## Ben\n### Allergies\n- Penicillin\n"
    take_in(write(tmp_path / "in", {"people.md": text}))
    best = agent.search_memories(query="What is Ben allergic to?")["items"][0]
    assert best["text"] == "People › Ben › Allergies: Penicillin"


def test_a_reworded_line_supersedes_its_note_and_a_deleted_one_stays(agent, take_in, tmp_path):
    def edit(*lines):
        text = "# The house in Tavira\n" + "".join(f"- {line}\n" for line in lines)
        result = take_in(write(tmp_path / "in", {"MEMORY.md": text}))
        return result.get("superseded"), {note.partition(": ")[2] for note in current(agent)}

    larch, rowan = (f"The wifi network is called {name}" for name in ("Larch", "Rowan"))
    edit(larch, "Bins go out on Monday")
    both = {"Bins go out on Monday", "The gate sticks"}
    assert edit("The gate sticks", rowan) == (1, {rowan, *both})
    assert "Larch" not in agent.get_startup()["text"]
    assert edit(larch) == (1, {larch, *both})


@pytest.mark.parametrize(
    ("before", "after", "is_reworded"),
    [
        ("- Standup is at 9:30", "- Standup moved to 10:15 on Tuesdays", True),
        ("- Ann's dentist is Dr Silva", "- Ann's dentist is now Dr Costa", True),
        ("- Larch is the wifi name", "- Rowan is the wifi name", True),
        ("Staging: 8080", "Staging: 9443", True),
        ("# Tea\n- Ann likes green", "# Drinks\n- Ann likes green", True),
        ("- Ann's phone is 555 1234", "- Ben's phone is 555 9876", False),
        ("- The wifi network is called Larch", "- The printer is called Birch", False),
        ("- Ann is allergic to sesame", "- Ann plays the cello", False),
        ("# Ann\n- Black coffee", "# Ben\n- White coffee", False),
    ],
)
def test_which_edits_are_rewordings(take_in, tmp_path, before, after, is_reworded):
    take_in(write(tmp_path / "in", {"MEMORY.md": before}))
    assert ("superseded" in take_in(write(tmp_path / "in", {"MEMORY.md": after}))) == is_reworded


def test_notes_that_format_6_imported_are_not_doubled(agent, take_in, tmp_path):
    old = ["Allergies: Sesame", "Drinks: Coffee", "Oven (the old one: Hot", "Pets: Cat"]
    notes = [
        {"origin": digest("note", None, *text.split()), "text": text, "date": "2026-01-01"}
        for text in old
    ]
    agent.call("import_memories", {"notes": [note | {"tags": ["note"]} for note in notes]})
    ids = {one["event"]: one["id"] for one in agent.get_moments()["items"]}
    agent.update_moment(id=ids[old[0]], event="Ann cannot eat sesame")
    agent.release_moment(id=ids[old[3]])
    text = (
        "# Ann\n## Allergies\n- Sesame\n## Drinks\n- Coffee\n## Pets\n- Cat\n"
        "# Ben\n## Drinks\n- Coffee\n# Oven (the old one)\n- Hot\n"
    )
    assert take_in(write(tmp_path / "a", {"n.md": text})) == {"notes": 1, "known": 3, "released": 1}
    assert take_in(write(tmp_path / "b", {"n.md": text})) == {"known": 4, "released": 1}
    assert current(agent) == {
        "Ann cannot eat sesame",
        "Ann › Drinks: Coffee",
        "Ben › Drinks: Coffee",
        "Oven (the old one): Hot",
    }


def test_an_import_says_what_it_left_out_and_why(tmp_path):
    files = {"m.json": MEMORIES["openmemory.json"][0], "odd.json": '{"a": 1}', "empty.md": "\n"}
    folder = write(tmp_path / "in", files)
    done = run_cli("import", "--no-embed", folder)
    assert done.stdout.splitlines() == [
        "Stored 1 note.",
        "Left out:",
        "  files of an unknown format: 1",
        "  deleted in the memory that they come from: 1",
        "  files or sessions in which no person says anything: 1",
    ]
    assert "odd.json" in done.stderr
    again = run_cli("import", "--no-embed", folder).stdout
    assert "have not changed since their last import: 2" in again
