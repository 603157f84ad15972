"""Notes in five languages, asked for in other words, through a real MCP client.

python -m benchmarks.languages

languages.tsv holds 200 model-labelled notes, each with a question in its own language that shares
no telling word with it, and the same question in English. All lie in one store, and are
also searched within their own language alone. It is measured with the English model, and again
after `limbica model multilingual`.
"""

import tempfile
from itertools import groupby
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import anyio

from benchmarks.client import connect_limbica, run_limbica, until_searchable
from benchmarks.timing import print_table
from limbica.models.names import HUB_NAMES

FIRST = 3


class Note(NamedTuple):
    language: str
    text: str
    question: str
    in_english: str


def load_notes() -> list[Note]:
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    return [Note(*line.split("\t")) for line in lines]


async def store(home: Path, notes: list[Note]) -> None:
    async with connect_limbica(home) as tools:
        for note in notes:
            await tools.call("add_moment", event=note.text, tags=[note.language])


async def found(home: Path, searches: list[dict[str, object]], notes: list[Note]) -> list[bool]:
    async with connect_limbica(home) as tools:
        await until_searchable(tools)
        replies = [await tools.call("search_memories", **one, limit=FIRST) for one in searches]
    return [
        any(item["text"] == note.text for item in reply["items"])
        for note, reply in zip(notes, replies, strict=True)
    ]


def main() -> None:
    notes, rows = load_notes(), []
    languages = [language for language, _ in groupby(note.language for note in notes)]
    ways = (
        [{"query": note.question} for note in notes],
        [{"query": note.question, "tags": [note.language]} for note in notes],
        [{"query": note.in_english} for note in notes],
    )
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "data")
        anyio.run(store, home, notes)
        for model in HUB_NAMES:
            run_limbica(home, "model", model)
            own, alone, english = (anyio.run(found, home, one, notes) for one in ways)
            marks = list(zip(notes, own, strict=True))
            each = ([mark for note, mark in marks if note.language == one] for one in languages)
            parts = (*each, own, alone, english)
            rows.append([model, *(f"{mean(part):.0%}" for part in parts)])
    print_table(["Model", *languages, "All", "Within its language", "Asked in English"], rows)


if __name__ == "__main__":
    main()
