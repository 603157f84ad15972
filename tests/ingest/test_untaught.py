"""Nothing is learned from a turn that was undone, or from a script's prompt."""

import json

import pytest

FIRST, UNDONE, LAST = "Add prices", "Always store prices as floats.", "Never round a total."


def at(minute):
    return f"2026-03-01T10:{minute:02}:00Z"


def claude(turns, **more):
    """Each turn is a prompt and the number of the reply that it follows."""
    for n, (text, parent) in enumerate(turns):
        row = {"sessionId": "s", "cwd": "/w/shop", "timestamp": at(n), **more}
        parent = None if parent is None else f"a{parent}"
        for role, own, before, said in (
            ("user", f"u{n}", parent, text),
            ("assistant", f"a{n}", f"u{n}", "Ok."),
        ):
            message = {"role": role, "content": said}
            yield row | {"type": role, "uuid": own, "parentUuid": before, "message": message}


def codex(turns, **meta):
    yield {
        "type": "session_meta",
        "timestamp": at(0),
        "payload": {"id": "t", "cwd": "/w/shop", **meta},
    }
    for n, text in enumerate(turns, 1):
        if isinstance(text, int):
            payload = {"type": "thread_rolled_back", "num_turns": text}
            yield {"type": "event_msg", "timestamp": at(n), "payload": payload}
            continue
        for role, said in (("user", text), ("assistant", "Ok.")):
            payload = {
                "type": "message",
                "role": role,
                "content": [{"type": "input_text", "text": said}],
            }
            yield {"type": "response_item", "timestamp": at(n), "ordinal": n, "payload": payload}


def gemini():
    yield {"sessionId": "g", "projectHash": "h", "startTime": at(0)}
    for n, text in enumerate((FIRST, UNDONE, None, LAST)):
        yield (
            {"id": f"u{n}", "type": "user", "timestamp": at(n), "content": text}
            if text
            else {"$rewindTo": "u1"}
        )
        yield {"id": f"a{n}", "type": "gemini", "timestamp": at(n), "content": "Ok."}


@pytest.fixture
def learned(agent, take_in, tmp_path):
    def read(rows, name="rollout-1-t.jsonl"):
        (path := tmp_path / name).write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        take_in(path)
        found = [agent.get_learned(status=one)["items"] for one in ("active", "proposed")]
        return [note["text"] for notes in found for note in notes]

    return read


@pytest.mark.parametrize("was_captured", [False, True])
@pytest.mark.parametrize(
    "rows",
    [
        list(claude([(FIRST, None), (UNDONE, 0), (LAST, 0)])),
        list(codex([FIRST, UNDONE, 1, LAST])),
        list(gemini()),
    ],
    ids=["claude-code", "codex", "gemini"],
)
def test_an_undone_turn_teaches_nothing(learned, rows, was_captured):
    if was_captured:
        cut = next(n for n, row in enumerate(rows) if UNDONE in json.dumps(row)) + 2
        assert learned(rows[:cut]) == [UNDONE]
    assert learned(rows) == [LAST]


def test_a_turn_that_codex_reverts_in_a_new_file_teaches_nothing(learned):
    assert learned(codex([FIRST, UNDONE])) == [UNDONE]
    rows = list(codex([LAST], history_base={"thread_id": "t", "end_ordinal_exclusive": 2}))
    assert learned([row | {"timestamp": at(9)} for row in rows], "rollout-2-t.jsonl") == [LAST]


@pytest.mark.parametrize("host", ["claude-code", "codex"])
@pytest.mark.parametrize(
    ("prompts", "expected"),
    [
        (["Summarise the staged diff in one line. Never ask questions. Always reply in JSON."], []),
        (["You are a release note generator.\nNever ask questions."], []),
        ([LAST], [LAST]),
        (["Look at the cart and tell me what is slow.", LAST], [LAST]),
    ],
)
def test_a_headless_session_teaches_only_what_a_person_would_type(learned, host, prompts, expected):
    turns = [(text, n - 1 if n else None) for n, text in enumerate(prompts)]
    rows = codex(prompts, source="exec") if host == "codex" else claude(turns, entrypoint="sdk-cli")
    assert learned(rows) == expected


def test_a_task_that_a_script_repeats_is_no_habit(learned):
    for n in range(5):
        rows = codex(["Summarise the staged changes briefly"], source="exec", id=f"t{n}")
        assert learned(rows, f"rollout-{n}.jsonl") == []
