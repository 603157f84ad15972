"""Take the manual's pictures of the portal, from the demo in a scratch store: make screenshots."""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from tests.support.browser import chromium, watched_page
from tests.support.processes import run_cli
from tests.support.server import served

MIND = "/demo/agent/mind"
WINDOW = {"width": 1400, "height": 900}
_DRAWING_MILLISECONDS = 2_000  # Charts and the map fade in.


def photograph(page: Page, folder: Path, conversation: str) -> None:
    def save(name: str) -> None:
        page.wait_for_timeout(_DRAWING_MILLISECONDS)
        page.screenshot(path=folder / f"portal-{name}.png")

    views = {
        "cards": "",
        "conversation": f"/memory/{conversation}?message=2",
        "map": "/map",
    }
    for name, path in views.items():
        page.goto(MIND + path)
        save(name)
    page.goto(f"{MIND}/learned")
    page.locator(".notes").first.evaluate("notes => notes.scrollIntoView({block: 'center'})")
    save("learned")
    page.goto(f"{MIND}/activity")
    page.get_by_label("Prompt", exact=True).fill("The import of trap photos has stopped again")
    page.get_by_label("Project").select_option("moth-survey")
    page.get_by_role("button", name="Try it").click()
    save("activity")
    page.emulate_media(color_scheme="dark")
    page.goto(f"{MIND}/feelings")
    save("feelings")


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        env = {"LIMBICA_HOME": home, "LIMBICA_ENTITY": "demo/agent", "LIMBICA_RESIDENT": "0"}
        run_cli("demo", env=env)
        found = run_cli("search", "trap photos", "--type", "conversation", "--json", env=env)
        with (
            served("--quiet", env=env) as server,
            chromium() as browser,
            watched_page(browser, server.url, base_url=server.url, viewport=WINDOW) as page,
        ):
            port = server.url.rpartition(":")[2]
            page.goto(run_cli("open", "--no-browser", "--port", port, env=env).stdout.strip())
            photograph(page, folder, json.loads(found.stdout)["items"][0]["id"])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
