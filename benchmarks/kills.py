"""Eight processes write to one store while being killed at random. No acknowledged write may go.

python -m benchmarks.kills [--kills 200]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.timing import print_table
from limbica.app import App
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


def measure(home: Path, kills: int) -> dict[str, int]:
    acknowledged: dict[str, str] = {}
    with ThreadPoolExecutor(WRITERS) as pool:
        for written in pool.map(lambda seed: write_until_killed(home, seed), range(kills)):
            acknowledged |= written
    with App(Settings(home)) as app:
        while app.call("embed_pending", {})["pending"]:
            pass
        missed = 0
        for memory_id, text in acknowledged.items():
            found = app.call("search_memories", {"query": text, "mode": "semantic", "limit": 5})
            missed += (memory_id, text) not in [
                (item["id"], item["text"]) for item in found["items"]
            ]
        problems = app.services.database.problems()
    return {
        "Kills": kills,
        "Acknowledged writes": len(acknowledged),
        "Lost, or not found by meaning": missed,
        "Integrity problems": len(problems),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    with tempfile.TemporaryDirectory() as folder:
        results = measure(Path(folder), parser.parse_args().kills)
    print_table(results, [[f"{number:,}" for number in results.values()]])
    sys.exit(any(list(results.values())[2:]))
