"""How fast the portal shows 10,000 memories, in real Chromium, from a server that just started.

python -m benchmarks.portal path/to/locomo10.json
"""

import argparse
import time
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page

from benchmarks.large_stores import copy_of_store
from benchmarks.timing import print_table
from tests.support.browser import chromium
from tests.support.processes import run_cli
from tests.support.server import served

SIZE = 10_000
VISITS = 7
NEXT_FRAME = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# One step of panning in every frame, for the times between frames.
PAN = """async (canvas) => {
  const times = [];
  for (let frame = 0; frame <= 180; frame += 1) {
    const key = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"][(frame >> 2) % 4];
    canvas.dispatchEvent(new KeyboardEvent("keydown", { key }));
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, place) => time - times[place]);
}"""


def seconds_until(page: Page, url: str, selector: str) -> float:
    start = time.perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_function(f"() => document.querySelector('{selector}')")
    page.evaluate(NEXT_FRAME)
    return time.perf_counter() - start


def first_visit(data: Path, picture: Path | None) -> dict[str, float]:
    with copy_of_store(data, SIZE) as home:
        env = {"LIMBICA_HOME": str(home)}
        with served("--quiet", env=env) as server, chromium() as browser:
            page = browser.new_page(viewport={"width": 1400, "height": 900})
            port = server.url.rpartition(":")[2]
            link = run_cli("open", "--no-browser", "--port", port, env=env).stdout.strip()
            cards = seconds_until(page, link, ".card")
            drawn = seconds_until(page, f"{server.url}/home/agent/mind/map", "canvas[width]")
            if picture:
                page.screenshot(path=picture)
            frames = page.locator("canvas").evaluate(PAN)
    return {
        "Cards shown, s": cards,
        "Map drawn, s": drawn,
        "Frame while panning, median, ms": median(frames),
        "Frame while panning, 95th percentile, ms": quantiles(frames, n=20)[-1],
    }


def measure(data: Path, picture: Path | None) -> None:
    visits = [first_visit(data, picture) for _ in range(VISITS)]
    figures = {label: [visit[label] for visit in visits] for label in visits[0]}
    print_table(
        [f"{SIZE:,} memories", f"Median of {VISITS}", "Worst"],
        ([label, median(values), max(values)] for label, values in figures.items()),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="locomo10.json")
    parser.add_argument("--picture", type=Path, help="save a screenshot of the map here")
    arguments = parser.parse_args()
    measure(arguments.data, arguments.picture)
