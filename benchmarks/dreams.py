"""What a night's dream costs, by how much is stored and how much is new.

python -m benchmarks.dreams path/to/locomo10.json
"""

import argparse
import time
from itertools import islice
from pathlib import Path

from benchmarks.large_stores import copy_of_store, moments
from benchmarks.timing import print_table
from limbica.runtime.app import App
from limbica.settings import Settings

SIZES = (10_000, 100_000)
NEW = (0, 100, 1_000)


def nights(data: Path, size: int) -> list[float]:
    seconds = []
    unseen = islice(moments(data), size, None)
    with copy_of_store(data, size) as home, App(Settings(home)) as app:
        for new in NEW:
            for moment in islice(unseen, new):
                app.call("add_moment", moment)
            while app.call("search_memories", {"query": "ready"})["pending"]:
                pass  # By night, the day's memories have their vectors and the index is loaded.
            start = time.perf_counter()
            app.call("dream", {})
            seconds.append(time.perf_counter() - start)
    return seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="locomo10.json")
    data = parser.parse_args().data
    rows = [[f"{size:,}", *nights(data, size)] for size in SIZES]
    print_table(["Stored", *(f"{new:,} new, s" for new in NEW)], rows)
