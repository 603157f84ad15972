import zipfile

from playwright.sync_api import expect

from tests.operations.memory.test_notes import encoded_image
from tests.support.browser import assert_usable


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def confirm(page, name):
    button(page.get_by_role("dialog"), name).click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    # A closed dialog has no role, but its labels stay until it is removed.
    expect(page.locator("dialog:has(form)")).to_have_count(0)


def test_an_empty_mind_says_what_to_do_and_then_follows_changes(page, mind):
    expect(page.get_by_text("Connect a client in Settings")).to_be_visible()
    mind.add_moment("The first thing that happened")
    expect(page.get_by_role("link", name="The first thing that happened")).to_be_visible()


def test_search_and_filters(mind, page):
    mind.add_moment("We agreed on the subscription tiers", tags="money", project="shop")
    mind.add_moment("Sam adopted a greyhound", date="2020-05-05")
    mind.add_decision("Raise prices in spring", project="shop")
    cards = page.locator(".card")
    expect(cards).to_have_count(3)
    page.keyboard.press("/")
    page.keyboard.type("who has a dog?")
    expect(cards.first).to_contain_text("greyhound")
    expect(cards.first).to_contain_text("match: meaning")
    page.get_by_role("link", name="Decisions").click()
    expect(page.get_by_role("heading", name="Decisions")).to_be_visible()
    expect(page.get_by_text("greyhound")).to_have_count(0)

    page.get_by_role("searchbox").fill("")
    expect(cards).to_have_count(1)
    page.wait_for_url("**/decisions")
    page.get_by_role("link", name="Everything").click()
    page.get_by_label("Project").select_option("shop")
    expect(cards).to_have_count(2)
    page.get_by_label("Tag").select_option("money")
    expect(cards).to_have_count(1)
    button(page, "Clear filters").click()
    page.get_by_label("To", exact=True).fill("2020-05-05")
    expect(cards).to_have_count(1)
    page.reload()
    expect(cards).to_contain_text(["greyhound"])


def test_more_cards_load_on_request(mind, page):
    for number in range(35):
        mind.add_moment(f"Note {number}")
    page.reload()
    button(page, "Show more").click()
    expect(page.locator(".card")).to_have_count(35)


def test_edit_merge_and_release(mind, page, entity):
    kept = mind.store_screenshot(encoded_image(), "The login page is blank", tags="ui")
    mind.add_moment("Login page shows nothing", tags="bug")
    page.goto(f"/{entity}/mind/memory/{kept['id']}")
    expect(page.get_by_role("img", name="The login page is blank")).to_have_js_property(
        "naturalWidth", 64
    )

    button(page, "Edit").click()
    page.get_by_label("Event").fill("The login page is blank in Safari")
    assert_usable(page)
    confirm(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Safari")

    button(page, "Merge").click()
    page.get_by_label("Login page shows nothing").check()
    confirm(page, "Merge")
    [merged] = mind.get_moments()["items"]
    assert (merged["event"], merged["tags"]) == ("The login page is blank in Safari", ["ui", "bug"])

    button(page, "Release").click()
    page.keyboard.press("Escape")
    assert mind.get_moments()["items"]
    button(page, "Release").click()
    confirm(page, "Release")
    expect(page.get_by_role("heading", name="Nothing here yet")).to_be_visible()
    assert mind.get_moments()["items"] == []


def test_a_trace_is_retold_and_protected(mind, page, entity):
    trace = mind.capture_inner_state("The first telling", "relief")
    page.goto(f"/{entity}/mind/memory/{trace['id']}")
    button(page, "Edit").click()
    page.get_by_label("Narrative").fill("The second telling")
    confirm(page, "Save")
    expect(page.locator(".versions")).to_contain_text("The first telling")
    button(page, "Protect").click()
    expect(page.get_by_text("vivid · protected")).to_be_visible()


def test_sessions_and_messages_are_deleted(mind, page, entity):
    mind.record_session("An old session")
    mind.send_message("An old message")
    for category, text in (("Sessions", "An old session"), ("Group chat", "An old message")):
        page.get_by_role("navigation", name="Categories").get_by_role("link", name=category).click()
        page.get_by_role("link", name=text).click()
        button(page, "Delete").click()
        confirm(page, "Delete")
        expect(page.get_by_role("heading", name="Nothing here yet")).to_be_visible()
    assert mind.get_sessions()["items"] == mind.get_messages()["items"] == []


def test_an_entry_about_the_self_is_added_edited_and_removed(mind, page):
    page.get_by_role("link", name="Values").click()
    button(page, "Add").click()
    page.get_by_label("Name").fill("Care / craft")
    page.get_by_label("Text").fill("Check twice")
    confirm(page, "Add")
    page.get_by_role("link", name="Care / craft").click()
    button(page, "Edit").click()
    page.get_by_label("Text").fill("Check three times")
    confirm(page, "Save")
    expect(page.locator(".versions")).to_contain_text("Check twice")
    button(page, "Remove").click()
    confirm(page, "Remove")
    assert mind.get_profile()["items"] == []


def test_the_backup_downloads(mind, page):
    mind.add_moment("Worth keeping")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download backup").click()
    with zipfile.ZipFile(download.value.path()) as backup:
        assert any(b"Worth keeping" in backup.read(name) for name in backup.namelist())


def test_a_missing_memory_is_an_error_that_says_so(page, entity):
    page.goto(f"/{entity}/mind/memory/nothing")
    expect(page.get_by_role("alert")).to_have_text(
        "This is no longer here. It may have been released, merged or deleted."
    )
    page.goto("about:blank")
    assert all("status of 404" in problem for problem in page.problems)
    page.problems.clear()
