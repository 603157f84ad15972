"""Notes end, are withdrawn, hold for one part and come back, in whatever order they are read."""

from itertools import permutations

import pytest

from tests.support.agent import Agent
from tests.support.sessions import said


@pytest.fixture
def memory(home, clock, embedder):
    """On SQLite alone, for what turns on words."""
    with Agent(home, None, clock, embedder) as agent:
        yield agent


def texts(agent, **filters):
    return sorted(note["text"] for note in agent.get_learned(limit=100, **filters)["items"])


def orders(agent, project="shop"):
    lines = agent.get_startup(project)["text"].splitlines()
    return sorted(line.partition("“")[2].rstrip("”") for line in lines if line.startswith("- "))


# What is said, oldest first, and the numbers of the messages that stand as orders at the end.
HISTORIES = [
    (
        ["Always use yarn here.", "Use pnpm instead of yarn from now on.", "Always use yarn here."],
        [0],
    ),
    (["Always use jest.", "From now on use vitest.", "Always use mocha."], [2]),
    (["Never push directly to main.", "You can push directly to main now, I work alone."], []),
    (["Always run the e2e suite first.", "You don't need to run the e2e suite anymore."], []),
    (["Always run the e2e suite first.", "Forget what I said about the e2e suite, it's slow."], []),
    (["Never touch the vendor folder.", "The rule about the vendor folder no longer applies."], []),
    (["Always squash commits before merging.", "Scratch that rule about squashing."], []),
    (["Always run the unit suite.", "Ignore what I said about the e2e suite."], [0]),
    (["Always write docstrings.", "Stop writing docstrings."], [1]),
    (["Never push directly to main.", "push directly to main"], [0]),
    (["Never run npm.", "It's fine to use npm again.", "Never run npm."], [0]),
    (["Never commit without asking.", "You can commit now."], [0]),
    (["Never push directly to main.", "You can push directly to main this time."], [0]),
    (["Always use pnpm in apps/web.", "Always use npm in apps/mobile."], [0, 1]),
    (["Always use tabs in Go files.", "Always use spaces in Python files."], [0, 1]),
    (["Always use pnpm in this repo.", "Always use npm in the legacy folder."], [0, 1]),
    (["Always use pnpm in apps/web.", "Always use bun in apps/web."], [1]),
    (["My favourite editor is Vim.", "My current favourite editor is Zed."], [1]),
    (["my favourite colour is green", "my favourite colour is teal"], [1]),
    (["Always use pnpm.", "Always use npm today, the mirror is down."], [0]),
]


@pytest.mark.parametrize(("history", "standing"), HISTORIES, ids=[h[1] for h, _ in HISTORIES])
def test_what_stands_does_not_depend_on_the_order_of_reading(memory, history, standing):
    for number, order in enumerate(permutations(range(len(history)))):
        for day in order:
            said(memory, history[day], "Ok.", date=f"2026-02-0{day + 1}", project=f"p{number}")
        assert orders(memory, f"p{number}") == sorted(history[one] for one in standing), order


def test_a_slight_correction_that_is_read_first_still_corrects(agent):
    said(agent, "I bumped the staging port to 9443", "Ok.", date="2026-02-10")
    said(agent, "staging is on port 8080", "Ok.", date="2026-02-01")
    assert texts(agent) == ["I bumped the staging port to 9443"]


def test_a_thread_is_closed_by_a_later_session_that_was_read_first(agent, clock):
    said(agent, "look at the cart", "I fixed the flaky cart test.", date=clock.ago(days=1))
    said(agent, "don't let me forget the flaky cart test", "Ok.", date=clock.ago(days=3))
    assert texts(agent, kind="thread") == []


@pytest.mark.parametrize(
    ("rule", "last_day"),
    [
        ("Never deploy this week, we have a freeze.", "2026-03-08"),
        ("Never push to main until Friday.", "2026-03-06"),
        ("Always use the mock server today.", "2026-03-02"),
        ("Never merge anything for the next two weeks.", "2026-03-16"),
        ("Never change the schema until March 20.", "2026-03-20"),
        ("Never release this month.", "2026-03-31"),
        ("Never force push anything, it broke the build today.", None),
        ("Always keep the logs for 30 days.", None),
        ("From today on, always sign commits.", None),
        ("Never merge until the tests pass.", None),
    ],
)
def test_a_rule_is_told_until_its_end(memory, clock, rule, last_day):
    said(memory, rule, "Ok.")
    [note] = memory.get_learned()["items"]
    until = note["learned"]["until"]
    assert (until and until[:10], orders(memory)) == (last_day, [note["text"]])
    clock.advance(days=40)
    assert bool(orders(memory)) == bool(
        memory.get_reminders(rule + " Why?", project="shop")["text"]
    )
    assert bool(orders(memory)) == (last_day is None)


def test_like_notes_of_other_projects_hide_no_correction(agent):
    said(agent, "staging is on port 8080", "Ok.", date="2026-02-01")
    for number in range(70):
        agent.add_moment(f"staging is on port {7000 + number}", project=f"other-{number}")
    said(agent, "staging moved to 9443", "Ok.", date="2026-02-10")
    assert texts(agent) == ["staging moved to 9443"]


def test_a_pin_follows_a_correction_and_ends_with_a_thread(memory):
    said(memory, "Always use yarn. Remind me to renew the certificate.", "Ok.", date="2026-02-20")
    for note in memory.get_learned()["items"]:
        memory.update_memory(note["id"], pinned=True)
    said(memory, "Use pnpm instead of yarn from now on.", "Ok.", date="2026-02-25")
    memory.close_thread(memory.get_learned("thread")["items"][0]["id"])
    pins = {n["text"]: n["pinned"] for n in memory.get_learned(include_superseded=True)["items"]}
    assert [text for text in pins if pins[text]] == ["Use pnpm instead of yarn from now on."]


@pytest.mark.parametrize("change", [{"content": "Never publish on Fridays."}, {"project": ""}])
def test_the_old_words_of_a_changed_note_are_a_new_statement(memory, change):
    said(memory, "Never run the seed script.", "Ok.")
    [first] = memory.get_learned()["items"]
    memory.update_memory(first["id"], **change)
    said(memory, "Never run the seed script.", "Ok.")
    assert [one["learned"]["times"] for one in memory.get_learned()["items"]] == [1, 1]
    assert orders(memory) == ["Never run the seed script."]


def test_two_notes_that_are_both_true_are_both_told(memory):
    older = memory.add_moment("The gateway listens on port 8080", project="shop")
    newer = memory.add_moment("The gateway listens on port 9443", project="shop")
    assert "8080" not in memory.get_startup("shop")["text"]
    memory.call("dismiss_contradiction", id=older["id"], other_id=newer["id"])
    reminded = memory.get_reminders("Which port does the gateway listen on?", project="shop")
    for told in (memory.get_startup("shop")["text"], reminded["text"]):
        assert "8080" in told
        assert "9443" in told


def test_wisdom_neither_repeats_a_rule_nor_outlives_its_sources(memory):
    for _ in range(3):
        said(memory, "Never run npm in this repo.", "Ok.")
    lessons = [
        memory.add_insight(text)["id"]
        for text in (
            "Take a backup before running a migration",
            "Always back up the database before a migration",
            "Before a migration, take a backup of the database",
        )
    ]
    memory.dream()
    [wisdom] = memory.get_wisdom()["items"]
    assert "migration" in wisdom["summary"]
    memory.add_insight("The platform snapshots for us", supersedes=lessons[0])
    memory.update_memory(lessons[1], project="blog")
    assert memory.get_wisdom()["items"] == []


@pytest.mark.parametrize(
    "turns",
    [
        ["Write a system prompt for our shop bot. Never mention rivals. Always be brief."],
        ["You are a release note generator. Never ask questions. Always reply in JSON."],
        ["Pretend you are a waiter.", "Welcome!", "I'm vegan and I can't stand onions."],
        ["Draft a bio for my character. I live in Oslo."],
        ["That's the rule going forward, yes."],
        ["Don't write code."],
    ],
)
def test_words_for_someone_else_or_for_the_moment_give_no_active_note(memory, turns):
    said(memory, *turns, "Ok.")
    assert texts(memory) == []


def test_a_rule_is_told_below_its_folder_unless_that_is_private(memory, tmp_path):
    def project_of(folder, **site):
        place = {"folder": folder, "origin": folder, "kind": "folder"}
        claimed = place | {"wanted": folder.rpartition("/")[2]} | site
        return memory.call("claim_project", root=claimed)["project"]

    said(memory, "Never run the seed script. I live in Porto.", "Ok.", project=project_of("/w/a"))
    said(memory, "Never name the patient.", "Ok.", project=project_of("/w/b", private="/w/b"))
    below = project_of("/w/a/api")
    assert orders(memory, below) == ["Never run the seed script."]
    assert "Porto" not in memory.get_startup(below)["text"]
    assert "seed" in memory.get_reminders("run the seed script", project=below)["text"]
    assert orders(memory, project_of("/w/ab")) == orders(memory, project_of("/w")) == []
    assert orders(memory, project_of("/w/b/c")) == []


@pytest.mark.parametrize("is_newer_read_first", [False, True])
@pytest.mark.parametrize(
    ("rule", "change"),
    [
        ("Always use pnpm.", "switching from pnpm to bun"),
        ("Always use pnpm.", "ok so moving from pnpm to bun. Update the lockfile."),
        ("Always indent with tabs.", "We indent with four spaces"),
    ],
)
def test_a_change_that_would_only_be_proposed_still_ends_the_older_rule(
    memory, clock, rule, change, is_newer_read_first
):
    sessions = [(rule, clock.ago(days=3)), (change, clock.ago(days=1))]
    for text, date in sessions[:: -1 if is_newer_read_first else 1]:
        said(memory, text, "Ok.", date=date)
    [current] = texts(memory)
    assert current in change
    assert memory.get_learned(status="proposed")["items"] == []
