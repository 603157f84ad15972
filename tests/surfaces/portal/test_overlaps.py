"""Requests that overlap on a slow server. Each test holds one back to force the worst order."""

import pytest
from playwright.sync_api import expect

from tests.operations.memory.test_notes import encoded_image
from tests.support.processes import wait_until
from tests.surfaces.portal.test_cards import button

PAST_A_POLL_MILLISECONDS = 2500
NO_LONGER_HIDDEN = "delete document.hidden"
HIDDEN = "Object.defineProperty(document, 'hidden', { value: true, configurable: true })"


def hold(page, pattern, cause):
    """Calls `cause`, and returns its first such request, which the server has not yet seen."""
    held = []
    page.route(pattern, lambda route: route.continue_() if held else held.append(route))
    with page.expect_request(pattern):
        cause()
    while not held:
        page.wait_for_timeout(10)
    return held[0]


def answer_late(page, route):
    response = route.fetch()
    page.wait_for_timeout(PAST_A_POLL_MILLISECONDS)
    route.fulfill(response=response)


def arrive_late(page, route):
    page.wait_for_timeout(PAST_A_POLL_MILLISECONDS)
    route.continue_()


def release(page):
    button(page, "Release").click()
    button(page.get_by_role("dialog"), "Release").click()


@pytest.fixture
def screenshot(mind):
    return mind.store_screenshot(encoded_image(), "The login page is blank")["id"]


@pytest.mark.parametrize(
    ("path", "empty"), [("memory/", "Nothing here yet"), ("map?memory=", "Nothing to map yet")]
)
def test_no_refresh_asks_for_a_memory_that_is_being_released(page, entity, screenshot, path, empty):
    page.goto(f"/{entity}/mind/{path}{screenshot}")
    answer_late(page, hold(page, "**/release_found", lambda: release(page)))
    expect(page.get_by_role("heading", name=empty)).to_be_visible()
    assert page.problems == []


def test_a_release_does_not_overtake_a_load(page, entity, screenshot):
    image = hold(page, "**/get_image", lambda: page.goto(f"/{entity}/mind/memory/{screenshot}"))
    release(page)
    with page.expect_response("**/get_image") as loaded:
        arrive_late(page, image)
    assert loaded.value.ok
    expect(page.get_by_role("heading", name="Nothing here yet")).to_be_visible()


def test_no_poll_follows_a_logout(page):
    answer_late(page, hold(page, "**/logout", button(page, "Log out").click))
    page.wait_for_url("**/login")
    expect(button(page, "Log in")).to_be_visible()
    assert page.problems == []


def test_a_change_before_the_first_poll_is_shown(mind, page, entity):
    page.goto("about:blank")
    first_poll = hold(page, "**/get_changes", lambda: page.goto(f"/{entity}/mind"))
    page.wait_for_timeout(PAST_A_POLL_MILLISECONDS)
    mind.add_moment("Stored while the page opened")
    # Embedding is a second change, which would hide that the first was missed.
    wait_until(lambda: mind.call("embed_pending")["pending"] == 0)
    first_poll.continue_()
    expect(page.get_by_role("link", name="Stored while the page opened")).to_be_visible()


def test_a_tab_opened_in_the_background_catches_up(mind, page):
    page.add_init_script(HIDDEN)
    page.reload()
    expect(page.get_by_role("heading", name="Nothing here yet")).to_be_visible()
    mind.add_moment("Stored while nobody looked")
    page.evaluate(NO_LONGER_HIDDEN)
    expect(page.get_by_role("link", name="Stored while nobody looked")).to_be_visible()
