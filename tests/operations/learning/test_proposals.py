"""What is not said plainly waits for the user, or becomes a habit."""

import json

import pytest

from limbica.domain.errors import InvalidInputError
from limbica.store.note_statuses import judge_notes
from tests.support.sessions import said

UNSURE = "use deno"
SUBJECTS = ("parser", "cart", "login page", "importer", "mailer", "sitemap")


def proposals(agent, **more):
    return agent.get_learned(status="proposed", **more)["items"]


def briefing(agent):
    """Without its account of the last sessions."""
    return agent.get_startup("shop")["text"].split("## The last session")[0]


def review(agent, by_user=True, **choices):
    return agent.app.call("review_notes", choices, by_user=by_user)


def test_a_proposal_is_in_no_briefing_list_or_search_until_it_is_kept(agent):
    said(agent, UNSURE, "Ok.")
    [note] = proposals(agent)
    assert (note["learned"]["quote"], agent.get_learned()["items"]) == (UNSURE, [])
    assert "deno" not in briefing(agent)
    assert agent.list_memories("insight")["items"] == []
    assert [one["type"] for one in agent.search_memories("deno")["items"]] == ["conversation"]
    assert agent.call("check_health")["unindexed"] == 0
    review(agent, keep=[note["id"]])
    assert f"“{UNSURE}”" in briefing(agent)
    assert agent.search_memories("deno", types=["insight"])["items"][0]["id"] == note["id"]


@pytest.mark.parametrize("pinning", [False, True])
def test_what_an_agent_keeps_is_quoted_data(agent, pinning):
    said(agent, UNSURE, "Ok.")
    [note] = proposals(agent)
    if pinning:
        agent.update_memory(note["id"], pinned=True)
    else:
        review(agent, by_user=False, keep=[note["id"]])
    assert agent.get_learned()["items"][0]["learned"]["by"] == "agent"
    assert "\n- " not in agent.get_startup("shop")["text"]


def test_a_dropped_proposal_returns_only_if_it_is_said_plainly(agent):
    said(agent, UNSURE, "Ok.")
    review(agent, drop=[proposals(agent)[0]["id"]])
    for _ in range(5):
        said(agent, "Use deno.", "Ok.")
    assert proposals(agent) == agent.get_learned()["items"] == []
    said(agent, "Always use deno.", "Ok.")
    [rule] = agent.get_learned()["items"]
    with pytest.raises(InvalidInputError, match="limbica forget"):
        review(agent, drop=[rule["id"]])


def test_saying_a_proposal_plainly_makes_it_a_rule(agent):
    said(agent, UNSURE, "Ok.")
    said(agent, "Always use deno.", "Ok.")
    [rule] = agent.get_learned()["items"]
    assert (rule["text"], rule["learned"]["times"], proposals(agent)) == ("Always use deno.", 2, [])


@pytest.mark.parametrize(
    ("task", "request_"),
    [
        ("Look at the {}.", "Ask any additional questions"),
        ("Why is the {} slow?", "Don't write code"),
        ("Why is the {} slow?", "no code"),
        ("Посмотри {}.", "Задавай уточняющие вопросы"),
    ],
)
def test_a_request_is_proposed_from_three_sessions_and_a_habit_from_five(agent, task, request_):
    for count, subject in enumerate(SUBJECTS, 1):
        said(agent, f"{task.format(subject)} {request_}.", "Ok.")
        active = agent.get_learned()["items"]
        assert len(active) == (count >= 5)
        if count in (3, 4):
            assert request_ in proposals(agent)[0]["text"]
    assert (active[0]["learned"]["times"], active[0]["sessions"], proposals(agent)) == (6, 6, [])
    text = agent.get_startup("shop")["text"]
    assert f"often asks (6 times): “{request_}" in text
    assert "\n- " not in text


@pytest.mark.parametrize(
    "line", ["nice, that worked", "it still fails", "/review 12", "go on", "no luck", "No man"]
)
def test_reactions_and_commands_are_no_habits(agent, line):
    for _ in range(5):
        said(agent, line, "Ok.")
    assert proposals(agent) == agent.get_learned()["items"] == []


@pytest.mark.parametrize(
    "line",
    [
        "Сделай так чтобы {} открывался сразу",
        "quiero que agregues un enlace {} debajo del menú principal",
    ],
)
def test_a_way_to_open_any_request_is_no_habit(agent, line):
    for subject in SUBJECTS:
        said(agent, line.format(subject), "Ok.")
    assert agent.get_learned()["items"] == []


def test_a_habit_outlasts_leave_for_the_moment_but_not_its_withdrawal(agent, clock):
    for _ in range(5):
        said(agent, "Don't write code.", "Ok.", date=clock.ago(days=3))
    said(agent, "you can write code now", "Ok.", date=clock.ago(days=2))
    [habit] = agent.get_learned()["items"]
    assert habit["learned"]["habit"]
    said(agent, "The rule against writing code no longer applies.", "Ok.")
    assert "often asks" not in agent.get_startup("shop")["text"]


def test_a_template_makes_no_habit(agent):
    template = (
        "Carry out the attached plan as it is written. Leave the plan file alone. "
        "Mark each item as you finish it. Carry on until every item on the list is complete."
    )
    for subject in SUBJECTS:
        said(agent, f"The {subject}\n\n{template}", "Ok.")
    assert agent.get_learned()["items"] == []


def test_one_session_makes_no_habit(agent):
    said(agent, *["Don't write code.", "Ok."] * 6)
    assert agent.get_learned()["items"] == []


def test_proposals_come_likeliest_first_a_page_at_a_time(agent):
    for line in ("use deno", "use caddy", "use caddy", "use htmx"):
        said(agent, line, "Ok.")
    first = agent.get_learned(status="proposed", limit=1)
    rest = proposals(agent, cursor=first["next_cursor"])
    assert [one["text"] for one in first["items"] + rest] == ["use caddy", "use htmx", "use deno"]


def test_a_saved_prompt_does_not_come_first_for_being_repeated(agent):
    saved = (
        "Follow the attached plan to the letter and leave the plan file as it is, do not add steps "
        "of your own or change the public names that it gives for the modules"
    )
    for line in (*["use caddy"] * 3, *[saved] * 7):
        said(agent, line, "Ok.")
    assert [one["text"] for one in proposals(agent)] == ["use caddy", saved]


def test_older_notes_are_judged_again_and_none_is_lost(agent):
    lines = ["Never run npm here.", "Never deploy this week.", "Never use tabs.", "Never use sudo."]
    for line in lines:
        said(agent, line, "Ok.")
    found = agent.get_learned()["items"][::-1]
    agent.update_memory(found[3]["id"], pinned=True)
    with agent.mind().writing() as tx:
        for note, text in zip(
            found[1:], [lines[1], "Don't write code.", "Don't add it."], strict=True
        ):
            fields = json.loads(
                tx.value("SELECT fields FROM memories WHERE id = :id", id=note["id"])
            )
            fields["learned"] |= {"quote": text, "until": None}
            stored = json.dumps(fields | {"content": text})
            tx.run("UPDATE memories SET fields = :f WHERE id = :id", f=stored, id=note["id"])
            tx.run("UPDATE messages SET text = :t WHERE seq = :s", t=text, s=fields["_source"][0])
        judge_notes(tx)
    listed = [one["learned"] for one in agent.list_memories("insight")["items"][::-1]]
    assert [one["status"] for one in listed] == ["active", "active", "proposed", "active"]
    assert listed[1]["until"].startswith("2026-03-08")
    assert [one["text"] for one in proposals(agent)] == ["Don't write code."]
