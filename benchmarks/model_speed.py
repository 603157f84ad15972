"""What each embedding model costs. Needs Linux.

python -m benchmarks.model_speed

Each has a store of the 200 notes in languages.tsv, and they take turns.
"""

import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import anyio

from benchmarks import languages
from benchmarks.client import run_limbica
from benchmarks.products import LIMBICA, stop_resident
from benchmarks.session_speed import peak_megabytes
from benchmarks.timing import print_table
from limbica.models.names import HUB_NAMES

ROUNDS = 8


def one_round(home: Path, questions: list[str]) -> dict[str, float]:
    start, times = time.perf_counter(), []
    with LIMBICA.start(home) as session:
        for question in questions:
            LIMBICA.find(session, question)
            times.append(time.perf_counter() - start)
            start = time.perf_counter()
        peak = peak_megabytes(home)
    stop_resident(home)
    return {
        "A cold start to the first search, s": times[0],
        "A search, ms": 1000 * median(times[1:]),
        "The resident process's peak memory, MB": peak,
    }


def main() -> None:
    notes = languages.load_notes()
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        for model in HUB_NAMES:
            anyio.run(languages.store, Path(folder, model), notes)
            run_limbica(Path(folder, model), "model", model)
            stop_resident(Path(folder, model))
        for number in range(ROUNDS):
            questions = [note.in_english for note in notes[number::4]]
            for model in HUB_NAMES:
                for label, value in one_round(Path(folder, model), questions).items():
                    figures[label][model].append(value)
    rows = ([label, *map(median, found.values())] for label, found in figures.items())
    print_table(["Median", *HUB_NAMES, "Ratio"], ([*row, row[2] / row[1]] for row in rows))


if __name__ == "__main__":
    main()
