import json

import pytest

from limbica.domain.sessions.tool_output import error_lines
from tests.ingest import samples
from tests.ingest.readers.reading import read, read_as_it_grows
from tests.ingest.samples import TALK, write_rows

TRACEBACK = "Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 'sku'"
PATCH = "*** Begin Patch\n*** Update File: src/throttle.ts\n+CONTENTS\n*** End Patch"


def claude_code():
    def row(role, number, block):
        return {"type": role, "uuid": f"abcdef1{number}", "message": {"content": [block]}}

    calls = [
        ("Bash", {"command": "# Test it\npytest -x\necho CONTENTS"}),
        ("Bash", {"command": "ls"}),
        ("Write", {"file_path": "src/throttle.ts", "content": "CONTENTS"}),
    ]
    results = [(f"Exit code 1\n{TRACEBACK}", True), ("OUTPUT", False), ("OUTPUT", False)]
    first, last = samples.claude_code_rows(TALK[:2])
    rows = [
        row("assistant", n, {"type": "tool_use", "id": n, "name": name, "input": given})
        for n, (name, given) in enumerate(calls)
    ] + [
        row(
            "user",
            n + 3,
            {"type": "tool_result", "tool_use_id": n, "content": text, "is_error": bad},
        )
        for n, (text, bad) in enumerate(results)
    ]
    return [first, *rows, last]


def codex():
    def call(call_id, name, **arguments):
        fields = {"call_id": call_id, "name": name, "arguments": json.dumps(arguments)}
        return {"type": "function_call", **fields}

    def result(call_id, output):
        return {"type": "function_call_output", "call_id": call_id, "output": output}

    payloads = [
        call("a", "exec_command", cmd="pytest -x"),
        call("b", "shell", command=["bash", "-lc", "ls"]),
        result("a", "Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\n"),
        call("p", "write_stdin", session_id=7),
        result("p", f"Wall time: 1 seconds\nProcess exited with code 1\nOutput:\n{TRACEBACK}"),
        result("b", json.dumps({"output": "OUTPUT\nExit code: 1", "metadata": {"exit_code": 0}})),
        {"type": "custom_tool_call", "call_id": "c", "name": "apply_patch", "input": PATCH},
    ]
    rows = samples.codex_rows(TALK[:2])
    return [*rows[:3], *({"type": "response_item", "payload": p} for p in payloads), *rows[3:]]


def openclaw():
    calls = [("exec", {"command": "pytest -x"}), ("bash", {"command": "ls"})]
    calls.append(("edit", {"path": "src/throttle.ts", "newText": "CONTENTS"}))
    blocks = [
        {"type": "toolCall", "id": n, "name": name, "arguments": given}
        for n, (name, given) in enumerate(calls)
    ]
    bodies = [
        {"role": "assistant", "content": blocks},
        {"role": "toolResult", "toolCallId": 0, "content": TRACEBACK, "details": {"exitCode": 1}},
        {"role": "toolResult", "toolCallId": 1, "content": "OUTPUT", "details": {"exitCode": 0}},
        {"role": "toolResult", "toolCallId": 2, "content": "OUTPUT"},
    ]
    *rows, last = samples.openclaw_rows(TALK[:2])
    return [*rows, *({"type": "message", "message": body} for body in bodies), last]


def actions(path):
    return [tuple(a) for message in read(path, include_actions=True)[0] for a in message.actions]


@pytest.mark.parametrize("rows", [claude_code, codex, openclaw])
def test_calls_become_actions_and_a_failure_follows_its_own_command(tmp_path, rows):
    path = write_rows(tmp_path / "s.jsonl", rows())
    assert actions(path) == [
        ("ran", "pytest -x"),
        ("failed", "KeyError: 'sku'"),
        ("ran", "ls"),
        ("wrote", "src/throttle.ts"),
    ]
    keys = [message.key for message in read(path, include_actions=True)[0]]
    assert [keys[0], keys[-1]] == [message.key for message in read(path)[0]]
    assert sorted(read_as_it_grows(path, include_actions=True)) == sorted(keys)


def test_a_failed_edit_wrote_nothing_and_quotes_no_file(tmp_path):
    rows = claude_code()
    error = "<tool_use_error>String to replace not found.\nString: CONTENTS</tool_use_error>"
    rows[6]["message"]["content"][0].update(content=error, is_error=True)
    assert actions(write_rows(tmp_path / "s.jsonl", rows))[3:] == [
        ("ran", "Write src/throttle.ts"),
        ("failed", "String to replace not found."),
    ]


def test_a_refused_command_did_not_run_and_the_reason_is_the_users(tmp_path):
    rows = claude_code()
    refusal = "The user doesn't want to proceed. To tell you how, the user said:\nUse tox"
    rows[4]["message"]["content"][0]["content"] = refusal
    path = write_rows(tmp_path / "s.jsonl", rows)
    assert [kind for kind, _ in actions(path)] == ["ran", "wrote"]
    assert read(path)[0][1][2:4] == ("user", "Use tox")


def test_a_secret_is_redacted_before_the_line_is_cut(tmp_path):
    rows = claude_code()
    rows[1]["message"]["content"][0]["input"]["command"] = f"{'x' * 280} ghp_{'A1' * 18}"
    assert actions(write_rows(tmp_path / "s.jsonl", rows))[0][1] == f"{'x' * 280} [redacted]"


@pytest.mark.parametrize(
    ("output", "lines"),
    [
        ("\n\n(Command exited with code 2)", "Exit code 2"),
        ("> app@1 check\n> tsc\n\na.ts(2,1): error TS2739: no", "a.ts(2,1): error TS2739: no"),
        (
            "Running\n" + "ok\n" * 99_999 + "\x1b[31mTypeError: x\n  at f (a.js:1)",
            "Running\nTypeError: x",
        ),
        ("one\ntwo\nthree\nfour", "one\ntwo\nthree"),
    ],
    ids=["silent", "banner", "long", "unknown"],
)
def test_the_lines_of_a_failure_include_the_one_that_names_it(output, lines):
    assert error_lines(output) == lines
