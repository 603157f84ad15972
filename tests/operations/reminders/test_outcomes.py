import pytest

from limbica.retrieval.index import table
from limbica.retrieval.ranking import first_cut
from tests.support.sessions import ran, said, wrote

REPORT = "The websocket takes forty seconds to reconnect after the laptop wakes from sleep."
AGAIN = "after sleep the websocket reconnect is slow again, it takes most of a minute"
GUESS = "I raised the heartbeat interval of the websocket so that the reconnect starts sooner."
CAUSE = "The real cause was the backoff counter, which was never reset after a wake event."
FIX = "I reset the counter in `onWake` and capped the delay at five seconds."
WORK = (
    REPORT,
    ("assistant", "Let me look at the client first."),
    wrote("socket.ts"),
    ("assistant", GUESS),
    "no change, still slow",
    wrote("backoff.ts"),
    ("assistant", f"{CAUSE} {FIX} Let me know if you need anything else."),
)


@pytest.fixture
def told(agent):
    def ask(prompt, session=None, project="shop", max_chars=3_000):
        agent.call("embed_pending", seconds=60)
        return agent.get_reminders(prompt, session, project, max_chars)["text"]

    return ask


def test_a_return_to_earlier_work_is_told_its_fix_and_what_was_tried_in_vain(agent, told):
    said(agent, *WORK, "perfect, that works", "Glad to hear it.")
    text = told(AGAIN)
    assert f"What worked: {CAUSE} {FIX} | Tried in vain: {GUESS}" in text
    assert "Let me" not in text


def test_a_vast_store_tells_the_same_though_it_reads_few_words_holders(agent, told, monkeypatch):
    said(agent, *WORK, "perfect, that works", "Glad to hear it.")
    expected = told(AGAIN)
    monkeypatch.setattr(table, "LARGE", 0)
    for name, limit in (("MANY_ALLOWED", 0), ("TOO_MANY_TO_SCAN", 0), ("HOLDERS_READ", 1)):
        monkeypatch.setattr(first_cut, name, limit)
    assert CAUSE in expected
    assert told(AGAIN) == expected


def test_an_attempt_that_failed_is_told_as_failed(agent, told):
    said(agent, *WORK[:5])
    assert f"Tried, and it failed: {GUESS}" in told(
        "I still have a problem with the slow reconnect"
    )


def test_a_passing_test_after_the_change_shows_that_it_worked(agent, told):
    said(agent, REPORT, wrote("backoff.ts"), ran("npm test"), ("assistant", f"{CAUSE} {FIX}"))
    assert "the checks passed:" in told(AGAIN)


def test_it_does_not_hang_on_english(agent, told):
    said(
        agent,
        "После выхода из сна вебсокет переподключается сорок секунд.",
        "Сейчас посмотрю код клиента.\n\nУвеличил интервал пинга у вебсокета.",
        "не помогло, всё так же",
        "Причина была в счётчике задержки: вебсокет не сбрасывал его после сна. Добавил сброс.",
        "спасибо, заработало",
    )
    text = told("вебсокет опять долго переподключается после сна")
    assert "What worked: Причина была в счётчике" in text
    assert "Tried in vain: Увеличил интервал" in text
    assert "посмотрю" not in text


def test_an_amendment_comes_before_what_it_amends(agent, told, clock):
    said(
        agent,
        "Customers are charged a late fee on invoices that are only a few hours overdue.",
        "Should the late fee start right at the due date?",
        "No. Give them three days of grace.",
        "Settled: `late_fee` is two percent of the invoice, after a grace period of three days.",
        date=clock.ago(days=40),
    )
    said(
        agent,
        "Legal wants a longer grace period for public bodies.",
        "Amended: the grace period of `late_fee` is fourteen days for public bodies.",
        date=clock.ago(days=10),
    )
    text = told(
        "A customer was charged a late fee although the invoice was barely overdue. Fix it."
    )
    assert text.index("fourteen days") < text.index("three days")


def test_a_first_guess_that_the_user_corrected_is_not_the_outcome(agent, told):
    said(
        agent,
        "The report counts refunded orders in the monthly revenue total.",
        "Probably a join that doubles the rows of the revenue report.",
        "Not the join. Refunded orders should be subtracted in the month of the refund.",
        "Got it: revenue subtracts each refunded order in the month when it was refunded.",
    )
    text = told("monthly revenue in the report is too high when orders were refunded")
    assert ("in the month when it was refunded" in text, "Probably" in text) == (True, False)


def test_the_next_subject_of_the_session_is_not_part_of_the_outcome(agent, told):
    said(agent, *WORK, "add a dark theme to the settings page", "I added a toggle for the theme.")
    assert "theme" not in told(AGAIN)


@pytest.mark.parametrize(
    "prompt",
    [
        "Please implement it",
        "implement solution 1 and 2",
        "да, давай",
        "好的，继续",
        "Sí, adelante",
    ],
)
def test_a_prompt_that_says_nothing_gets_nothing(agent, told, prompt):
    said(agent, *WORK[:4], prompt, f"I implemented solution 1 and 2. {prompt}: it is all done.")
    assert told(prompt) == ""


def test_an_earlier_request_with_no_outcome_is_not_told(agent, told):
    said(agent, "delete all the stale preview deployments from the cluster", "Done.")
    assert told("list the stale preview deployments in the cluster") == ""


def test_it_is_told_once_and_only_in_its_project(agent, told):
    said(agent, *WORK, session="first")
    assert CAUSE in told(AGAIN, "second")
    assert told(AGAIN, "second") == told(AGAIN, "first") == told(AGAIN, project="other") == ""


def test_it_goes_with_its_messages(agent, told):
    conversation = said(agent, *WORK)
    assert CAUSE in told(AGAIN)
    agent.release_messages(conversation, [5])
    assert CAUSE not in told(AGAIN) + agent.get_startup("shop")["text"]


def test_it_fits_any_budget_in_whole_sentences(agent, told):
    said(agent, *WORK)
    texts = [told(AGAIN, max_chars=budget) for budget in range(150, 700, 25)]
    assert all(len(text) <= budget for text, budget in zip(texts, range(150, 700, 25), strict=True))
    for text in texts:
        assert all((one in text) == (one[:20] in text) for one in (REPORT, GUESS, CAUSE, FIX))
    assert any((CAUSE in text) != (FIX in text) for text in texts)


def test_a_search_for_how_it_was_fixed_leads_with_the_outcome(agent):
    conversation = said(agent, *WORK)
    [first, *_] = agent.search_memories("how did we fix the slow websocket reconnect?")["items"]
    assert FIX in first["text"].splitlines()[0]
    [outcome] = agent.call("get_outcomes", id=conversation)["items"]
    assert (outcome["text"], outcome["tried"]) == (f"{CAUSE} {FIX}", [GUESS])


def test_an_entity_with_no_passages_has_nothing_to_tell(agent, told):
    agent.record_emotional_state("joy", 2)
    assert told(AGAIN) == ""
    assert agent.get_file_history("socket.ts")["items"] == []
