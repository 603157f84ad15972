"""What a search shows of sessions with an assistant. The cases are model-labelled."""

import pytest

from limbica.domain.errors import InvalidInputError
from tests.support.agent import ids
from tests.support.sessions import failed, ran, said, wrote

CODE = (
    "\n\n## Changes\n\n```py\ndef run(batch):\n    return len(batch)\n```\n\nWant me to open a PR?"
)
LOG = "\n".join(f"2026-02-03T09:00:{n:02}Z INFO fetched page {n}" for n in range(60))


@pytest.fixture(scope="module")
def database_url():
    """Ranking is the same on both databases."""


@pytest.fixture
def month(agent):
    days = (f"2026-02-{day:02}T09:00:00Z" for day in range(2, 28))
    for turns in (
        [
            "we need a job queue. celery or rq?",
            "**Option A: Celery**\n- Needs a broker to be looked after\n\n"
            "**Option B: RQ**\n- Only needs the Redis that you run already",
            "go with B",
            f"The worker starts with the app.{CODE}",
        ],
        [
            f"the sync crashed\n{LOG}\nUnicodeDecodeError: 'utf-8' codec can't decode byte 0xe9",
            "Let me look at the reader.",
            ran("cat reader.py"),
            ("assistant", f"I now skip the first row.{CODE}"),
            "still the same error",
            f"The real cause was the supplier's encoding. I switched the reader to cp1252.{CODE}",
            "ok that works",
        ],
        ["the metrics endpoint is on port 9100", "Noted. Metrics are on port 9100."],
        [
            "slow down password guessing",
            wrote("app/lib/backoff.py"),
            ("assistant", f"Logins wait longer after each miss.{CODE}"),
        ],
        ["heads up, metrics moved to 9464", "I changed the scrape config."],
        [
            "I keep waking up at night, what can I do?",
            "Keep the bedroom cool, and stop drinking coffee after noon.",
        ],
        [
            "build the docs",
            ran("make docs"),
            failed("ModuleNotFoundError: No module named 'furo'"),
            ("assistant", "I added the theme to the docs extra, and it builds."),
        ],
    ):
        said(agent, *turns, date=next(days))
    agent.call("embed_pending", seconds=60)
    return agent


def test_excerpts_answer(month):
    for query, answer in {
        "why did we pick rq?": "Only needs the Redis",
        "UnicodeDecodeError: 'utf-8' codec can't decode byte 0xf1": "cp1252",
        "No module named furo": "docs extra",
        "backoff.py": "app/lib/backoff.py",
        "which file slows down password guessing?": "app/lib/backoff.py",
        "what did you recommend for my sleep?": "bedroom cool",
        "what did I say about waking up?": "User: I keep waking up",
        "what port are the metrics on?": "9464",
        "what did we do on 5 February?": "password guessing",
    }.items():
        first = month.search_memories(query)["items"][0]
        assert answer in first["text"], query
        assert first["match"] == "strong", query
        assert not any(noise in first["text"] for noise in ("```", "fetched page", "open a PR")), (
            query
        )


def test_nothing_is_strong_where_there_is_no_answer(month):
    for query in ("which port does the mail server use?", "router.py", "why did we pick Kafka?"):
        assert {item["match"] for item in month.search_memories(query)["items"]} <= {"weak"}, query


def test_a_hit_says_which_messages_it_quotes(month):
    [item] = month.search_memories("cp1252", limit=1)["items"]
    best = item["excerpts"][0]
    assert (best["speaker"], best["date"]) == ("Assistant", item["date"])
    page = month.get_conversation(item["id"], around=best["message"], context_chars=1)
    assert "cp1252" in page["messages"][0]["text"]


def test_a_note_and_its_source_are_not_both_shown(month):
    shown = "\n".join(item["text"] for item in month.search_memories("metrics moved")["items"])
    assert shown.count("metrics moved to 9464") == 1


def test_dates_apply_to_messages(agent):
    said(agent, "plan the garden", "Start with the beds.", session="s", date="2026-02-01")
    said(agent, "the boiler was replaced", "Good.", session="s", start=2, date="2026-02-18")
    [item] = agent.search_memories("boiler", since="2026-02-10")["items"]
    assert item["date"].startswith("2026-02-18")
    assert "garden" not in item["text"]
    assert not agent.search_memories("boiler", until="2026-02-10", mode="keyword")["items"]


def test_a_span_of_days_is_a_period(agent, clock):
    ages = {
        "Fixed the printer": 1,
        "Renewed the insurance": 2,
        "Repotted the fern": 12,
        "Filed taxes": 45,
    }
    stored = [agent.add_moment(text, date=clock.ago(days))["id"] for text, days in ages.items()]
    assert set(ids(agent.search_memories("what did I do in the last 3 days", 2))) == set(stored[:2])
    assert set(ids(agent.search_memories("what did I do in the past two weeks", 3))) == set(
        stored[:3]
    )


def test_the_budget_goes_to_the_best_excerpts_and_drops_no_item(agent):
    birds = ["heron", "egret", "bittern", "crane", "stork", "ibis", "spoonbill", "rail"]
    for place in ("mill", "quarry", "estuary"):
        turns = (("user", f"I watched a wading {bird} by the {place} today.") for bird in birds)
        said(agent, *turns, ("assistant", "Lovely."))
    small, large = (agent.search_memories("wading birds", max_chars=n)["items"] for n in (1, 4_000))
    assert [len(item["excerpts"]) <= 2 for item in small] == [True] * 3
    assert len(large[0]["excerpts"]) > 2
    assert sum(len(item["text"]) for item in large) <= 4_000


def test_near_copies_do_not_fill_a_page(agent):
    wanted = agent.add_moment("We agreed on the subscription tiers")["id"]
    for number in range(70):
        agent.add_moment(f"Invoice {1000 + number} was sent to customer {number}")
    agent.call("embed_pending", seconds=60)
    assert wanted in ids(agent.search_memories("the pricing call"))
    assert "1050" in agent.search_memories("invoice 1050")["items"][0]["text"]


def test_a_cursor_reaches_each_of_the_first_hundred_once(agent):
    for number in range(120):
        agent.add_moment(f"Otter sighting {number}")
    seen, cursor = [], None
    for _ in range(4):
        page = agent.search_memories("otter", limit=30, mode="keyword", cursor=cursor)
        seen, cursor = seen + ids(page), page["next_cursor"]
    assert (len(seen), len(set(seen)), cursor) == (100, 100, None)
    with pytest.raises(InvalidInputError, match="cursor"):
        agent.search_memories("otter", cursor="10")


def test_an_error_is_followed_past_an_apology_to_its_fix(agent):
    said(
        agent,
        "OperationalError: too many clients already",
        "I raised the pool size.",
        "it died again",
        "Sorry, I have undone that.",
        "what a day this has been",
        "The handler leaked a connection, and closes it now.\n\n**Test run**\n\n```\nok\n```",
    )
    [item] = agent.search_memories("OperationalError: too many clients", max_chars=300)["items"]
    assert item["text"].endswith("closes it now.")


@pytest.mark.parametrize(
    "objection",
    [
        ("hm, identical", "I will clear the cache.", "that was my cache", "Sorry, it is restored."),
        ("it died again", "The tests pass.", "it is green as you skipped it", "I'm sorry."),
    ],
)
def test_a_mild_or_ironic_objection_does_not_end_the_struggle(agent, objection):
    fix = "The real cause was a leaked cursor, which is closed now."
    error = "OperationalError: too many clients already"
    said(agent, error, "I raised the pool size.", *objection, "keep looking", fix)
    [item] = agent.search_memories("OperationalError: too many clients", max_chars=300)["items"]
    assert item["text"].endswith(fix)


def test_the_exact_words_of_a_message_find_it_before_later_ones_like_it(agent):
    wanted = "ok, the thinking level colors are too intense, tone them down"
    later = "thinking level off is now brighter, so change the thinking level colors instead"
    said(agent, wanted, "I muted them.", later, "I changed the thinking level colors.")
    [first] = agent.search_memories("the thinking level colors are too intense")["items"]
    assert first["excerpts"][0]["message"] == 1
