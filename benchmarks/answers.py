"""What real people's agents would be told, through the installed hooks with default settings.

python -m benchmarks.answers path/to/data/people [--only NAME...] [--show FOLDER]

Each person's sessions are lived in order. `--show` writes all that was told, to be read.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.hooks import Installed, installed
from benchmarks.people_data import HELD_BACK, TUNED_ON, Person, load_person, overlap

_BARE_CHARACTERS = 200

Told = dict[tuple[str, int], str]  # By session and message. A briefing is message 0.


def live(person: Person, user: Installed) -> Told:
    repository, told = user.folder / person.name, Told()
    (repository / ".git").mkdir(parents=True)
    for session in person.sessions:
        path = person.write(session, user.folder / "transcripts", repository)
        told[session["session"], 0] = user.start(path.stem, repository)
        for message in session["messages"]:
            if message["role"] == "user":
                reminder = user.prompt(path.stem, repository, message["text"])
                told[session["session"], message["n"]] = reminder
        user.run("import", path)
    return told


def score(person: Person, told: Told) -> Counter[str]:
    reminders = [text for (_, n), text in told.items() if n]
    counts = Counter(prompts=len(reminders), characters=sum(map(len, reminders)))
    counts["spoke"] = sum(map(bool, reminders))
    for case in person.labels["returns"]:
        session, last = case["prompt"]["session"], case["prompt"]["message"]
        so_far = [text for (name, n), text in told.items() if name == session and n <= last]
        quotes = [place["quote"] for place in case["evidence"]]
        counts["returns"] += 1
        counts["answered"] += any(overlap(quote, text) for quote in quotes for text in so_far)
    for place in person.labels["bare"]:
        if len(person.message(place)["text"]) < _BARE_CHARACTERS:
            counts["bare"] += 1
            counts["spoke_on_bare"] += bool(told[place["session"], place["message"]])
    return counts


def row(name: str, counts: Counter[str]) -> str:
    def share(part: str, whole: str) -> str:
        return f"{counts[part]} of {counts[whole]} ({counts[part] / max(counts[whole], 1):.0%})"

    cells = [share("answered", "returns"), share("spoke_on_bare", "bare")]
    cells += [share("spoke", "prompts"), f"{counts['characters'] / counts['prompts']:.0f}"]
    return f"| {name} | {' | '.join(cells)} |"


def transcript(person: Person, told: Told) -> Iterator[str]:
    for (session, n), text in told.items():
        prompt = person.message({"session": session, "message": n})["text"] if n else "(start)"
        yield f"===== {session}:{n} {prompt[:400]}\n{text}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("people", type=Path)
    parser.add_argument("--only", nargs="+", default=[*TUNED_ON, *HELD_BACK])
    parser.add_argument("--show", type=Path)
    arguments = parser.parse_args()
    print("| Person | Answer told | Speaks on bare prompts | Speaks at all | Characters a prompt |")
    print("|---|---|---|---|---|")
    scores = {}
    for name in arguments.only:
        person = load_person(arguments.people, name)
        with installed() as user:
            told = live(person, user)
        scores[name] = score(person, told)
        print(row(name, scores[name]), flush=True)
        if arguments.show:
            text = "\n".join(transcript(person, told))
            (arguments.show / f"{name}.txt").write_text(text, encoding="utf-8")
    for title, names in (("Tuned on", TUNED_ON), ("Held back", HELD_BACK), ("All", scores)):
        if set(names) <= scores.keys():
            print(row(title, sum((scores[name] for name in names), Counter())))


if __name__ == "__main__":
    main()
