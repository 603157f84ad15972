import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_usable, watched_page
from tests.support.processes import wait_until
from tests.surfaces.portal.test_cards import button, confirm

MARKUP = '<img src=x onerror="alert(1)"></script><b id="evil">x</b>'
VIEWS = {
    "mind": ".card",
    "mind/traces": ".gauge",
    "mind/contacts?entry=Keeper+Wren": ".mentions",
    "mind?q=ferry": ".why",
    "mind/learned": ".notes, .empty",
    "mind/activity": ".timeline, .empty",
    "mind/feelings": ".chart canvas",
    "mind/map?q=moth": ".matches li",
}


@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 1400), ("light", 375)])
def test_every_view_is_usable(browser, site, scheme, width):
    window = {"color_scheme": scheme, "viewport": {"width": width, "height": 850}}
    with watched_page(browser, site.url, base_url=site.url, **window) as page:
        page.goto("/login")
        expect(page.get_by_label("Token")).to_be_focused()
        assert_usable(page)
        page.goto(site.login_link("demo/agent"))
        views = {f"/demo/agent/{path}": mark for path, mark in VIEWS.items()}
        views |= {
            f"/demo/settings?tab={tab}": ".panel"
            for tab in ("connect", "hosts", "tokens", "providers")
        }
        for path, mark in views.items():
            page.goto(path)
            expect(page.locator(mark).first).to_be_visible()
            assert_usable(page)


def test_feelings_follow_changes_and_can_be_undone(mind, page):
    page.get_by_role("link", name="Feelings").click()
    expect(page.get_by_role("heading", name="I feel settled.")).to_be_visible()
    mind.record_emotional_state("gratitude", 9, "help with the parser", person="Sam")
    expect(page.get_by_role("heading", level=1)).to_contain_text("warm")
    expect(page.get_by_text("warmth +0.17")).to_be_visible()
    expect(page.get_by_text("100% vivid")).to_be_visible()
    for span in ("Day", "Month", "Year"):
        button(page, span).click()
        expect(button(page, span)).to_have_attribute("aria-pressed", "true")
        expect(page.get_by_text("1 feeling is marked")).to_be_visible()
    button(page, "Undo gratitude").click()
    confirm(page, "Undo")
    expect(page.get_by_role("heading", name="I feel settled.")).to_be_visible()


def test_the_map_zooms_searches_and_opens_a_memory(mind, page):
    mind.add_moment("Sam adopted a greyhound", project="pets")
    wait_until(lambda: mind.call("embed_pending")["pending"] == 0)
    page.get_by_role("link", name="Brain map").click()
    canvas = page.locator("canvas")
    picture = canvas.screenshot()
    button(page, "Zoom out").click()
    assert canvas.screenshot() != picture
    button(page, "Fit").click()
    button(page, "By project").click()
    expect(page.get_by_role("group", name="Legend")).to_contain_text("pets")
    canvas.click()
    opened = page.get_by_role("complementary", name="Open memory")
    expect(opened).to_contain_text("greyhound")
    button(page, "Close").click()
    page.get_by_role("searchbox").fill("Sam's dog")
    button(page, "Sam adopted a greyhound").click()
    expect(opened).to_be_visible()


def test_a_map_of_part_of_the_memories_says_so(mind, page):
    for text in ("One", "Two", "Three"):
        mind.add_moment(text)
    page.route("**/get_map", lambda route: route.continue_(post_data='{"limit": 2}'))
    page.get_by_role("link", name="Brain map").click()
    expect(page.get_by_text("Showing the newest 2 of 3")).to_be_visible()


def test_keys_tokens_and_the_entity_switcher(page, entity):
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_text(f"--entity {entity} install codex")).to_be_visible()
    page.get_by_role("link", name="AI providers").click()
    page.get_by_label("API key").fill("sk-" + "made-up" * 5 + "abc123")
    button(page, "Save key").click()
    expect(page.get_by_text("ending in abc123")).to_be_visible()
    assert "made-up" not in page.content()
    button(page, "Remove").click()
    confirm(page, "Remove")
    expect(page.get_by_text("No key is saved")).to_be_visible()

    page.get_by_role("link", name="Tokens").click()
    button(page, "New token").click()
    page.get_by_label("What it is for").fill("Laptop")
    page.get_by_role("dialog").get_by_label("Entity").select_option(label="A new entity…")
    page.get_by_label("New name").fill("sibling")
    confirm(page, "Create")
    expect(page.locator(".notice code")).to_contain_text("lmb_")
    button(page, "Revoke Laptop").click()
    confirm(page, "Revoke")
    expect(page.get_by_text("None yet")).to_be_visible()
    page.get_by_label("Entity").select_option("sibling")
    page.wait_for_url("**/sibling/mind")


def test_a_read_only_token_logs_in_changes_nothing_and_logs_out(visitor, site, mind, entity):
    mind.add_moment("Only to be read")
    visitor.goto("/login")
    visitor.get_by_label("Token").fill(site.run(entity, "token", "create", "--read-only"))
    visitor.keyboard.press("Enter")
    visitor.get_by_role("link", name="Only to be read").click()
    expect(visitor.get_by_role("heading", name="Only to be read")).to_be_visible()
    expect(button(visitor, "Release")).to_have_count(0)
    [cookie] = visitor.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")
    button(visitor, "Switch to the dark theme").click()
    button(visitor, "Log out").click()
    expect(button(visitor, "Log in")).to_be_visible()
    expect(visitor.locator("html")).to_have_attribute("data-theme", "dark")
    assert visitor.context.cookies() == []


def test_markup_in_every_field_stays_text(mind, page, entity):
    labels = {"person": MARKUP, "project": MARKUP}
    records = [
        mind.add_moment(MARKUP, [MARKUP], **labels),
        mind.add_insight(MARKUP, **labels),
        mind.add_decision(MARKUP, MARKUP, [MARKUP], **labels),
        mind.record_session(MARKUP, MARKUP, [MARKUP], MARKUP, MARKUP, **labels),
        mind.archive_conversation(MARKUP, f"Sam: {MARKUP}", MARKUP, MARKUP, **labels),
        mind.add_wisdom(MARKUP, MARKUP, MARKUP),
        mind.capture_inner_state(MARKUP, MARKUP, [MARKUP], MARKUP, person=MARKUP),
        mind.record_emotional_state(MARKUP, 5, [MARKUP]),
        mind.record_emotional_state("joy", 9, [MARKUP], person=MARKUP),
        mind.send_message(MARKUP),
    ]
    for _ in range(2):  # A duplicate, for the dream to quote.
        mind.add_moment(f"{MARKUP} The harbour ferry is late again.")
    mind.set_profile("contacts", MARKUP, MARKUP)
    paths = [f"memory/{record['id']}" for record in (*records, mind.dream())]
    for path in (*paths, "?q=img", "contacts", "chat", "feelings", "map?q=img&colour=project"):
        page.goto(f"/{entity}/mind/{path}")
        expect(page.get_by_text(MARKUP).filter(visible=True).first).to_be_visible()
        expect(page.locator("#evil, img[src=x]")).to_have_count(0)
