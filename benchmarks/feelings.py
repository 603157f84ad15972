"""What is felt at real people's messages, each read alone.

python -m benchmarks.feelings path/to/people

The shipped weights were fitted on these people, so this flatters them. `training.feedback` gives
the same figures with each person left out of the fit.
"""

import sys
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from benchmarks.people_data import HELD_BACK, TUNED_ON, load_person
from limbica.domain.mood.appraisal import APPRAISALS
from limbica.ingest.readers.messages import Conversation, Message
from limbica.ingest.signals import Scorer

_LABELS = Path(__file__).with_name("feeling_labels.tsv")
_PLEASANT = ("warmth", "pride", "joy")


class Said(NamedTuple):
    person: str
    label: str  # rebuke, pleased, unsure or neutral.
    text: str


def labelled_messages(folder: Path) -> list[Said]:
    rows = (line.split("\t") for line in _LABELS.read_text().splitlines()[1:])
    labels = {(name, place): label for name, label, places in rows for place in places.split()}
    return [
        Said(name, labels.get((name, f"{session['session']}:{one['n']}"), "neutral"), one["text"])
        for name in TUNED_ON + HELD_BACK
        for session in load_person(folder, name).sessions
        for one in session["messages"]
        if one["role"] == "user"
    ]


def felt(messages: Iterable[Said]) -> Counter[tuple[str, str]]:
    """How often each label met with each feeling."""
    scorer, counts = Scorer("quiet"), Counter[tuple[str, str]]()
    for _, label, text in messages:
        message = Message(Conversation("", ""), "", "user", text, datetime.now(UTC))
        signal = scorer.signal("", message)
        feeling = APPRAISALS[signal.verdict.family].label if signal else "nothing"
        counts[label, "pleasure" if feeling in _PLEASANT else feeling] += 1
    return counts


def report(name: str, counts: Counter[tuple[str, str]]) -> None:
    def share(label: str, feeling: str) -> str:
        total = sum(count for (one, _), count in counts.items() if one == label)
        found = counts[label, feeling]
        return f"{feeling} at {found} of {total} {label} ({found / max(total, 1):.1%})"

    wanted = share("rebuke", "regret"), share("pleased", "pleasure")
    others = share("neutral", "regret"), share("neutral", "pleasure"), share("unsure", "regret")
    print(f"{name}: {'; '.join(wanted + others)}")


if __name__ == "__main__":
    report("All", felt(labelled_messages(Path(sys.argv[1]))))
