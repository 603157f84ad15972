"""The reader of a conversation."""

from playwright.sync_api import expect

from tests.ingest.samples import claude_code_rows, write_rows
from tests.support.browser import DARK_PHONE, assert_usable, forgive
from tests.surfaces.portal.test_cards import button, confirm
from tests.surfaces.portal.test_views import MARKUP


def long_talk(mind, count, hit):
    messages = [
        {"role": ("assistant", "user")[n % 2], "text": f"Line {n} is about nothing much at all."}
        for n in range(1, count + 1)
    ]
    messages[hit - 1]["text"] = "The spare key is under the zinnias."
    return mind.archive_conversation("A long talk", messages=messages)["id"]


def test_a_hit_opens_at_its_message_and_the_rest_can_be_reached(mind, page, entity):
    long_talk(mind, 1500, hit=1201)
    page.goto(f"/{entity}/mind?q=zinnias&mode=keyword")
    page.get_by_role("link", name="A long talk").click()
    target = page.locator(".turn.target")
    expect(target).to_contain_text("zinnias")
    expect(target).to_be_in_viewport()
    assert page.locator(".turn").count() < 300

    first = page.locator(f'.turn[data-n="{page.locator(".turn").first.get_attribute("data-n")}"]')
    button(page, "Show earlier messages").click()
    expect(page.get_by_text("Line 900 is")).to_be_attached()
    expect(first).to_be_in_viewport()
    button(page, "Go to the end").click()
    expect(page.get_by_text("Line 1500 is")).to_be_in_viewport()
    button(page, "Go to the start").click()
    expect(page.get_by_text("Line 1 is")).to_be_in_viewport()
    button(page, "Read on").click()
    expect(page.get_by_text("Line 400 is")).to_be_attached()
    numbers = page.locator(".turn").evaluate_all("(turns) => turns.map((one) => +one.dataset.n)")
    assert numbers == list(range(1, len(numbers) + 1))


def test_a_hit_deep_in_one_long_message_is_marked(mind, page, entity):
    lines = [f"Line {n} is about nothing much at all." for n in range(1500)]
    lines[1200] = "The spare key is under the zinnias."
    mind.archive_conversation("Notes", messages=[{"role": "user", "text": "\n".join(lines)}])
    page.goto(f"/{entity}/mind?q=zinnias&mode=keyword")
    page.get_by_role("link", name="Notes").click()
    expect(page.locator(".said").get_by_text("zinnias")).to_be_in_viewport()
    page.get_by_role("button", name="characters come before").click()
    expect(page.get_by_text("Line 0 is")).to_be_attached()


def test_one_message_is_corrected_and_another_forgotten(mind, page, entity):
    talk = long_talk(mind, 4, hit=3)
    page.goto(f"/{entity}/mind/memory/{talk}?message=3")
    button(page, "Correct message 1").click()
    page.get_by_label("Text").fill("Corrected.")
    page.get_by_label("Date").fill("2026-01-05T09:30")
    confirm(page, "Save")
    button(page, "Forget message 3").click()
    expect(page.get_by_role("dialog")).to_contain_text("zinnias")
    confirm(page, "Forget")
    expect(page.get_by_role("status")).to_contain_text("backups made before now")
    expect(page.locator(".turn")).to_have_count(3)
    messages = mind.get_conversation(talk, as_messages=True)["messages"]
    assert [one["n"] for one in messages] == [1, 2, 4]
    assert (messages[0]["text"], messages[0]["date"][:10]) == ("Corrected.", "2026-01-05")
    page.goto(f"/{entity}/mind/memory/{talk}?message=3")
    expect(page.get_by_text("Message 3 was forgotten")).to_be_visible()
    forgive(page, "status of 404")


def test_a_session_shows_speakers_actions_and_markup_as_text_on_a_dark_phone(
    mind, open_page, site, entity, tmp_path
):
    answer = f"**Done** with `{MARKUP}`:\n```html\n{MARKUP}\n```"
    rows = claude_code_rows([("user", f"Fix the page {MARKUP}"), ("assistant", answer)])
    [reply] = [row for row in rows if row.get("type") == "assistant"]
    command = {"command": f"make test {MARKUP}"}
    reply["message"]["content"].append(
        {"type": "tool_use", "id": "t1", "name": "Bash", "input": command}
    )
    site.run(entity, "import", write_rows(tmp_path / "session.jsonl", rows))
    [session] = mind.get_conversations()["items"]
    page = open_page(**DARK_PHONE)
    page.goto(f"/{entity}/mind/memory/{session['id']}")
    expect(page.locator(".bubble > header > b")).to_have_text(["User", "Assistant"])
    expect(page.locator(".said .code")).to_have_text(MARKUP)
    expect(page.locator(".agent-actions li")).to_have_text(f"Ranmake test {MARKUP}")
    expect(page.locator("#evil, img[src=x]")).to_have_count(0)
    assert_usable(page)
