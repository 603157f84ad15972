import pytest

from tests.support.sessions import said
from tests.support.transcript_files import capture_files, stored_bytes, write_work

ERROR = "psycopg.errors.DeadlockDetected: deadlock detected"
PASTED = [
    ("user", f"the nightly job died\n{ERROR}\nDETAIL: Process 4121 waits for ShareLock"),
    ("assistant", "The workers upsert in different orders. I now sort each batch."),
    ("user", "still broken"),
    ("assistant", "The real cause was the trigger. I replaced it with an advisory lock."),
    ("user", "ok that works"),
]
BUILD = "Error: native binding for sharp was built against ABI {}"
FAILED = [
    ("user", "build the site"),
    ("ran", "make site", BUILD.format(108)),
    ("wrote", "site/config.js"),
    ("ran", "make site", BUILD.format(108)),
    ("ran", "npm rebuild sharp"),
    ("ran", "make site 2>&1 | tail -5"),
    ("assistant", "The site builds."),
]


@pytest.fixture
def live(agent, clock, tmp_path):
    def run(steps, name="s", **options):
        capture_files(agent, write_work(tmp_path / f"{name}.jsonl", steps, clock), **options)
        return agent.list_memories("trace")["items"]

    return run


def fix_for(agent, error, project="billing", **more):
    return agent.call("get_past_fix", error=error, project=project, **more)["text"]


def test_a_scratch_script_that_runs_into_a_known_error_is_told_the_fix(agent, live):
    live(PASTED)
    assert "What worked" in fix_for(agent, ERROR, command="python3 -c 'import billing'")
    assert not fix_for(agent, ERROR, command="grep -r Error .")


def test_a_pasted_error_becomes_one_trace_as_the_session_grows(agent, live):
    for length in range(2, len(PASTED) + 1):
        [trace] = live(PASTED[:length])
        told = fix_for(agent, ERROR)
        assert ("nobody confirmed" in told, "What worked" in told) == (
            length in (2, 4),
            length == 5,
        )
    assert "advisory lock" in trace["episode"]["fix"]
    assert "sort each batch" in trace["episode"]["tried"][0]
    assert (trace["project"], trace["source"]["message"], trace["intensity"]) == ("billing", 1, 6)


def test_a_fix_comes_back_with_its_error_once_and_only_in_its_project(agent, live):
    [trace] = live(PASTED)
    prompt = f"ugh, again:\n{ERROR}\nDETAIL: Process 77 waits for ShareLock"
    told = agent.get_reminders(prompt, session="b", project="billing")
    assert [(one["id"], one["reason"]) for one in told["items"]] == [(trace["id"], "fix")]
    assert agent.get_memory(trace["id"])["recalls"] == 1
    assert fix_for(agent, ERROR, session="b") == fix_for(agent, ERROR, session="s") == ""
    assert fix_for(agent, ERROR, project="shop") == fix_for(agent, "KeyError: 'sku'") == ""


def test_a_failed_command_that_took_a_change_is_an_episode(agent, live):
    [trace] = live(FAILED)
    assert trace["episode"]["fix"] == "Ran `npm rebuild sharp`."
    assert trace["episode"]["tried"] == ["Changed `site/config.js`."]
    assert "npm rebuild sharp" in fix_for(agent, BUILD.format(115), command="make site")


@pytest.mark.parametrize(
    "steps",
    [
        [("ran", "make site", BUILD), ("ran", "make site")],
        [("ran", "make site", BUILD), ("wrote", "a.js"), ("assistant", "I fixed it.")],
        [("ran", "grep x lib", "grep: lib: Is a directory"), ("wrote", "a"), ("ran", "grep x lib")],
        [("ran", "pytest a.py", BUILD), ("wrote", "a.py"), ("ran", "pytest b.py")],
    ],
)  # fmt: skip
def test_a_retry_an_everyday_failure_and_an_unseen_fix_are_no_episodes(live, steps):
    assert live([("user", "build the site"), *steps]) == []


def test_without_actions_no_command_is_kept(live, home):
    assert live(FAILED, actions=False) == []
    assert b"sharp" not in stored_bytes(home)


def test_an_episode_goes_with_its_messages_and_stays_gone(agent, live):
    [trace] = live(PASTED)
    assert trace["id"] in agent.release_messages(trace["source"]["id"], [4])["derived_released"]
    assert live([*PASTED, ("assistant", "Good.")]) == []


def test_a_moving_moment_is_a_trace(agent, live):
    [trace] = live([("user", "I got the job!"), ("assistant", "Congratulations!")])
    assert (trace["emotional_arc"], trace["project"]) == ("joy", "billing")
    assert trace["id"] in agent.release_memory(trace["source"]["id"])["derived_released"]


def test_a_fix_that_worked_again_becomes_wisdom(agent, live):
    live(FAILED, "first")
    assert agent.dream()["new_wisdom"] == []
    traces = live([("user", "publish the site"), *FAILED[1:]], "second")
    wisdom = agent.get_memory(*agent.dream()["new_wisdom"])
    assert "npm rebuild sharp" in wisdom["summary"]
    assert (set(wisdom["sources"]), wisdom["project"]) == ({t["id"] for t in traces}, "billing")
    assert agent.dream()["strengthened_wisdom"] == []


def test_a_fix_is_told_however_many_like_failures_other_projects_have(agent, live):
    live(PASTED)
    turns = [text for number in range(210) for text in (f"{ERROR} in job{'x' * number}", "Hm.")]
    for start in range(0, len(turns), 2):
        said(agent, *turns[start : start + 2], project="other")
    assert "advisory lock" in fix_for(agent, ERROR)


@pytest.mark.parametrize(
    ("reply", "fix"),
    [
        ("I need to start by creating a to-do list.", None),
        (
            "Сейчас посмотрю.\n\nПричина была в порядке блокировок.",
            "Причина была в порядке блокировок.",
        ),
    ],
)
def test_a_fix_is_a_cause_or_a_change_or_none_is_claimed(live, reply, fix):
    [trace] = live([("user", ERROR), ("assistant", reply), ("user", "спасибо, работает")])
    assert (trace["episode"]["fix"], trace["episode"]["outcome"]) == (
        fix,
        "seen" if fix else "unresolved",
    )


def test_the_fix_of_the_next_error_is_not_that_of_the_first(live):
    other = [("user", "KeyError: 'warehouse_zone'"), ("assistant", "I added the missing zone.")]
    traces = live([("user", ERROR), ("assistant", "Let me check the logs."), *other, PASTED[-1]])
    assert sorted(str(one["episode"]["fix"]) for one in traces) == [
        "I added the missing zone.",
        "None",
    ]
