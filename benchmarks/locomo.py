"""Evidence recall on LoCoMo, through a real MCP client over stdio, with default settings.

python -m benchmarks.locomo path/to/locomo10.json [--settings moments shuffled archived]
"""

import argparse
import secrets
import tempfile
from pathlib import Path
from statistics import mean

import anyio

from benchmarks import locomo_data
from benchmarks.client import connect_limbica, until_searchable
from benchmarks.locomo_data import FITTED, SETTINGS, Conversation


async def measure(
    conversation: Conversation, setting: str, database_url: str | None
) -> list[float]:
    """Store one conversation in a new entity, and score each of its questions."""
    with tempfile.TemporaryDirectory() as home:
        async with connect_limbica(
            Path(home), f"locomo-{secrets.token_hex(4)}", database_url
        ) as tools:
            held = {}
            for (name, arguments), turns in locomo_data.writes(conversation, setting):
                held[(await tools.call(name, **arguments))["id"]] = turns
            await until_searchable(tools)
            scores = []
            for question in conversation.questions:
                found = await tools.call("search_memories", query=question.text, limit=10)
                scores.append(locomo_data.recall(question, setting, found["items"], held))
            return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="locomo10.json")
    parser.add_argument("--settings", nargs="+", choices=SETTINGS, default=SETTINGS)
    parser.add_argument("--database-url", help="a scratch PostgreSQL database, in place of SQLite")
    arguments = parser.parse_args()
    conversations = locomo_data.load(arguments.data)
    print("| Setting | First five (fitted) | Last five | All ten | Questions |")
    print("|---|---|---|---|---|")
    for setting in arguments.settings:
        scores = [
            anyio.run(measure, each, setting, arguments.database_url) for each in conversations
        ]
        parts = [
            [score for conversation in part for score in conversation]
            for part in (scores[:FITTED], scores[FITTED:], scores)
        ]
        means = " | ".join(f"{mean(part):.3f}" for part in parts)
        print(f"| {setting} | {means} | {len(parts[-1]):,} |", flush=True)


if __name__ == "__main__":
    main()
