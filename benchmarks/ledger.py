"""Reading the mood with ten events in the ledger, and with a million. The two take turns.

python -m benchmarks.ledger [--events 1000000]
"""

import argparse
import random
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.timing import print_table
from limbica.domain.entities import EntityName
from limbica.domain.mood.emotions import EMOTIONS
from limbica.domain.times import MINUTE
from limbica.operations.core.mind import Mind
from limbica.operations.mood import feelings
from limbica.runtime.app import App
from limbica.settings import Settings

BATCH = 10_000


def fill(app: App, entity: EntityName, events: int) -> None:
    dice, mind = random.Random(0), Mind(app.services, entity)
    mind.create_entity()
    times = range(mind.now - events * 5 * MINUTE, mind.now, 5 * MINUTE)
    for first in range(0, events, BATCH):
        batch = [
            feelings.feeling(
                at, dice.choice(list(EMOTIONS)), 0.5, person=dice.choice(["Ana", "Bo"])
            )
            for at in times[first : first + BATCH]
        ]
        with mind.writing() as tx:
            feelings.enter(tx, batch)


def measure(home: Path, sizes: list[int]) -> list[list[object]]:
    seconds: dict[int, list[float]] = {size: [] for size in sizes}
    with App(Settings(home)) as app:
        for size in sizes:
            fill(app, EntityName(name=f"events-{size}"), size)
        for size in sizes * 500:
            start = time.perf_counter()
            app.call("get_mood", {}, entity=EntityName(name=f"events-{size}"))
            seconds[size].append(time.perf_counter() - start)
    return [[f"{size:,}", median(seconds[size]) * 1000] for size in sizes]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    with tempfile.TemporaryDirectory() as folder:
        rows = measure(Path(folder), [10, 100, parser.parse_args().events])
    print_table(["Events", "`get_mood`, median ms"], rows)
