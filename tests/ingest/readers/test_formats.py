import json
import zipfile
from datetime import datetime, timedelta
from itertools import chain

import apsw
import pytest

from limbica.domain.errors import InvalidInputError, TooLargeError
from limbica.ingest.readers import archives, exports, json_lines
from limbica.ingest.readers.formats import reader_for
from tests.ingest import samples
from tests.ingest.readers import test_actions
from tests.ingest.readers.reading import read, said
from tests.ingest.samples import START, TALK, TEXT_FORMATS, WRITERS

SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "blank-lines": lambda text: f"\n\n{text}\n \n".encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
}


def plain(tmp_path, text, name="chat.md"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_is_detected_and_gives_the_same_messages(tmp_path, name):
    messages, reading = read(WRITERS[name](tmp_path))
    assert [(message.role, message.text) for message in messages] == TALK
    assert [message.date for message in messages] == [
        START + timedelta(minutes=n) for n in range(3)
    ]
    assert reading.skipped == 0


@pytest.mark.parametrize("saving", SAVED_AS)
@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, name, saving):
    path = WRITERS[name](tmp_path)
    clean, _ = read(path)
    path.write_bytes(SAVED_AS[saving](path.read_text(encoding="utf-8")))
    messages, reading = read(path)
    assert (messages, reading.skipped) == (clean, 0)


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-03-14T10:30:00+01:00",
        "2026-03-14 09:30:00 UTC",
        "Sat, 14 Mar 2026 09:30:00 GMT",
        "March 14, 2026 4:30 AM EST",
        "14.03.2026 11:30 GMT+2",
        "3/14/2026 09:30Z",
        1773480600,
        1773480600000,
        "1773480600",
    ],
)
def test_dates_in_other_spellings(tmp_path, spelling):
    row = samples.claude_code_rows()[0] | {"timestamp": spelling}
    assert read(samples.write_rows(tmp_path / "s.jsonl", [row]))[0][0].date == START


def test_a_later_date_settles_day_and_month_and_none_is_guessed(tmp_path):
    first = "01/02/2026, 10:00 - Ana: hello\n"
    with pytest.raises(InvalidInputError, match="01/02/2026 could start with the day"):
        read(plain(tmp_path, first, "chat.txt"))
    messages, _ = read(plain(tmp_path, first + "13/02/2026, 10:00 - Bo: hi\n", "chat.txt"))
    assert messages[0].date == datetime.fromisoformat("2026-02-01T10:00")


def test_bad_lines_are_counted_and_a_half_written_one_waits(tmp_path, monkeypatch):
    monkeypatch.setattr(json_lines, "_LONGEST_LINE", 1000)
    first, second, third = (json.dumps(row) for row in samples.claude_code_rows())
    path = tmp_path / "s.jsonl"
    path.write_text(f"{{oops\n{first}\n[1]\n{'x' * 5000}\n{second}\n{third[:40]}")
    messages, reading = read(path)
    assert (len(messages), reading.skipped) == (2, 3)
    with path.open("a") as file:
        file.write(third[40:] + "\n")
    later, reading = read(path, reading.bookmark)
    assert ([message.text for message in later], reading.skipped) == ([TALK[2][1]], 0)
    assert later[0].conversation == messages[0].conversation


@pytest.mark.parametrize("name", ["claude-code", "codex", "openclaw", "sqlite"])
def test_a_bookmark_leads_to_what_is_new_alone(tmp_path, name):
    _, reading = read(WRITERS[name](tmp_path, TALK[:2]))
    path = WRITERS[name](tmp_path, TALK)
    assert read(path, reading.bookmark)[0] == read(path)[0][2:]
    assert read(path, reading.bookmark, whole=True)[0] == read(path)[0]


def test_a_rewritten_file_is_read_from_its_start(tmp_path):
    _, reading = read(WRITERS["codex"](tmp_path))
    other = [("user", "Something else."), *TALK]
    assert len(read(WRITERS["codex"](tmp_path, other), reading.bookmark)[0]) == 4


def test_claude_code_yields_only_what_was_said(tmp_path):
    row = samples.claude_code_rows()[0]

    def saying(content):
        return row | {"message": {"role": "user", "content": content}}

    rows = [
        {"type": "queue-operation", "role": "user", "content": "again"},
        row | {"isMeta": True},
        row | {"isSidechain": True},
        row | {"isCompactSummary": True},
        row | {"message": None},
        saying([{"type": "tool_result", "content": "Thanks!"}, {"type": "thinking"}, 7]),
        saying("<command-name>/clear</command-name>\n<command-args></command-args>"),
        saying("[Request interrupted by user]"),
        saying("<system-reminder>Be\nhappy</system-reminder>What is <system-reminder> for?"),
    ]
    path = samples.write_rows(tmp_path / "s.jsonl", rows)
    assert said(path) == [("user", "What is <system-reminder> for?")]


def test_codex_context_is_not_the_user(tmp_path):
    talk = [
        ("user", "<environment_context>\n<cwd>/a</cwd>\n</environment_context>"),
        ("user", "# AGENTS.md instructions for /a\n\nBe kind."),
        ("developer", "Rules."),
        ("user", "Marked as context."),
        ("user", "Real."),
    ]
    rows = samples.codex_rows(talk)
    for row, kind in ((rows[7], "environment"), (rows[9], "user.text")):
        row["payload"]["internal_chat_message_metadata_passthrough"] = {
            "content_item_kinds": [kind]
        }
    assert said(samples.write_rows(tmp_path / "r.jsonl", rows)) == [("user", "Real.")]


@pytest.mark.parametrize(
    "wrapped",
    [
        "[Fri 2026-12-25 04:00 UTC] Hello",
        "[Telegram Ana +5m 2026-12-25 04:00 UTC] Hello\n[message_id: 42]",
        'Conversation info (untrusted metadata):\n```json\n{"a": 1}\n```\n\nHello',
        "Replied message (untrusted, for context):\nI hate this\nand that\n\nHello",
        "Sender ⟦openclaw:ctx⟧\n```json\n{}\n```\n\n[Fri 2026-12-25 04:00 UTC] Hello",
        "System: [2026-12-25 04:00] Exec finished\n\nHello",
    ],
)
def test_openclaw_wrappers_are_stripped(tmp_path, wrapped):
    assert said(WRITERS["openclaw"](tmp_path, [("user", wrapped)])) == [("user", "Hello")]


def test_openclaw_turns_that_nobody_spoke_take_their_replies_with_them(tmp_path):
    prompts = [
        "Read HEARTBEAT.md if it exists.",
        "System: cron ran",
        "Pre-compaction memory flush.",
    ]
    talk = [turn for text in [*prompts, "tick"] for turn in (("user", text), ("assistant", "Ok!"))]
    rows = samples.openclaw_rows([*talk, *TALK, ("assistant", "NO_REPLY"), ("toolResult", "42")])
    rows[7]["message"]["provenance"] = {"kind": "internal_system"}
    rows.append(rows[9] | {"type": "compaction"})
    assert said(samples.write_rows(tmp_path / "s.jsonl", rows)) == TALK


def test_groups_and_strangers_are_read_only_on_request(tmp_path):
    stranger = samples.openclaw_rows([("user", "Psst"), ("assistant", "Yes?")], session="t")
    stranger[1]["message"]["__openclaw"] = {"senderIsOwner": False}
    sessions = {"agent:main:x:group:1": samples.openclaw_rows(), "agent:main:x:direct:2": stranger}
    store = samples.write_openclaw_store(tmp_path / "a.sqlite", sessions)
    assert said(store) == []
    assert len(said(store, include_groups=True)) == 5
    older = WRITERS["openclaw"](tmp_path)
    (tmp_path / "sessions.json").write_text('{"agent:main:x:group:1": {"sessionId": "s"}}')
    assert (said(older), said(older, include_groups=True)) == ([], TALK)


def test_openclaw_store_is_left_untouched_and_its_faults_are_named(tmp_path):
    path = WRITERS["sqlite"](tmp_path)
    db = apsw.Connection(str(path))
    db.execute("UPDATE transcript_events SET event_zstd = x'00ff' WHERE seq = 1")
    before = path.read_bytes()
    messages, reading = read(path)
    assert (len(messages), reading.skipped, path.read_bytes()) == (2, 1, before)
    db.execute("ALTER TABLE transcript_events RENAME event_json TO payload")
    with pytest.raises(InvalidInputError, match=r"lacks transcript_events\.event_json"):
        read(path)


def test_chatgpt_follows_the_shown_branch_and_survives_gaps(tmp_path):
    chat = samples.chatgpt_chat([("user", "Hidden"), ("tool", "42"), *TALK])
    hidden, _, first, second, _ = (node["message"] for node in list(chat["mapping"].values())[1:])
    hidden["metadata"] = {"is_visually_hidden_from_conversation": True}
    first["content"]["parts"].insert(0, {"content_type": "image_asset_pointer"})
    second["create_time"] = None
    chat["mapping"]["edited-away"] = {"parent": "root", "message": first}
    chat["mapping"]["root"]["parent"] = chat["current_node"]
    messages, reading = read(samples.write_export(tmp_path / "c.json", [chat, None]))
    assert [(message.role, message.text) for message in messages] == TALK
    assert (messages[1].date, reading.skipped) == (messages[0].date, 1)


def test_shards_larger_than_a_chunk_and_half_an_emoji(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "_CHUNK", 64)
    with zipfile.ZipFile(tmp_path / "e.zip", "w") as archive:
        for name in "ba":
            chats = [samples.chatgpt_chat([("user", f"{name}{n} \ude00")]) for n in range(2)]
            archive.writestr(f"export/conversations-00{ord(name)}.json", json.dumps(chats))
    assert [text for _, text in said(tmp_path / "e.zip")] == ["a0 �", "a1 �", "b0 �", "b1 �"]


@pytest.mark.parametrize("filler", [" ", '"x'])
def test_a_decompression_bomb_is_refused(tmp_path, monkeypatch, filler):
    monkeypatch.setattr(exports, "LONGEST_CONVERSATION", 2**21)
    with zipfile.ZipFile(tmp_path / "e.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("conversations.json", "[" + filler + filler[-1] * 2**23)
    with pytest.raises(TooLargeError, match="more than 2 MB"):
        read(tmp_path / "e.zip")
    monkeypatch.setattr(archives, "LARGEST_UNPACKED", 2**20)
    with pytest.raises(TooLargeError, match="unpacks to more than"):
        read(tmp_path / "e.zip")


@pytest.mark.parametrize(("name", "cause"), [("zip", "damaged zip"), ("chatgpt", "cut short")])
def test_a_cut_off_export_says_so(tmp_path, name, cause):
    path = WRITERS[name](tmp_path)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InvalidInputError, match=cause):
        read(path)


@pytest.mark.parametrize(
    "text",
    [
        "User: Hi\nAssistant: Reason: none\nNote: this\n",
        "# A chat\n\n**Human:** Hi\n\n**Claude**: Reason: none\nNote: this\n",
        "## 🧑 User\n\nHi\n\n---\n\n## Assistant\n\nReason: none\nNote: this\n",
        "System: be kind\n- you (09:30): Hi\n- AI (09:31): Reason: none\nNote: this\n",
        "You said:\nHi\nChatGPT said:\nReason: none\nNote: this\n",
    ],
)
def test_plain_layouts(tmp_path, text):
    assert said(plain(tmp_path, text)) == [
        ("user", "Hi"),
        ("assistant", "Reason: none\nNote: this"),
    ]


def test_plain_names_dates_and_code(tmp_path):
    text = "Date: 14 March 2026\n\n[09:30] Ana Lu: See:\n```\nBo: no\n```\n[09:45] Bo: Fine\n"
    messages, _ = read(plain(tmp_path, text))
    assert [(m.speaker, m.text, m.date.isoformat()) for m in messages] == [
        ("Ana Lu", "See:\n```\nBo: no\n```", "2026-03-14T09:30:00"),
        ("Bo", "Fine", "2026-03-14T09:45:00"),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", b'{"level": "info"}\n'),
        ("a.json", b'[{"x": 1}]'),
        ("a.csv", b"a,b\n1,2\n"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))),
        ("a.txt", b"Some prose.\nNote: more prose.\n"),
        ("a.md", b"# Ana\n\n- **Timezone:** CET\n- **Likes:** tea\n"),
    ],
)
def test_other_files_are_of_no_known_format(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert reader_for(tmp_path / name) is None


def with_each_value_replaced(value, junk):
    yield junk
    for key in (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        for changed in with_each_value_replaced(value[key], junk):
            copy = value.copy()
            copy[key] = changed
            yield copy


@pytest.mark.parametrize("junk", [None, -1e300, "", [[]], {"type": {}}], ids=repr)
def test_no_value_of_a_wrong_type_crashes_a_reader(tmp_path, junk):
    talk = TALK[:1]
    chats = [samples.chatgpt_chat(talk), samples.claude_ai_chat(talk)]
    rows = [test_actions.claude_code(), test_actions.codex(), test_actions.openclaw()]
    paths = chain(
        (
            samples.write_export(tmp_path / "c.json", [*chats, damaged])
            for chat in chats
            for damaged in with_each_value_replaced(chat, junk)
        ),
        (
            samples.write_rows(tmp_path / "s.jsonl", [*good, damaged])
            for good in rows
            for row in good
            for damaged in with_each_value_replaced(row, junk)
        ),
    )
    for path in paths:
        assert said(path, include_actions=True)[:1] == talk
