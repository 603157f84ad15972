"""What the model is told unasked, with default settings.

python -m benchmarks.reminders path/to/data [--only people weeks months learned]

The folder holds beam/, prefeval/ and sessions/.
"""

import argparse
import json
import tempfile
import uuid
from collections import defaultdict
from pathlib import Path
from statistics import mean

import anyio

from benchmarks.client import connect_limbica, run_limbica, until_searchable
from benchmarks.hooks import installed
from benchmarks.reminder_data import MEASURES, Person, load_people, load_unrelated
from benchmarks.session_data import Weeks, holds_answer, load_months, load_weeks

PARTS = ["people", "weeks", "months", "learned"]


async def remind(person: Person, unrelated: list[str]) -> list[tuple[str, float]]:
    with tempfile.TemporaryDirectory() as name:
        scratch, home = Path(name), Path(name, "data")
        person.write(scratch / "sessions", scratch)
        run_limbica(home, "import", scratch / "sessions", "--project", "life")
        scores = []
        async with connect_limbica(home) as tools:
            await until_searchable(tools)
            for measure, prompt, wanted in person.prompts(unrelated):
                told = await tools.call(
                    "get_reminders", prompt=prompt, session=str(uuid.uuid4()), project="life"
                )
                scores.append((measure, person.score(measure, wanted, told["text"])))
        return scores


def report_people(data: Path) -> None:
    unrelated, scores = load_unrelated(data), defaultdict(list)
    for person in load_people(data):
        for measure, score in anyio.run(remind, person, unrelated):
            scores[measure].append(score)
    for measure in MEASURES:
        print(
            f"| {measure} | {mean(scores[measure]):.3f} of {len(scores[measure]):,} |", flush=True
        )


def tell_weeks(weeks: Weeks) -> list[bool]:
    """Each question starts a new session of Claude Code's, through the hooks as installed."""
    with installed() as user:
        weeks.make_folders(user.folder)
        for session in weeks.sessions:
            weeks.write(session, user.folder / ".claude" / "projects", user.folder)
        user.run("capture")
        told = []
        for question in filter(lambda one: one["answer"], weeks.questions):
            place = str(uuid.uuid4()), user.folder / question["folder"]
            text = user.start(*place) + user.prompt(*place, question["question"])
            told.append(holds_answer(question, text))
    return told


def report_weeks(name: str, every: list[Weeks]) -> None:
    told = [mark for weeks in every for mark in tell_weeks(weeks)]
    print(f"| {name}: told unasked | {sum(told)} of {len(told)} |", flush=True)


def report_learned(session: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name, "data")
        run_limbica(home, "import", session, "--no-embed")
        notes = json.loads(run_limbica(home, "call", "get_learned", '{"limit": 100}'))["items"]
    standing = [note for note in notes if note["learned"]["kind"] in ("rule", "preference", "fact")]
    print(f"| Rules, preferences and facts learned from the real session | {len(standing)} |\n")
    for note in notes:
        print(f"{note['learned']['kind']}: {note['text']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    sessions = arguments.data.resolve() / "sessions"
    print("| Measure | Result |\n|---|---|")
    if "people" in arguments.only:
        report_people(arguments.data)
    if "weeks" in arguments.only:
        report_weeks("Three weeks", [load_weeks(sessions / "three-weeks.json")])
    if "months" in arguments.only:
        report_weeks("Months, fitted", load_months(held_back=False))
        report_weeks("Months, held back", load_months(held_back=True))
    if "learned" in arguments.only:
        report_learned(sessions / "real-session.jsonl")


if __name__ == "__main__":
    main()
