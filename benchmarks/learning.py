"""What is learned from real people's sessions, by the command line with default settings.

    python -m benchmarks.learning path/to/people [--people NAME...] [--show] [--distil URL]

It needs the `research` extra: for each person, the weights that were fitted on people are fitted
again without them. With --distil, the model at that OpenAI-compatible URL reads the sessions too.
"""

import argparse
import os
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner

from benchmarks.people_data import HELD_BACK, TUNED_ON, Person, load_person, overlap
from benchmarks.session_data import Json
from limbica import Limbica
from limbica.language.learning import statements, worth
from limbica.runtime.app import App
from limbica.settings import Settings
from limbica.surfaces.cli.main import cli
from limbica.surfaces.cli.proposals import AT_A_TIME
from training.learning import fit_worth


def learn(person: Person, weights: dict[str, float], url: str | None) -> tuple[list[Json], int]:
    """The notes at the end, and the characters that were sent to the distiller."""
    statements.said_by_user.__self__.clear()  # Its memo was filled under another person's weights.
    with tempfile.TemporaryDirectory() as name, patch.object(worth, "weights", lambda: weights):
        home, repository = Path(name, "data"), Path(name, "work")
        (repository / ".git").mkdir(parents=True)
        variables = dict.fromkeys(one for one in os.environ if one.startswith("LIMBICA_"))
        variables |= {"HOME": name, "LIMBICA_HOME": str(home), "LIMBICA_RESIDENT": "0"}

        def run(*arguments: object, **more: str) -> None:
            done = CliRunner().invoke(cli, list(map(str, arguments)), env=variables | more)
            if done.exit_code:
                raise SystemExit(f"{arguments[0]} failed: {done.exception or done.output}")

        for session in person.sessions:
            run("import", person.write(session, Path(name, "sessions"), repository), "--no-embed")
        if url:
            model = {"LIMBICA_LLM_URL": url, "LIMBICA_LLM_MODEL": "any"}
            run("distill", LIMBICA_DISTILLER="llm", LIMBICA_LLM_TIMEOUT="1800", **model)
        with App(Settings(home)) as app:
            sent = app.call("get_distiller_status", {})["sent_today"] if url else 0
            return [one for status in ("active", "proposed") for one in every(app, status)], sent


def every(app: App, status: str) -> list[Json]:
    found, cursor = [], None
    while True:
        page = Limbica(app).get_learned(status=status, limit=100, cursor=cursor)
        found += [one for one in page["items"] if one["learned"]["kind"] != "thread"]
        if not (cursor := page["next_cursor"]):
            return found


def score(person: Person, notes: list[Json], show: bool) -> Counter[str]:
    counts = Counter({"items": len(person.labels["standing"])})
    caught: dict[str, set[int]] = {"active": set(), "all": set()}
    first = [one for one in notes if one["learned"]["status"] == "proposed"][:AT_A_TIME]
    for note in notes:
        learned, quote = note["learned"], note["learned"]["quote"] or ""
        items = {
            number
            for number, item in enumerate(person.labels["standing"])
            if any(overlap(quote, place["quote"]) for place in item["said"])
        }
        is_right = bool(items) or any(
            overlap(quote, o["quote"]) for o in person.labels["acceptable"]
        )
        for group in ("active", "all") if learned["status"] == "active" else ("all",):
            counts.update({group: 1, f"{group} right": is_right})
            caught[group] |= items
        counts.update({"first": 1, "first right": is_right} if note in first else {})
        counts["quoted"] += len(quote)
        if show:
            marks = ("right" if is_right else "WRONG", learned["status"], learned["by"])
            print(*marks, learned["kind"], f"x{learned['times']}", note["text"])
    return counts + Counter({f"{group} caught": len(items) for group, items in caught.items()})


def report(name: str, counts: Counter[str]) -> None:
    cells = [
        f"{counts[group]}; {counts[f'{group} right'] / max(counts[group], 1):.0%}; "
        f"{counts[f'{group} caught'] / counts['items']:.0%}"
        for group in ("active", "all")
    ]
    cells.append(f"{counts['first right']} of {counts['first']}")
    quoted, sent = counts["quoted"] // max(counts["all"], 1), counts["sent"] / counts["prompts"]
    print(f"| {name} | {counts['items']} | {' | '.join(cells)} | {quoted} | {1_000 * sent:,.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--people", nargs="+", default=[*TUNED_ON, *HELD_BACK])
    parser.add_argument("--show", action="store_true", help="Print every note.")
    parser.add_argument("--distil", metavar="URL")
    arguments = parser.parse_args()
    known = TUNED_ON if set(arguments.people) <= set(TUNED_ON) else (*TUNED_ON, *HELD_BACK)
    people = {name: load_person(arguments.data, name) for name in known}
    scores = {}
    for name in arguments.people:
        person, others = people[name], [one for one in people.values() if one.name != name]
        notes, sent = learn(person, fit_worth(others), arguments.distil)
        prompts = sum(m["role"] == "user" for one in person.sessions for m in one["messages"])
        scores[name] = score(person, notes, arguments.show) + Counter(sent=sent, prompts=prompts)
    print("| Person | Standing items | Active: notes; right; caught | With proposals |", end="")
    print(" Right in a first review | Characters a quote | Sent for 1,000 prompts |")
    print("|---" * 7 + "|")
    for name, counts in scores.items():
        report(name, counts)
    for name, group in (("Tuned on", TUNED_ON), ("Held back", HELD_BACK), ("All", scores)):
        if len(chosen := [scores[one] for one in group if one in scores]) > 1:
            report(name, sum(chosen, Counter()))


if __name__ == "__main__":
    main()
