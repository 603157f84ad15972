"""What long sessions cost: the hooks, a search, a start, forgetting and memory.

python -m benchmarks.session_speed path/to/beam/chats.jsonl [--year]

The stores hold 3 MB and 30 MB of BEAM's chats (Tavakoli et al., 2025), and take turns. They are
built once and kept, as embedding them takes minutes. With --year they hold 3, 30 and 300 MB, with
stand-in vectors.
"""

import argparse
import json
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
from itertools import count, cycle, islice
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
from benchmarks.stand_in_stores import mark_undreamt, multiply
from benchmarks.timing import print_table
from limbica.store import schema

SIZES, YEAR_SIZES = (3, 30), (3, 30, 300)
ROUNDS = 60
STARTS = 5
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
                run(home, COMMAND, "call", "embed_pending")  # Writes the index files.
            run(home, COMMAND, "dream")
            stop_resident(home)
            built.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(home, built)
    return built


def hook_runner(home: Path) -> Callable[..., float]:
    """Install into a Claude Code whose home is the data folder, and run its hooks as it would."""
    run(home, COMMAND, "install", "claude-code", "--no-capture")
    hooks, turns = json.loads((home / ".claude" / "settings.json").read_bytes())["hooks"], count()

    def fire(name: str, **more: str) -> float:
        event = {"session_id": f"session-{next(turns)}", "cwd": _PROJECT, **more}
        command = hooks[name][0]["hooks"][0]["command"]
        took = run(home, "/bin/sh", "-c", command, input=json.dumps(event).encode())
        for failure in home.glob("hook.*.failed"):
            raise RuntimeError(failure.read_text())
        return took

    return fire


def peak_megabytes(home: Path) -> float:
    process = resident_process(home)
    assert process
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


class Trial:
    """Some stores that take turns, and the figures of each."""

    def __init__(self, homes: dict[int, Path], questions: list[str]) -> None:
        self.homes, self.questions = homes, cycle(questions)
        self.figures: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        self.peaks = dict.fromkeys(homes, 0.0)

    def start_cold(self, label: str, size: int) -> None:
        home, start = self.homes[size], time.perf_counter()
        with LIMBICA.start(home) as session:
            LIMBICA.find(session, next(self.questions))
            self.figures[f"{label}, s"][size].append(time.perf_counter() - start)
        time.sleep(2)  # For what it does once its client has left.
        self.stop(size)

    def stop(self, size: int) -> None:
        self.peaks[size] = max(self.peaks[size], peak_megabytes(self.homes[size]))
        stop_resident(self.homes[size])

    def starts(self) -> None:
        for size, home in self.homes.items():
            for file in home.glob("*-index-*"):
                file.unlink()
            self.start_cold("A start with no index files", size)
            alone(home, "embed_pending")
        for size in list(self.homes) * STARTS:
            self.start_cold("Cold start to the first search", size)

    def starts_after_releases(self) -> None:
        """With no resident process in between, which would make the missing file again."""
        for size, home in list(self.homes.items()) * STARTS:
            alone(home, "embed_pending")
            found = alone(home, "search_memories", query=next(self.questions), types="conversation")
            alone(home, "release_memory", id=found["items"][0]["id"])
            self.start_cold("Cold start just after a session is forgotten", size)

    def dreams(self) -> None:
        for size, home in self.homes.items():
            mark_undreamt(home)
            for label in ("A first dream, s", "The next dream, s"):
                start = time.perf_counter()
                alone(home, "dream")
                self.figures[label][size].append(time.perf_counter() - start)

    def warm(self, stack: ExitStack) -> None:
        hooks = {size: hook_runner(home) for size, home in self.homes.items()}
        clients = {size: stack.enter_context(LIMBICA.start(self.homes[size])) for size in hooks}
        figures = self.figures
        for client in clients.values():
            LIMBICA.find(client, "the first search")
        for _ in range(ROUNDS):
            searched, typed, prompted = islice(self.questions, 3)
            for size, home in self.homes.items():
                LIMBICA.find(clients[size], searched)
                figures["Search over MCP, ms"][size].append(clients[size].milliseconds)
                figures["Starting Python, ms"][size].append(run(home, *BARE_PYTHON))
                figures["`limbica search`, ms"][size].append(run(home, COMMAND, "search", typed))
                took = hooks[size]("UserPromptSubmit", prompt=prompted)
                figures["The prompt hook, ms"][size].append(took)
        for size, home in list(self.homes.items()) * 2 * STARTS:
            took = hooks[size]("SessionStart", source="startup")
            figures["The briefing's hook, ms"][size].append(took)
            took = run(home, COMMAND, "forget", "--about", "my biopsy")
            figures["`limbica forget --about`, ms"][size].append(took)
        for size, client in list(clients.items()) * STARTS:
            client.call("add_moment", event=next(self.questions))
            LIMBICA.find(client, next(self.questions))
            figures["Search straight after a write, ms"][size].append(client.milliseconds)


def alone(home: Path, operation: str, **arguments: str) -> Any:
    """Call an operation in a process of its own."""
    command = [COMMAND, "call", operation, json.dumps(arguments)]
    variables = limbica_environment(home) | {"LIMBICA_RESIDENT": "0"}
    return json.loads(subprocess.check_output(command, env=variables, cwd=home))


def measure_growth(chats: list[Chat], *, year: bool) -> None:
    sizes = YEAR_SIZES if year else SIZES
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        homes = {
            size: shutil.copytree(built_store(chats, size, stand_in=year), folder / str(size))
            for size in sizes
        }
        for home in homes.values():
            stack.callback(stop_resident, home)
        trial = Trial(homes, [one["question"] for chat in chats for one in chat.questions])
        trial.starts()
        with ExitStack() as clients:
            trial.warm(clients)
        for size in sizes:
            trial.stop(size)
        trial.starts_after_releases()
        trial.dreams()
    rows = {name: [median(found[size]) for size in sizes] for name, found in trial.figures.items()}
    rows["The resident process's peak memory, MB"] = list(trial.peaks.values())
    print_table(
        ["Median", *(f"{size} MB" for size in sizes), f"{sizes[-1]} MB to {sizes[0]} MB"],
        ([label, *values, values[-1] / values[0]] for label, values in rows.items()),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="BEAM's chats.jsonl")
    parser.add_argument("--year", action="store_true")
    options = parser.parse_args()
    measure_growth(load_chats(options.data), year=options.year)
