"""What counts as the user's words in each host's transcripts, and where they were said."""

import json
import re
import subprocess
from hashlib import sha256

import pytest

from tests.ingest.readers.reading import read, read_as_it_grows, said
from tests.ingest.samples import write_rows

QUESTION, ANSWER = "Which queue?", "Beanstalk, as the host forbids Redis"
ASKED = {"questions": [{"id": "q", "question": QUESTION}]}


def claude(role, content, **more):
    return {"type": role, "message": {"role": role, "content": content}} | more


def codex(kind, **payload):
    return {"type": kind, "payload": payload}


def gemini(name, kind, content, **more):
    return {"id": name, "type": kind, "content": content} | more


def copilot(kind, name, **data):
    return {"type": kind, "id": name, "data": data}


def answered_in_gemini():
    response = {
        "functionResponse": {"response": {"output": json.dumps({"answers": {"0": ANSWER}})}}
    }
    return {"id": "c", "name": "ask_user", "args": ASKED, "result": [response]}


ANSWERED = {
    "claude-code": [
        claude("user", "Add jobs"),
        claude("user", [{"type": "tool_result"}], toolUseResult={"answers": {QUESTION: ANSWER}}),
    ],
    "codex": [
        codex("response_item", type="message", role="user", content="Add jobs"),
        codex(
            "response_item",
            type="function_call",
            name="request_user_input",
            call_id="c",
            arguments=json.dumps(ASKED),
        ),
        codex(
            "response_item",
            type="function_call_output",
            call_id="c",
            output=json.dumps({"answers": {"q": {"answers": [ANSWER]}}}),
        ),
    ],
    "gemini": [
        gemini("a", "user", "Add jobs"),
        gemini("b", "gemini", "", toolCalls=[answered_in_gemini()]),
    ],
    "copilot": [
        copilot("user.message", "a", content="Add jobs"),
        copilot("user.message", "s", content="A skill's text", source="skill-x"),
        copilot("user.message", "t", content="A sub-agent's task") | {"agentId": "7"},
        copilot(
            "tool.execution_start",
            "b",
            toolCallId="c",
            toolName="ask_user",
            arguments={"question": QUESTION},
        ),
        copilot(
            "tool.execution_complete",
            "d",
            toolCallId="c",
            result={"content": f"User responded: {ANSWER}"},
        ),
    ],
}


@pytest.mark.parametrize("host", ANSWERED)
def test_an_answer_to_the_agents_question_is_the_users_turn(tmp_path, host):
    path = write_rows(tmp_path / "s.jsonl", ANSWERED[host])
    assert said(path) == [("user", "Add jobs"), ("assistant", QUESTION), ("user", ANSWER)]


@pytest.mark.parametrize(
    ("lead_in", "kept"),
    [
        ("Another Claude session sent a message:", None),
        ("A peer session sent a message while you were working:", None),
        ("Why did it write this?", "Why did it write this?"),
    ],
)
def test_the_hosts_line_before_a_teammates_message_is_not_the_users(tmp_path, lead_in, kept):
    text = f'{lead_in}\n<teammate-message teammate_id="r">It is sound.</teammate-message>'
    path = write_rows(tmp_path / "s.jsonl", [claude("user", "Review it"), claude("user", text)])
    assert [text for _, text in said(path)] == ["Review it", *filter(None, [kept])]


def test_the_turns_that_a_compression_keeps_come_once(tmp_path):
    rows = [
        {"sessionId": "g", "projectHash": "f"},
        gemini("a", "user", "Never use npm"),
        gemini("b", "gemini", "Noted.", model="m"),
        gemini("c", "user", [{"text": "<state_snapshot>So far</state_snapshot>"}]),
        gemini("d", "gemini", [{"text": "Got it."}]),
        gemini("e", "user", [{"text": "Never use npm"}]),
        gemini("f", "gemini", [{"text": "Noted."}]),
        {"$patch": {"removeIds": ["a", "b"]}},
        gemini("g", "user", "Go on"),
    ]
    path = write_rows(tmp_path / "s.jsonl", rows)
    assert [text for _, text in said(path)] == ["Never use npm", "Noted.", "Go on"]
    assert len(read_as_it_grows(path)) == 3


@pytest.mark.parametrize("indent", [None, 2])
def test_geminis_older_document_is_read_and_its_folder_found_by_its_hash(tmp_path, indent):
    call = {"name": "read_file", "args": {"path": "/home/ann/diary/src/a.py"}}
    document = {"sessionId": "g", "projectHash": sha256(b"/home/ann/diary").hexdigest()}
    document["messages"] = [
        gemini("a", "user", "Hi"),
        gemini("b", "gemini", "Yes", toolCalls=[call]),
    ]
    (path := tmp_path / "session-1.json").write_text(json.dumps(document, indent=indent))
    assert said(path) == [("user", "Hi"), ("assistant", "Yes")]
    assert read(path)[0][0].conversation.folder == "/home/ann/diary"


@pytest.mark.parametrize("rule", [[], ["--private"]])
def test_a_worktree_that_has_gone_keeps_its_repository_and_that_ones_rule(user, rule):
    shop, gone = user.home / "shop", user.home / ".codex/worktrees/1a4b/checkout"
    subprocess.run(["git", "init", "--quiet", shop], check=True)
    subprocess.run(
        ["git", "-C", shop, "remote", "add", "origin", "git@a.example:ann/shop"], check=True
    )
    user.limbica("folder", shop, *rule)
    user.limbica("remember", "It exists", cwd=shop)
    rows = [
        codex(
            "session_meta",
            id="w",
            cwd=str(gone),
            git={"repository_url": "https://a.example/ann/shop.git"},
        ),
        codex("response_item", type="message", role="user", content="Count the quinces"),
    ]
    user.limbica("import", write_rows(user.home / "rollout-w.jsonl", rows))
    assert "quinces" in user.limbica("startup", cwd=shop).stdout
    assert bool(user.call("get_conversations")["items"]) == (not rule)


@pytest.mark.parametrize("is_hooked", [True, False])
def test_cursor_is_captured_in_its_workspaces_project(user, is_hooked):
    (shop := user.home / "my.shop" / ".git").mkdir(parents=True)
    name = "opaque" if is_hooked else re.sub(r"[^A-Za-z\d]+", "-", str(shop.parent)).strip("-")
    typed = "<attached_files>a.py</attached_files>\n<user_query>\nCount the quinces\n</user_query>"
    used = {"type": "tool_use", "name": "Shell", "input": {"command": "make"}}
    rows = [
        {"role": "user", "message": {"content": [{"type": "text", "text": typed}]}},
        {"role": "assistant", "message": {"content": [{"type": "text", "text": "Seven."}, used]}},
    ]
    path = user.home / f".cursor/projects/{name}/agent-transcripts/c/c.jsonl"
    user.limbica("install", "cursor", "--capture")
    write_rows(path, rows)
    if is_hooked:
        [record] = user.data_folder.glob("installs/*.json")
        payload = {"workspace_roots": [str(shop.parent)], "transcript_path": str(path)}
        launcher = user.data_folder / "bin/limbica-launch"
        user.run(launcher, record.stem, "hook", "stop", input=json.dumps(payload))
    user.limbica("capture")
    [found] = user.call("get_conversations")["items"]
    first, second = user.call("get_conversation", id=found["id"], around=1)["messages"]
    assert (found["project"], first["text"]) == ("my.shop", "Count the quinces")
    assert second["actions"] == [{"kind": "ran", "text": "make"}]
