"""Kill writing processes, and then the resident process. No acknowledged write may go or double.

python -m benchmarks.kills [--kills 200]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from benchmarks.resident_kills import Outcome, kill_under_clients
from benchmarks.timing import print_table
from limbica.runtime.app import App
from limbica.settings import Settings

WRITERS = 8
# Each embeds in the background, as any client does, so that kills land there too.
WRITER = """
import json, random, sys
from limbica import Limbica
words = sys.argv[2].split()
dice, memory = random.Random(sys.argv[1]), Limbica.open()
while True:
    text = " ".join(dice.sample(words, 7))
    print(memory.add_moment(text)["id"], text, flush=True)
"""
WORDS = """anchor bakery canyon dolphin engine forest glacier hammer island jungle kettle lantern
meadow needle orchard piano quarry river saddle temple umbrella violin window yacht zebra apricot
bridge castle desert eagle falcon garden harbour igloo jacket kitten lemon mirror nurse oyster
pepper queen rocket spider tractor uniform volcano walnut"""


def write_until_killed(home: Path, seed: int) -> dict[str, str]:
    """The ids and texts that one process acknowledged."""
    dice = random.Random(seed)
    command = [sys.executable, "-c", WRITER, str(seed), WORDS]
    with tempfile.TemporaryFile("w+") as output:
        writer = subprocess.Popen(
            command, stdout=output, env=os.environ | {"LIMBICA_HOME": str(home)}
        )
        # Most die while they write; the rest while they start, open the store or migrate it.
        while dice.random() < 0.995 and not os.fstat(output.fileno()).st_size:
            time.sleep(0.01)
        time.sleep(dice.random() ** 3 * 2)
        if writer.poll() is not None:
            raise RuntimeError("A writer failed by itself.")
        writer.kill()
        writer.wait()
        output.seek(0)
        return dict(line[:-1].split(" ", 1) for line in output if line.endswith("\n"))


def kill_writers(home: Path, kills: int) -> Outcome:
    acknowledged: dict[str, str] = {}
    with ThreadPoolExecutor(WRITERS) as pool:
        for written in pool.map(lambda seed: write_until_killed(home, seed), range(kills)):
            acknowledged |= written
    return Outcome(acknowledged, 0, len(psutil.Process().children()))


def kill_resident(home: Path, kills: int) -> Outcome:
    return kill_under_clients(home, kills, lambda dice: " ".join(dice.sample(WORDS.split(), 7)))


def faults(home: Path, outcome: Outcome) -> dict[str, int]:
    with App(Settings(home)) as app:
        while app.call("embed_pending", {})["pending"]:
            pass
        missed = 0
        for memory_id, text in outcome.acknowledged.items():
            found = app.call("search_memories", {"query": text, "mode": "semantic", "limit": 5})
            missed += (memory_id, text) not in [(one["id"], one["text"]) for one in found["items"]]
        texts, cursor = Counter[str](), None
        while True:
            page = app.call("get_moments", {"limit": 100, "cursor": cursor})
            texts.update(one["event"] for one in page["items"])
            if not (cursor := page["next_cursor"]):
                break
        doubled = texts.total() - len(texts)
        problems = app.services.database.problems()
    return {
        "Lost, or not found by meaning": missed,
        "Doubled": doubled,
        "Clients that hung or failed": outcome.failed,
        "Processes left": outcome.left_behind,
        "Integrity problems": len(problems),
    }


if __name__ == "__main__":
    targets = {"writers": kill_writers, "resident": kill_resident}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="of each kind")
    parser.add_argument("--only", choices=targets)
    options = parser.parse_args()
    rows, is_sound = [], True
    for target in [options.only] if options.only else targets:
        with tempfile.TemporaryDirectory() as folder:
            outcome = targets[target](Path(folder), options.kills)
            found = faults(Path(folder), outcome)
        rows.append([target, options.kills, f"{len(outcome.acknowledged):,}", *found.values()])
        is_sound &= not any(found.values())
    print_table(["Killed", "Kills", "Acknowledged writes", *found], rows)
    sys.exit(not is_sound)
