"""Logins across tabs, Back, true counts and states, time zones, and Settings."""

import os
import shlex
import subprocess

from playwright.sync_api import expect

from tests.operations.memory.test_notes import encoded_image
from tests.support.browser import DARK_PHONE, assert_usable, forgive
from tests.support.processes import wait_until
from tests.surfaces.portal.test_cards import button, confirm
from tests.surfaces.portal.test_overlaps import hold


def test_times_are_the_entitys_whatever_the_browsers_and_the_machines(mind, open_page, entity):
    mind.call("set_timezone", timezone="Asia/Tokyo")
    said = [{"role": "user", "text": "Good morning."}]
    talk = mind.archive_conversation("Dawn", messages=said, date="2026-01-05T20:30:00Z")["id"]
    page = open_page(timezone_id="America/Denver", locale="en-GB")
    page.goto(f"/{entity}/mind?since=2026-01-06&until=2026-01-06")
    expect(page.locator(".card time")).to_have_text("6 Jan 2026")
    expect(page.get_by_text("Times are in Asia/Tokyo")).to_be_visible()
    page.get_by_role("link", name="Dawn").click()
    expect(page.locator("article time")).to_have_text("6 Jan 2026, 05:30 Asia/Tokyo")
    expect(page.locator(".turn time")).to_have_text("05:30")
    button(page, "Edit").click()
    expect(page.get_by_label("Date, in Asia/Tokyo")).to_have_value("2026-01-06T05:30")
    page.get_by_label("Date").fill("2026-01-06T07:00")
    confirm(page, "Save")
    assert mind.get_memory(talk)["date"] == "2026-01-05T22:00:00Z"
    mind.call("set_timezone", timezone="America/Denver")
    expect(page.locator("article time")).to_have_text("5 Jan 2026, 15:00")
    expect(page.get_by_text("Times are in")).to_have_count(0)


def test_an_older_tab_works_after_a_new_login_and_logs_out(mind, page, site, entity):
    expect(button(page, "Log out")).to_be_visible()
    page.context.new_page().goto(site.login_link(entity))
    mind.add_moment("Seen in the older tab")
    expect(page.get_by_text("Seen in the older tab")).to_be_visible()
    page.route("**/logout", lambda route: route.abort(), times=1)
    button(page, "Log out").click()
    expect(page.get_by_role("alert")).to_contain_text("You are still logged in")
    forgive(page, "ERR_FAILED")
    button(page, "Log out").click()
    expect(button(page, "Log in")).to_be_visible()
    assert page.request.get("/api/session").status == 401


def test_a_deep_link_goes_on_after_a_login_in_another_tab(mind, visitor, site, entity):
    visitor.goto(f"/{entity}/mind/memory/{mind.add_moment('Deep down')['id']}")
    expect(button(visitor, "Log in")).to_be_visible()
    forgive(visitor, "status of 401")
    visitor.context.new_page().goto(site.login_link(entity))
    expect(visitor.get_by_role("heading", name="Deep down")).to_be_visible()


def test_the_owner_switches_between_the_demo_and_their_own(mind, visitor, site, entity):
    mind.add_moment("My own memory")
    visitor.goto(site.login_link("demo/agent"))
    visitor.get_by_label("Entity").select_option(entity)
    expect(visitor.get_by_text("My own memory")).to_be_visible()
    visitor.goto(f"/{entity}")
    visitor.wait_for_url(f"**/{entity}/mind")
    visitor.goto("/no/such/page/at/all")
    expect(visitor.get_by_role("heading", name="There is no such page")).to_be_visible()
    forgive(visitor, "status of 404")


def test_a_search_is_counted_and_back_returns_to_the_same_place(mind, page, entity):
    for number in range(110):
        mind.add_moment(f"Invoice {number} was sent")
    cards = page.locator(".card")
    for query in ("", "?q=invoice&mode=keyword"):
        page.goto(f"/{entity}/mind{query}")
        expect(page.get_by_text("30 of 110")).to_be_visible()
        button(page, "Show more").click()
        link = cards.nth(50).get_by_role("link")
        link.scroll_into_view_if_needed()
        text, top = link.inner_text(), page.evaluate("scrollY")
        link.click()
        expect(page.get_by_role("heading", name=text)).to_be_visible()
        page.go_back()
        expect(cards).to_have_count(60)
        page.wait_for_function("(top) => Math.abs(scrollY - top) < 3", arg=top)
    expect(page.get_by_text("110 found")).to_be_visible()
    page.goto(f"/{entity}/mind/map?q=invoices&mode=keyword")
    expect(page.get_by_text("110 found")).to_be_visible()
    button(page, "Show more").click()
    expect(page.locator(".matches li")).to_have_count(18)


def test_a_search_that_is_slow_or_fails_does_not_say_nothing_matches(mind, page, entity):
    mind.add_moment("A heron")
    # Embedding is a change too, at which the page would load again, past the request that is held.
    wait_until(lambda: mind.call("embed_pending")["pending"] == 0)
    failure = {"error": {"message": 'The model is away. Meanwhile, search with mode="keyword".'}}
    for view, operation in (("", "browse_memories"), ("/map", "locate_memories")):
        address = f"/{entity}/mind{view}?q=bird"
        held = hold(page, f"**/{operation}", lambda address=address: page.goto(address))
        expect(page.get_by_text("Loading…")).to_be_visible()
        expect(page.get_by_text("Nothing matches")).to_have_count(0)
        page.route(f"**/{operation}", lambda route: route.fulfill(status=503, json=failure))
        held.fulfill(status=503, json=failure)
        expect(page.get_by_role("alert").locator("p")).to_have_text("The model is away.")
        expect(button(page, "Search by keyword")).to_be_visible()
        expect(page.get_by_text("Nothing matches")).to_have_count(0)
    page.goto("about:blank")
    forgive(page, "status of 503")


def test_a_contacts_memories_are_counted_and_all_reached(mind, page, entity):
    mind.set_profile("contacts", "Sam", "A friend")
    for number in range(12):
        mind.add_moment(f"Lunch {number}", person="Sam")
    mind.add_moment("Lunch alone")
    page.goto(f"/{entity}/mind/contacts?entry=Sam")
    expect(page.get_by_text("The newest 5 of 12")).to_be_visible()
    page.get_by_role("link", name="See them all").click()
    expect(page.locator(".card")).to_have_count(12)


def test_others_messages_are_found_by_words_in_any_order(mind, page, site, entity):
    sibling = entity.replace("/agent", "/sibling")
    site.run(sibling, "call", "send_message", '{"text": "Staging was deployed at noon"}')
    for category in ("", "/chat"):
        page.goto(f"/{entity}/mind{category}?q=deploy+staging")
        expect(page.locator(".card")).to_contain_text(["Staging was deployed"])


def test_the_map_names_every_project_goes_to_a_result_and_adds_no_history(mind, page, entity):
    topics = ["heron", "invoice", "violin", "tractor", "comet", "risotto", "glacier", "chess"]
    for topic in topics:
        mind.add_moment(f"All about the {topic}", project=topic)
    wait_until(lambda: mind.call("embed_pending")["pending"] == 0)
    page.goto(f"/{entity}/mind/map?colour=project")
    legend = page.get_by_role("group", name="Legend").get_by_role("button")
    expect(legend).to_have_text(topics)
    colours = legend.evaluate_all(
        "(all) => all.map((one) => getComputedStyle(one, ':before').backgroundColor)"
    )
    assert len(set(colours)) == len(topics)
    entries, canvas = page.evaluate("history.length"), page.locator("canvas")
    for _ in range(40):
        canvas.press("ArrowLeft")
    page.get_by_role("searchbox").fill("comet")
    expect(button(page, "All about the comet")).to_be_visible()
    canvas.click()  # The result is now in the middle.
    expect(page.get_by_role("complementary", name="Open memory")).to_contain_text("comet")
    button(page, "Close").click()
    assert page.evaluate("history.length") == entries


def test_a_screenshot_is_enlarged_on_a_phone(mind, open_page, entity):
    page = open_page(**DARK_PHONE)
    page.goto(f"/{entity}/mind/memory/{mind.store_screenshot(encoded_image(), 'A chart')['id']}")
    page.get_by_role("img", name="A chart").tap()
    expect(page.get_by_role("dialog").get_by_role("img")).to_have_js_property("width", 64)
    assert_usable(page)
    button(page, "Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_settings_gives_a_line_that_runs_and_stays_true(open_page, site, entity, tmp_path):
    page, sibling = open_page(permissions=["clipboard-write"]), entity.replace("/agent", "/sibling")
    site.run(sibling, "remember", "Here")
    page.get_by_label("Entity").select_option("sibling")
    page.get_by_role("link", name="Settings").click()
    page.reload()
    expect(page.get_by_text("listens only on its own machine")).to_be_visible()
    line = page.get_by_text(f"--entity {sibling} install cursor").inner_text()
    bare = {"HOME": str(tmp_path), "PATH": os.defpath, "PYTHONPATH": site.env["PYTHONPATH"]}
    subprocess.run(shlex.split(line), env=bare | {"LIMBICA_RESIDENT": "0"}, check=True)
    site.run(sibling, "folder", tmp_path, "--private")
    page.get_by_role("link", name="Hosts and folders").click()
    expect(page.locator(".causes > li").filter(has_text="Cursor")).to_contain_text(sibling)
    expect(page.locator(".causes > li").filter(has_text="Private")).to_contain_text(tmp_path.name)
    assert_usable(page)

    page.get_by_role("link", name="Tokens").click()
    for _ in range(2):
        button(page, "New token").click()
        confirm(page, "Create")
        expect(button(page, "Copy the token")).to_have_text("Copy")
        button(page, "Copy the token").click()
        expect(button(page, "Copy the token")).to_have_text("Copied")
