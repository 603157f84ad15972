"""Samples of many kinds of text, on which two embedding models are compared."""

import json
import random
from collections.abc import Iterable
from pathlib import Path

from benchmarks import locomo_data
from benchmarks.people_data import load_person
from benchmarks.session_data import Json, load_chats
from limbica.language.prose import prose_of, sentences

_WRITTEN = ("kinds", "feedback", "reactions", "replies", "projects")
_LONGEST = 400


def english(data: Path) -> list[list[str]]:
    """One sample for each source. None is of the data that a benchmark holds back."""
    chats = load_chats(data / "beam" / "chats.jsonl")[::2]
    rows = (data / "empathetic-dialogues" / "tune.jsonl").read_bytes().splitlines()
    talks = locomo_data.load(data / "locomo" / "locomo10.json")[: locomo_data.FITTED]
    return [
        _sample(filter(str.isascii, _written()), 1_200),
        _of_person(data, "cli"),
        _of_person(data, "league"),
        _sample(_sentences(one for chat in chats for one in chat.messages.values()), 800),
        _sample((json.loads(row)["situation"] for row in rows), 700),
        _sample((turn.text for talk in talks for turn in talk.turns), 600),
    ]


def other_languages(data: Path) -> list[list[str]]:
    written = _sample((line for line in _written() if not line.isascii()), 1_500)
    return [written, _of_person(data, "translator-zh")]


def _written() -> Iterable[str]:
    for name in _WRITTEN:
        lines = Path(__file__).with_name(f"{name}.tsv").read_text(encoding="utf-8").splitlines()
        yield from (line.split("\t")[-1] for line in lines)


def _of_person(data: Path, name: str) -> list[str]:
    sessions = load_person(data / "people", name).sessions
    return _sample(_sentences(one for session in sessions for one in session["messages"]), 500)


def _sentences(messages: Iterable[Json]) -> Iterable[str]:
    return (one[:_LONGEST] for said in messages for one in sentences(prose_of(said["text"])))


def _sample(texts: Iterable[str], count: int) -> list[str]:
    telling = sorted({text for text in texts if len(text.encode()) >= 25})
    return random.Random(0).sample(telling, min(count, len(telling)))
