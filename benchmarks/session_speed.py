"""What long sessions cost: the prompt hook, a search, a start, memory and intake.

python -m benchmarks.session_speed path/to/beam/chats.jsonl [--released path/to/its/src] [--year]

The stores hold 3 MB and 30 MB of BEAM's chats (Tavakoli et al., 2025), and take turns. They are
built once and kept, as embedding them takes minutes. With --year they hold 3 MB and 300 MB, with
stand-in vectors.
"""

import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import datetime, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.large_stores import CACHE
from benchmarks.products import (
    COMMAND,
    LIMBICA,
    limbica_environment,
    resident_process,
    stop_resident,
)
from benchmarks.session_data import Chat, load_chats, write_session
from benchmarks.stand_in_stores import multiply
from benchmarks.timing import print_table
from limbica.store import schema

SIZES, YEAR_SIZES = (3, 30), (3, 300)
ROUNDS = 60
STARTS = 5
IMPORTED_CHATS = 2
BARE_PYTHON = [sys.executable, "-c", "import argparse, json, sqlite3"]
_PROJECT = "/nowhere/project"
_WORD = re.compile(r"[a-z]{6,}")


def sessions(chats: list[Chat]) -> Iterator[list[tuple[dict[str, str], datetime]]]:
    """The chats' sessions for ever. Each lap swaps a third of the long words, so that it is new."""
    words = sorted(
        {w for c in chats for m in c.messages.values() for w in _WORD.findall(m["text"])}
    )
    for lap in count():
        chosen = random.Random(lap).sample(words, len(words) // 3 if lap else 0)
        swaps = dict(zip(chosen, reversed(chosen), strict=True))
        reword = partial(_WORD.sub, lambda word, swaps=swaps: swaps.get(word[0], word[0]))
        for session in (session for chat in chats for session in chat.sessions):
            yield [
                (
                    {one["role"]: reword(one["text"])},
                    datetime.fromisoformat(one["date"]) - timedelta(days=200 * lap),
                )
                for one in session
            ]


def run(home: Path, *command: str | Path, **options: Any) -> float:
    """The milliseconds of a whole process."""
    options = {"env": limbica_environment(home), "cwd": home, "input": b""} | options
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **options)
    return (time.perf_counter() - start) * 1000


def built_store(chats: list[Chat], megabytes: int, *, stand_in: bool) -> Path:
    built = (
        CACHE
        / f"format-{schema.current_version()}-{'copies' if stand_in else 'sessions'}-{megabytes}"
    )
    if not built.exists():
        print(f"Building a store of {megabytes} MB of sessions in {built}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            home, written = Path(folder) / "home", 0
            home.mkdir()
            for number, turns in enumerate(sessions(chats)):
                if written >= (SIZES[0] if stand_in else megabytes) * 10**6:
                    break
                write_session(Path(folder) / "sessions", str(number), Path(_PROJECT), turns)
                written += sum(len(text) for turn, _ in turns for text in turn.values())
            options = ("--no-embed", "--no-learn") if stand_in else ()
            run(home, COMMAND, "import", *options, Path(folder) / "sessions")
            if stand_in:
                stop_resident(home)
                multiply(home, megabytes // SIZES[0])
                run(home, COMMAND, "call", "embed_pending")  # Writes the index file.
            run(home, COMMAND, "dream")
            stop_resident(home)
            shutil.copytree(home, built)
    return built


def prompt_hook(home: Path) -> Callable[[str], float]:
    """Install into a Claude Code whose home is the data folder, and run its hook as it would."""
    run(home, COMMAND, "install", "claude-code", "--no-capture")
    hooks = json.loads((home / ".claude" / "settings.json").read_bytes())["hooks"]
    command, turns = hooks["UserPromptSubmit"][0]["hooks"][0]["command"], count()

    def ask(prompt: str) -> float:
        event = {"session_id": f"session-{next(turns)}", "cwd": _PROJECT, "prompt": prompt}
        took = run(home, "/bin/sh", "-c", command, input=json.dumps(event).encode())
        for failure in home.glob("hook.*.failed"):
            raise RuntimeError(failure.read_text())
        return took

    return ask


def peak_megabytes(home: Path) -> float:
    process = resident_process(home)
    assert process
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def measure_growth(chats: list[Chat], *, year: bool) -> None:
    sizes = YEAR_SIZES if year else SIZES
    questions = iter([one["question"] for chat in chats for one in chat.questions] * 2)
    figures: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        homes = {
            size: shutil.copytree(built_store(chats, size, stand_in=year), folder / str(size))
            for size in sizes
        }
        for size, home in list(homes.items()) * (STARTS + 1):
            stack.callback(stop_resident, home)
            start = time.perf_counter()
            with LIMBICA.start(home) as session:
                LIMBICA.find(session, next(questions))
                figures["Cold start to the first search, s"][size].append(
                    time.perf_counter() - start
                )
            time.sleep(2)  # For what it does once its client has left.
            figures["The resident process's peak memory, MB"][size] = [
                max(
                    [peak_megabytes(home), *figures["The resident process's peak memory, MB"][size]]
                )
            ]
            stop_resident(home)
        hooks = {size: prompt_hook(home) for size, home in homes.items()}
        open_sessions = {size: stack.enter_context(LIMBICA.start(homes[size])) for size in sizes}
        for session in open_sessions.values():
            LIMBICA.find(session, "the first search")
        for _ in range(ROUNDS):
            searched, typed, prompted = next(questions), next(questions), next(questions)
            for size, home in homes.items():
                LIMBICA.find(open_sessions[size], searched)
                figures["Search over MCP, ms"][size].append(open_sessions[size].milliseconds)
                figures["Bare Python, ms"][size].append(run(home, *BARE_PYTHON))
                figures["`limbica search`, ms"][size].append(run(home, COMMAND, "search", typed))
                figures["The prompt hook, ms"][size].append(hooks[size](prompted))
        for size, home in list(homes.items()) * STARTS:
            took = run(home, COMMAND, "forget", "--about", "my biopsy")
            figures["`limbica forget --about`, ms"][size].append(took)
        for size, home in homes.items():
            peaks = figures["The resident process's peak memory, MB"][size]
            peaks[0] = max(peaks[0], peak_megabytes(home))
    medians = {label: [median(found[size]) for size in sizes] for label, found in figures.items()}
    bare = medians["Bare Python, ms"]
    for label in ("`limbica search`", "The prompt hook"):
        times = medians[f"{label}, ms"]
        medians[f"{label}, in bare Pythons"] = [a / b for a, b in zip(times, bare, strict=True)]
    print_table(
        ["Median", *(f"{size} MB" for size in sizes), "Ratio"],
        ([label, small, large, large / small] for label, (small, large) in medians.items()),
    )


def measure_import(chats: list[Chat], released: Path) -> None:
    """In CPU seconds, without embedding, at two sizes to show how it grows."""
    rows = []
    for some in (chats[:IMPORTED_CHATS], chats[: 4 * IMPORTED_CHATS]):
        seconds = []
        for variables in ({"PYTHONPATH": str(released)}, {}):
            with tempfile.TemporaryDirectory() as folder:
                home = Path(folder)
                for chat in some:
                    chat.write(home / "sessions", Path(_PROJECT))
                before = sum(os.times()[2:4])
                run(
                    home,
                    *(sys.executable, "-m", "limbica", "import", "--no-embed", home / "sessions"),
                    env=limbica_environment(home) | variables | {"LIMBICA_RESIDENT": "0"},
                )
                seconds.append(sum(os.times()[2:4]) - before)
        size = sum(chat.characters for chat in some) / 1e6
        rows.append([f"Import of {size:.1f} MB", *seconds, seconds[1] / seconds[0]])
    print_table(["CPU seconds", "Released", "Now", "Ratio"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="BEAM's chats.jsonl")
    parser.add_argument("--released", type=Path, help="the released version's src, to time import")
    parser.add_argument("--only-import", action="store_true")
    parser.add_argument("--year", action="store_true")
    options = parser.parse_args()
    if not options.only_import:
        measure_growth(load_chats(options.data), year=options.year)
    if options.released:
        print()
        measure_import(load_chats(options.data), options.released.resolve())
