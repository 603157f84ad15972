"""What a page says is what the store holds, and what a button does can be taken back."""

import json

import pytest
from playwright.sync_api import expect

from limbica.domain.times import to_iso
from limbica.runtime.app import system_clock
from limbica.text import digest
from tests.support.agent import Clock
from tests.support.browser import DARK_PHONE, assert_usable, watched_page
from tests.support.folders import repository
from tests.support.oauth import Connector
from tests.support.processes import run_cli
from tests.support.server import served
from tests.support.transcript_files import write_work
from tests.surfaces.portal.test_cards import button, confirm
from tests.surfaces.portal.test_consent import local  # noqa: F401 - a fixture.
from tests.surfaces.portal.test_learned import RULE, note


def test_the_count_is_of_every_conversation_that_has_the_word(mind, page, entity):
    date = to_iso(system_clock())
    talks = [
        {"origin": digest(n), "title": f"Chat {n}", "source": "test", "date": date}
        | {"messages": [{"key": digest(n), "role": "user", "date": date, "text": f"{word} {n}"}]}
        for n, word in enumerate(["A pelican"] * 115 + ["An invoice"] * 5)
    ]
    mind.call("import_memories", {"conversations": talks})
    page.goto(f"/{entity}/mind/conversations?q=pelican")
    expect(page.get_by_text("115 found.")).to_be_visible()


def test_every_match_in_a_conversation_is_reached(mind, open_page, entity):
    filler = "Nothing to see here. " * 400
    lines = [f"User: 😀 a Blue heron, and a blue  heron\nAssistant: {filler} blue heron {filler}"]
    lines += [f"User: {filler}\nAssistant: {filler}"] * 3 + ["User: ```\nblue heron\n```"]
    talk = mind.archive_conversation("Birds", "\n".join(lines))["id"]
    page = open_page(**DARK_PHONE)
    page.goto(f"/{entity}/mind/memory/{talk}")
    page.get_by_label("Find in this conversation").fill("blue heron")
    for place, n in ((1, 1), (2, 1), (3, 2), (4, 9), (1, 1)):
        expect(page.locator(".find")).to_contain_text(f"{place} of 4")
        mark = page.locator(f".turn[data-n='{n}'] mark")
        expect(mark).to_have_text("blue heron", ignore_case=True)
        expect(mark).to_be_in_viewport()
        button(page, "Next").click()
    assert_usable(page)
    button(page, "Previous").click()
    expect(page.locator(".find")).to_contain_text("1 of 4")


def test_choosing_a_category_keeps_the_filters(mind, page, entity):
    mind.add_decision("Raise prices", project="shop", tags="money")
    mind.add_decision("Write more", project="blog")
    page.goto(f"/{entity}/mind?project=shop&tag=money")
    page.get_by_role("link", name="Decisions").click()
    expect(page.get_by_role("heading", name="Decisions")).to_be_visible()
    expect(page.get_by_label("Project")).to_have_value("shop")
    expect(page.locator(".card")).to_have_count(1)


def slow_double_click(page, target, moved):
    """Its second click comes once the next row is under the pointer."""
    box = target.bounding_box()
    page.mouse.move(box["x"] + 8, box["y"] + 8)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        moved()


def test_a_double_click_closes_one_thread_and_that_can_be_undone(mind, page, entity):
    mind.record_session("Began", open_threads=["Refunds", "Coupons"], project="shop")
    page.goto(f"/{entity}/mind/learned?kind=thread")
    rows = page.locator(".notes > li")
    slow_double_click(page, button(rows.first, "Close"), lambda: expect(rows).to_have_count(1))
    button(page.locator(".toast"), "Undo").click()
    expect(rows).to_have_count(2)
    briefing = mind.get_startup("shop")["text"]
    assert ("Refunds" in briefing, "Coupons" in briefing) == (True, True)


def test_settling_is_done_once_and_can_be_undone(mind, page, entity):
    texts = [f"The standup is at {time} on Tuesdays." for time in ("9:30", "10:00")]
    texts += [f"The staging server listens on port {port}." for port in (8443, 9443)]
    saved = [mind.add_moment(text)["id"] for text in texts]
    mind.dream()
    page.goto(f"/{entity}/mind/learned")
    pairs = page.locator(".pair")
    for choice in ("The earlier one is right", "Both are true"):
        slow_double_click(page, button(pairs.first, choice), lambda: expect(pairs).to_have_count(1))
        button(page.locator(".toast"), "Undo").click()
        expect(pairs).to_have_count(2)
        assert not any(mind.get_memory(one)["superseded_by"] for one in saved)


def test_a_recorded_thread_is_reopened_from_the_closed_ones(mind, page, entity):
    session = mind.record_session("Began", open_threads=["Refunds"], project="shop")["id"]
    mind.close_thread(f"{session}#1")
    page.goto(f"/{entity}/mind/learned?kind=thread&past=1")
    button(note(page, "Refunds"), "Reopen").click()
    expect(button(note(page, "Refunds"), "Close")).to_be_visible()
    assert "Refunds" in mind.get_startup("shop")["text"]


def test_told_gives_the_threads_that_were_told_and_marks_what_changed(mind, page, entity):
    mind.record_session("Old work", open_threads=["Refunds", "Coupons"], project="shop")
    mind.record_session("New work", project="shop")
    edited, same = (mind.add_decision(one, project="shop") for one in ("Ship in May", "Hire Ann"))
    assert "Old work" not in mind.get_startup("shop", session="s")["text"]
    mind.update_memory(edited["id"], decision="Ship in June")
    mind.update_memory(same["id"], pinned=True)
    page.goto(f"/{entity}/mind/activity")
    page.locator(".briefing summary").click()
    told = page.locator(".briefing dd")
    expect(told).to_have_count(5)
    expect(told.filter(has_text="Changed since")).to_contain_text(["Ship in June"])
    assert {"Refunds", "Coupons", "New work", "Hire Ann"} < set(told.all_inner_texts())


def test_a_guard_shows_its_stops_and_is_cleared(talk, site, mind, page, entity, tmp_path):
    def is_stopped(session):
        call = {"tool_name": "Bash", "tool_input": {"command": "npm install"}}
        given = json.dumps(
            call | {"session_id": session, "cwd": str(repository(tmp_path / "shop"))}
        )
        return (
            "deny"
            in run_cli("--entity", entity, "hook", "before-tool", env=site.env, input=given).stdout
        )

    talk("Never run npm.", "Understood.")
    assert is_stopped("first")
    page.goto(f"/{entity}/mind/activity")
    expect(page.locator(".timeline .stop")).to_contain_text("Never run npm.")
    page.goto(f"/{entity}/mind/learned")
    expect(page.locator(".guards code")).to_have_text("npm")
    button(page, "Change what it stops").click()
    page.get_by_label("Commands").fill("")
    confirm(page, "Save")
    expect(page.locator(".guards")).to_contain_text("Stops nothing")
    assert not is_stopped("second")


def test_outcomes_the_card_and_a_files_history_are_shown(site, mind, open_page, entity, tmp_path):
    steps = [("user", "The cart total is wrong with a coupon."), ("wrote", "src/cart.py")]
    steps += [("ran", "pytest"), ("assistant", "Fixed: the coupon was applied twice in the total.")]
    path = write_work(tmp_path / "work.jsonl", [*steps, ("user", "It works now.")], Clock())
    site.run(entity, "import", path, "--project", "shop")
    page = open_page(**DARK_PHONE)
    page.goto(f"/{entity}/mind/projects")
    expect(page.locator("main")).to_contain_text("pytest")
    page.get_by_label("The path of a file").fill("src/cart.py")
    expect(page.locator(".notes")).to_contain_text("applied twice")
    assert_usable(page)
    page.locator(".notes a").click()
    page.get_by_text("How the work ended").click()
    expect(page.locator(".outcomes")).to_contain_text("Worked")
    assert_usable(page)


def test_a_move_offers_the_projects_and_can_be_undone(talk, mind, page, entity):
    talk(RULE, "Understood.")
    mind.add_moment("Tides", project="tide-atlas")
    page.goto(f"/{entity}/mind/learned")
    button(note(page, RULE), "Move").click()
    page.get_by_role("dialog").get_by_label("Project").select_option(label="A new project…")
    page.get_by_label("New name").fill("Tide-Atlas")
    confirm(page, "Move")
    assert f"“{RULE}”" in mind.get_startup("tide-atlas")["text"]
    button(page.locator(".toast"), "Undo").click()
    expect(note(page, RULE)).to_contain_text("shop")
    assert f"“{RULE}”" in mind.get_startup("shop")["text"]
    assert RULE not in mind.get_startup("tide-atlas")["text"]


def test_dialogs_list_what_goes_and_notices_are_plain(talk, mind, page, entity):
    talk(RULE, "Understood.")
    [rule] = mind.get_learned()["items"]
    page.goto(f"/{entity}/mind/memory/{rule['learned']['source']['id']}")
    button(page, "Correct message 1").click()
    page.get_by_label("Text").fill("Hello.")
    button(page.get_by_role("dialog"), "Save").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(RULE)
    confirm(page, "Cancel")
    button(page, "Release").click()
    expect(page.locator(".consequences")).to_contain_text("2 messages are erased")
    expect(page.locator(".consequences li")).to_contain_text([RULE])
    assert mind.get_learned()["items"] == [rule]
    confirm(page, "Release")
    assert mind.get_learned()["items"] == []
    assert not set("`*") & set(page.locator(".toast").inner_text())


def test_hosts_are_described_as_doctor_describes_them(browser, user):
    for host in ("claude-code", "claude-desktop"):
        user.limbica("install", host)
    user.write(".claude/settings.json", {})
    found = json.loads(user.limbica("doctor", "--json", check=False).stdout)
    [words] = {one["message"] for one in found["checks"] if one["check"] == "claude-code"}
    with (
        served("--quiet", env={"HOME": str(user.home)}) as server,
        watched_page(browser, server.url) as page,
    ):
        port = server.url.rpartition(":")[2]
        page.goto(user.limbica("open", "--no-browser", "--port", port).stdout.strip())
        page.goto(f"{server.url}/home/settings?tab=hosts")
        broken = page.locator(".causes > li").filter(has_text="Claude Code")
        expect(broken).to_contain_text("Not working")
        expect(broken).to_contain_text(words.partition(". ")[0])
        expect(page.locator(".causes > li")).to_have_count(2)
        assert not {"`", "Gives reminders"} & {
            *(text := page.inner_text("main")),
            *text.split("\n"),
        }


def test_a_tokens_entity_is_chosen(site, page, entity):
    workspace = entity.partition("/")[0]
    site.run(f"{workspace}/work", "remember", "Hello")
    page.goto(f"/{workspace}/settings?tab=tokens")
    button(page, "New token").click()
    page.get_by_role("dialog").get_by_label("Entity").select_option("work")
    confirm(page, "Create")
    tokens = json.loads(site.run(entity, "token", "list", "--json"))["items"]
    assert [one["entity"] for one in tokens if one["workspace"] == workspace] == ["work"]


@pytest.mark.parametrize("login", ["plain", "read-only", "owner"])
def test_whoever_allowed_an_app_sees_it_and_ends_it(browser, local, login):  # noqa: F811
    token, stranger = local.token("other/agent", read_only=login == "read-only"), local.token()
    for giver in (token, stranger):
        Connector(local.client()).connect(local.client(giver))
    with watched_page(browser, local.url) as page:
        if login == "owner":
            page.goto(local.app.login_link(local.app.entity, local.url))
        else:
            page.request.post(f"{local.url}/login", data={"token": token})
        page.goto(f"{local.url}/{'home' if login == 'owner' else 'other'}/settings?tab=tokens")
        apps = page.locator("li").filter(has_text="Connected through")
        expect(apps).to_have_count(2 if login == "owner" else 1)
        apps.filter(has_text="other/agent").get_by_role("button").click()
        confirm(page, "Disconnect")
    assert [one["workspace"] for one in local.app.admin.tokens() if one["oauth"]] == ["home"]


def test_consent_says_what_was_chosen_and_enter_answers_nothing(browser, local):  # noqa: F811
    consent = local.url + Connector(local.client()).authorize().headers["Location"]
    with watched_page(browser, local.url) as page:
        page.request.post(f"{local.url}/login", data={"token": local.token()})
        page.goto(consent)
        expect(page.get_by_text("change or erase")).to_be_visible()
        sent = []
        page.route("**/api/consent?*", lambda route: sent.append(route.request.post_data_json))
        page.get_by_label("Read-only").check()
        page.keyboard.press("Enter")
        expect(page.get_by_text("change or erase")).to_have_count(0)
        with page.expect_request("**/api/consent?*"):
            button(page, "Allow").click()
        expect(button(page, "Allow")).to_be_disabled()
        assert sent == [{"allow": True, "entity": "home/agent", "read_only": True}]
