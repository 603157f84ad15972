"""A fact that a later session changed in other words. The cases are model-labelled."""

import pytest

from tests.support.sessions import said

EARLIER = (
    ("late returns are fined 2 euros a day", "The fine is set."),
    ("Priya reviews the catalogue imports", "I added her as the reviewer."),
    ("the boiler service is on 4 March", "Noted."),
    ("the search page shows 25 books", "The page size is 25."),
)
LATER = (
    ("the board wants 5 euros for late ones from now on", "I raised the fine."),
    ("Priya has left, Tomas takes over her reviews", "I changed the reviewer."),
    ("the plumber cancelled, so the boiler is now 19 April", "Noted."),
    ("now add a cover picture to each book", "Each book has a cover."),
)


@pytest.fixture(scope="module")
def database_url():
    """Ranking is the same on both databases."""


def tell(agent, later_project="shop"):
    for day, turns in enumerate(EARLIER, 2):
        said(agent, *turns, date=f"2026-02-{day:02}T09:00:00Z")
    for day, turns in enumerate(LATER, 12):
        said(agent, *turns, date=f"2026-02-{day}T09:00:00Z", project=later_project)
    agent.call("embed_pending", seconds=60)


def texts(agent, query):
    return [item["text"] for item in agent.search_memories(query)["items"]]


@pytest.mark.parametrize(
    ("query", "newer", "older"),
    [
        ("how much are late returns fined a day?", "5 euros", "2 euros"),
        ("who reviews the catalogue imports?", "Tomas", "Priya reviews"),
        ("when is the boiler service?", "19 April", "4 March"),
    ],
)
def test_the_change_goes_first_and_the_older_form_stays(agent, query, newer, older):
    tell(agent)
    first, second, *_ = texts(agent, query)
    assert newer in first
    assert older in second
    assert newer in agent.get_reminders(query, project="shop")["text"]


def test_later_work_on_the_same_subject_is_no_change(agent):
    tell(agent)
    assert "25 books" in texts(agent, "how many books does the search page show?")[0]


def test_another_project_changes_nothing(agent):
    tell(agent, later_project="museum")
    assert "2 euros" in texts(agent, "how much are late returns fined a day?")[0]
