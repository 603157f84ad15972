"""Real people's sessions with coding agents, model-labelled, and when two texts overlap."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from benchmarks.session_data import Json, write_session

TUNED_ON = ("cli", "league", "translator-zh")
HELD_BACK = ("books", "robots")
_RUN_WORDS, _RUN_CHARACTERS = 5, 10
_CHINESE = re.compile(r"[\u3400-\u9fff]")


class Person(NamedTuple):
    name: str
    sessions: list[Json]
    labels: Json

    def message(self, place: Json) -> Json:
        """The message that a label points to."""
        session = next(one for one in self.sessions if one["session"] == place["session"])
        return next(one for one in session["messages"] if one["n"] == place["message"])

    def write(self, session: Json, folder: Path, repository: Path) -> Path:
        """As a transcript of Claude Code's, moved so that the last session was yesterday."""
        last = datetime.fromisoformat(self.sessions[-1]["date"]).date()
        shift = datetime.now(UTC).date() - last - timedelta(days=1)
        start = datetime.fromisoformat(session["date"]) + shift
        turns = (
            (turn, start + timedelta(seconds=20 * message["n"]))
            for message in session["messages"]
            for turn in _turns(message)
        )
        return write_session(folder, f"{self.name}-{session['session']}", repository, turns)


def _turns(message: Json) -> Iterator[Json]:
    """An agent's closing words come after its actions."""
    yield from message.get("actions", ())
    if message["text"]:
        yield {message["role"]: message["text"]}


def load_person(folder: Path, name: str) -> Person:
    sessions = list(map(json.loads, (folder / f"{name}.jsonl").read_bytes().splitlines()))
    return Person(name, sessions, json.loads((folder / f"{name}.labels.json").read_bytes()))


def overlap(first: str, second: str) -> bool:
    """Whether they share five words in a row, or one of two words or more lies whole in the other.

    For Chinese it is ten characters in a row.
    """
    short, long = sorted((re.findall(r"\w+", text.lower()) for text in (first, second)), key=len)
    size, whole = min(len(short), _RUN_WORDS), f" {' '.join(long)} "
    runs = (" ".join(short[n : n + size]) for n in range(len(short) - size + 1))
    if size >= 2 and any(f" {run} " in whole for run in runs):
        return True
    letters, among = sorted(("".join(short), "".join(long)), key=len)
    stretches = (
        letters[n : n + _RUN_CHARACTERS] for n in range(len(letters) - _RUN_CHARACTERS + 1)
    )
    return any(_CHINESE.search(one) and one in among for one in stretches)
