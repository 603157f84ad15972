"""What was learned, and what the model was told."""

from playwright.sync_api import expect

from tests.support.browser import DARK_PHONE, assert_usable
from tests.surfaces.portal.test_cards import button, confirm
from tests.surfaces.portal.test_views import MARKUP

RULE = "Never run db:push against staging."
THREAD = "Don't let me forget the flaky cart test."


def note(page, words):
    return page.locator(".notes > li").filter(has_text=words)


def test_a_note_leads_to_its_message_and_is_pinned_edited_moved_and_released(talk, mind, page):
    talk("Add a coupon field.", "Added.", RULE, "Understood.", THREAD, "I won't.")
    page.get_by_role("link", name="Learned").click()
    page.get_by_role("link", name="Rules").click()
    expect(page.locator(".notes > li")).to_have_count(1)
    page.get_by_role("link", name="See where it was said").click()
    expect(page.locator(".turn.target")).to_contain_text(RULE)
    page.get_by_role("link", name="Back", exact=True).click()

    rule = note(page, "db:push")
    button(rule, "Pin").click()
    expect(rule).to_contain_text("Pinned")
    button(rule, "Edit").click()
    page.get_by_label("Content").fill("Never run db:push anywhere.")
    confirm(page, "Save")
    button(rule, "Move").click()
    page.get_by_role("dialog").get_by_label("Project").select_option(label="A new project…")
    page.get_by_label("New name").fill("billing")
    confirm(page, "Move")
    [stored] = mind.get_learned(kind="rule")["items"]
    assert (stored["text"], stored["project"], stored["pinned"]) == (
        "Never run db:push anywhere.",
        "billing",
        True,
    )
    page.get_by_label("Project").select_option("shop")
    expect(page.get_by_role("heading", name="None of these")).to_be_visible()
    page.get_by_label("Project").select_option("billing")
    button(rule, "Release").click()
    page.get_by_label("Also forget the message").check()
    confirm(page, "Release")
    assert mind.search_memories("db:push", mode="keyword")["items"] == []


def test_threads_are_closed_and_reopened(talk, mind, page, entity):
    talk(THREAD, "I won't.")
    mind.record_session("Started gift cards", open_threads=["Refunds"])
    page.goto(f"/{entity}/mind/learned?kind=thread")
    for words in ("Refunds", "flaky"):
        button(note(page, words), "Close").click()
        expect(note(page, words)).to_have_count(0)
    assert mind.get_learned(kind="thread")["items"] == []
    page.get_by_label("Show replaced and closed").check()
    button(note(page, "flaky"), "Reopen").click()
    expect(button(note(page, "flaky"), "Close")).to_be_visible()


def test_one_supersession_is_undone_and_another_stays(talk, mind, page, entity):
    talk(RULE, "Understood.")
    [rule] = mind.get_learned()["items"]
    other = mind.add_insight("Staging is frozen.")["id"]
    newer = mind.add_insight("Pushing to staging is fine now.", supersedes=rule["id"])["id"]
    mind.update_memory(newer, supersedes=other)
    page.goto(f"/{entity}/mind/learned?past=1")
    expect(note(page, RULE)).to_contain_text("Replaced")
    button(page, "Make current again").click()
    expect(note(page, RULE)).not_to_contain_text("Replaced")
    assert [mind.get_memory(one)["superseded_by"] for one in (rule["id"], other)] == [None, newer]


def test_contradictions_are_settled_side_by_side(mind, open_page, entity):
    texts = [f"The standup is at {time} on Tuesdays." for time in ("9:30", "10:00")]
    texts += [f"The staging server listens on port {port}." for port in (8443, 9443)]
    saved = [mind.add_moment(text)["id"] for text in texts]
    mind.dream()
    page = open_page(**DARK_PHONE)
    page.goto(f"/{entity}/mind/learned")
    expect(page.get_by_role("heading", name="2 contradictions to settle")).to_be_visible()
    assert_usable(page)
    button(page.locator(".pair").filter(has_text="standup"), "The earlier one is right").click()
    expect(page.locator(".pair")).to_have_count(1)
    button(page, "Both are true").click()
    expect(page.locator(".pair")).to_have_count(0)
    assert [mind.get_memory(one)["superseded_by"] for one in saved] == [None, saved[0], None, None]


def test_what_was_told_shows_by_session_and_a_trial_records_nothing(talk, mind, open_page, entity):
    talk(RULE, "Understood.")
    prompt = "run db:push against staging"
    mind.get_reminders(prompt, session=MARKUP, project="shop")
    before = mind.get_activity()
    page = open_page(**DARK_PHONE)
    page.goto(f"/{entity}/mind/activity")
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator(".timeline > li")).to_have_count(1)
    expect(page.locator(".timeline .reminder")).to_contain_text(RULE)
    expect(page.locator(".timeline dt")).not_to_be_empty()

    trial = page.locator(".trial")
    page.get_by_label("Prompt", exact=True).fill(prompt)
    button(page, "Try it").click()
    expect(trial.get_by_role("link", name=RULE)).to_be_visible()
    button(page, "Show the briefing").click()
    expect(trial.locator("pre")).to_be_visible()
    expect(trial.locator("pre")).to_contain_text(RULE)
    assert_usable(page)
    page.get_by_label("Project").select_option("personal")
    button(page, "Try it").click()
    expect(trial).to_contain_text("Nothing would be said")
    assert mind.get_activity() == before


def test_a_read_only_login_reads_and_tries_but_is_offered_no_change(talk, visitor, site, entity):
    talk(f"{RULE[:-1]} or {MARKUP}", "Understood.", RULE, "Understood.")
    token = site.run(entity, "token", "create", "--read-only")
    visitor.request.post("/login", data={"token": token})
    visitor.goto(f"/{entity}/mind/learned")
    expect(visitor.locator(".notes")).to_contain_text("db:push")
    expect(visitor.locator("main button")).to_have_count(0)
    assert_usable(visitor)
    visitor.get_by_role("link", name="See where it was said").first.click()
    expect(visitor.locator(".turn.target")).to_be_visible()
    expect(visitor.locator("main button, #evil")).to_have_count(0)
    visitor.get_by_role("link", name="Told").click()
    button(visitor, "Show the briefing").click()
    expect(visitor.locator(".trial pre")).to_contain_text("db:push")


def test_proposals_are_kept_edited_and_dropped(talk, mind, open_page, entity):
    talk("use deno", "Ok.", "use caddy", "Ok.", "use htmx", "Ok.")
    page = open_page(**DARK_PHONE)
    page.goto(f"/{entity}/mind/learned")
    proposed = page.locator(".proposals .notes > li")
    expect(proposed).to_have_count(3)
    assert_usable(page)
    button(proposed.filter(has_text="deno"), "Keep").click()
    expect(proposed).to_have_count(2)
    button(proposed.filter(has_text="caddy"), "Edit").click()
    page.get_by_label("Content").fill("Always serve with caddy.")
    confirm(page, "Save")
    expect(proposed).to_have_count(1)
    button(proposed, "Drop").click()
    expect(page.locator(".proposals")).to_have_count(0)
    kept = {one["text"]: one["learned"]["by"] for one in mind.get_learned()["items"]}
    assert kept == {"use deno": "user", "Always serve with caddy.": "user"}
