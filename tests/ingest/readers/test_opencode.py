import json
from contextlib import closing

import apsw

from tests.ingest.readers.reading import read, said

SCHEMA = """
    CREATE TABLE IF NOT EXISTS session (
        id PRIMARY KEY, parent_id, directory, permission, time_created);
    CREATE TABLE IF NOT EXISTS message (id PRIMARY KEY, session_id, time_created, data);
    CREATE TABLE IF NOT EXISTS part (id PRIMARY KEY, message_id, data);
"""
ASKED = (
    {"role": "user"},
    [{"type": "text", "text": "Run it"}, {"type": "text", "text": "Ours", "synthetic": True}],
)
FAILED = {"input": {"command": "make"}, "output": "make: No rule", "metadata": {"exit": 2}}
ANSWER = [{"type": "tool", "tool": "bash", "state": FAILED}, {"type": "text", "text": "No rule."}]
ANSWERED = ({"role": "assistant", "time": {"completed": 1}}, ANSWER)


def write(path, messages, session="s", parent=None, permission=None):
    with closing(apsw.Connection(str(path))) as db:
        db.execute(SCHEMA)
        db.execute(
            "REPLACE INTO session VALUES (?, ?, '/shop', ?, 1)", (session, parent, permission)
        )
        for number, (info, parts) in enumerate(messages):
            name, created = f"{session}{number}", 1_773_480_600_000 + number
            db.execute(
                "REPLACE INTO message VALUES (?, ?, ?, ?)",
                (name, session, created, json.dumps(info)),
            )
            for index, part in enumerate(parts):
                db.execute(
                    "REPLACE INTO part VALUES (?, ?, ?)", (f"{name}{index}", name, json.dumps(part))
                )
    return path


def test_an_answer_is_read_once_it_is_complete_and_then_never_again(tmp_path):
    path = write(tmp_path / "opencode.db", [ASKED, ({"role": "assistant"}, ANSWER[:1])])
    [asked], reading = read(path, include_actions=True)
    assert (asked.text, asked.session, asked.conversation.folder) == ("Run it", "s", "/shop")
    later, reading = read(write(path, [ASKED, ANSWERED]), reading.bookmark, include_actions=True)
    assert [m.text or m.actions[0].text for m in later] == ["make", "make: No rule", "No rule."]
    assert {message.conversation for message in later} == {asked.conversation}
    assert read(path, reading.bookmark)[0] == []


def test_a_fork_repeats_its_parents_keys_and_a_subagent_is_left_out(tmp_path):
    path = write(tmp_path / "opencode.db", [ASKED, ANSWERED])
    write(path, [ASKED, ANSWERED], "fork")
    write(path, [({"role": "user"}, [{"type": "text", "text": "A task"}])], "child", parent="s")
    assert len({(m.conversation, m.key) for m in read(path)[0]}) == 2


def test_the_quotes_that_a_headless_run_adds_are_not_the_users(tmp_path):
    quoted = [({"role": "user"}, [{"type": "text", "text": '"Say \\"hi\\""'}])]
    headless = write(tmp_path / "a.db", quoted, permission='[{"permission":"question"}]')
    assert said(headless) == [("user", 'Say "hi"')]
    assert said(write(tmp_path / "b.db", quoted)) == [("user", '"Say \\"hi\\""')]


def test_an_answer_to_the_agents_question_is_the_users_turn(tmp_path):
    state = {"input": {"questions": [{"question": "Which?"}]}, "metadata": {"answers": [["Both"]]}}
    asking = (ANSWERED[0], [{"type": "tool", "tool": "question", "state": state}])
    path = write(tmp_path / "opencode.db", [ASKED, asking])
    assert said(path)[1:] == [("assistant", "Which?"), ("user", "Both")]
