"""The CPU time of `limbica import --no-embed`, beside the released version's and at three sizes.

make bench-intake BEAM=path/to/chats.jsonl [PEOPLE=path/to/people]

The sessions are BEAM's chats (Tavakoli et al., 2025) as Claude Code transcripts, repeated with
other words to reach their size. No resident process runs, so a command's time is all of the work.
The versions take turns. A busy machine only adds time, so the least of the rounds counts.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.people_data import HELD_BACK, TUNED_ON, load_person
from benchmarks.products import limbica_environment
from benchmarks.session_data import load_chats, write_session
from benchmarks.session_speed import run, sessions
from benchmarks.timing import print_table

MEGABYTES = (1.5, 6, 24)
_PROJECTS = Path("/nowhere")


def write_chats(data: Path, folder: Path, megabytes: float) -> float:
    """Returns the megabytes of text that it wrote."""
    written = 0
    for number, turns in enumerate(sessions(load_chats(data))):
        if written >= megabytes * 1e6:
            break
        write_session(folder, str(number), _PROJECTS / "project", turns)
        written += sum(len(text) for turn, _ in turns for text in turn.values())
    return written / 1e6


def write_people(data: Path, folder: Path) -> float:
    written = 0
    for name in (*TUNED_ON, *HELD_BACK):
        person = load_person(data, name)
        for session in person.sessions:
            person.write(session, folder, _PROJECTS / name)
            written += sum(len(message["text"]) for message in session["messages"])
    return written / 1e6


def cpu_seconds(folder: Path, variables: dict[str, str]) -> float:
    """Of an import into a new store."""
    with tempfile.TemporaryDirectory() as name:
        home, before = Path(name), sum(os.times()[2:4])
        environment = limbica_environment(home) | variables | {"LIMBICA_RESIDENT": "0"}
        run(home, sys.executable, "-m", "limbica", "import", "--no-embed", folder, env=environment)
        return sum(os.times()[2:4]) - before


def rows(options: argparse.Namespace, root: Path) -> Iterator[list[object]]:
    cases = {
        root / str(size): ("BEAM", write_chats(options.beam, root / str(size), size))
        for size in options.megabytes
    }
    if options.people:
        cases[root / "people"] = "Five people", write_people(options.people, root / "people")
    versions = ({"PYTHONPATH": str(options.released.resolve())}, {})
    for folder, (name, megabytes) in cases.items():
        rounds = [[cpu_seconds(folder, one) for one in versions] for _ in range(options.rounds)]
        released, now = map(min, zip(*rounds, strict=True))
        yield [f"{name}, {megabytes:.1f} MB", released, now, now / released, now / megabytes]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("beam", type=Path, help="BEAM's chats.jsonl")
    parser.add_argument("released", type=Path, help="the released version's src")
    parser.add_argument("--people", type=Path, help="the folder of real people's sessions")
    parser.add_argument("--megabytes", type=float, nargs="*", default=MEGABYTES)
    parser.add_argument("--rounds", type=int, default=3)
    with tempfile.TemporaryDirectory() as scratch:
        header = ["CPU seconds", "Released", "Now", "Ratio", "Now, for each MB"]
        print_table(header, rows(parser.parse_args(), Path(scratch)))
