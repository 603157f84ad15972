"""LoCoMo (Maharana et al., ACL 2024) as writes and questions, and how answers are scored."""

import json
import random
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

SETTINGS = ("moments", "shuffled", "archived")
FITTED = 5  # The ranking's weights are fitted on this many conversations, from the first.
ARCHIVED_CHARACTERS = 4_000

Write = tuple[str, dict[str, Any]]  # An operation and its arguments.


class Turn(NamedTuple):
    text: str  # "Speaker: words"
    session: int
    date: str


class Question(NamedTuple):
    text: str
    answer: str
    evidence: tuple[Turn, ...]


class Conversation(NamedTuple):
    turns: list[Turn]
    questions: list[Question]


def load(path: Path) -> list[Conversation]:
    return [_conversation(sample) for sample in json.loads(path.read_bytes())]


def writes(conversation: Conversation, setting: str) -> list[tuple[Write, list[Turn]]]:
    """The calls that store a conversation, each with the turns that it holds."""
    turns = conversation.turns
    if setting == "moments":
        return [(("add_moment", {"event": turn.text, "date": turn.date}), [turn]) for turn in turns]
    if setting == "shuffled":
        turns = random.Random(0).sample(turns, len(turns))
        return [(("add_moment", {"event": turn.text}), [turn]) for turn in turns]
    sessions = [list(group) for _, group in groupby(turns, lambda turn: turn.session)]
    return [(("archive_conversation", _transcript(session)), session) for session in sessions]


def recall(
    question: Question, setting: str, items: Sequence[dict[str, Any]], held: dict[str, list[Turn]]
) -> float:
    """The share of the evidence that a search's items give. `held` has each memory's turns."""
    if setting == "archived":
        shown = "\n".join(item["text"] for item in items)[:ARCHIVED_CHARACTERS]
        found = [turn.text.strip() in shown for turn in question.evidence]
    else:
        found = [any(turn in held[item["id"]] for item in items) for turn in question.evidence]
    return sum(found) / len(found)


def _transcript(session: list[Turn]) -> dict[str, Any]:
    content = "\n".join(turn.text for turn in session)
    return {"title": f"Session {session[0].session}", "content": content, "date": session[0].date}


def _conversation(sample: dict[str, Any]) -> Conversation:
    talk = sample["conversation"]
    numbers = sorted(
        int(match[1]) for key in talk if (match := re.fullmatch(r"session_(\d+)", key))
    )
    turns = {}
    for number in numbers:
        written = talk[f"session_{number}_date_time"]
        date = datetime.strptime(written, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC).isoformat()
        for turn in talk[f"session_{number}"]:
            turns[turn["dia_id"]] = Turn(f"{turn['speaker']}: {turn['text']}", number, date)
    questions = []
    for asked in sample["qa"]:
        named = dict.fromkeys(re.findall(r"D\d+:\d+", " ".join(asked.get("evidence", []))))
        evidence = tuple(turns[name] for name in named if name in turns)
        if asked["category"] <= 4 and evidence:
            questions.append(Question(asked["question"], str(asked["answer"]), evidence))
    return Conversation(list(turns.values()), questions)
