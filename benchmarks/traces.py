"""Trace recall on EmpatheticDialogues (Rashkin et al., ACL 2019), through a real MCP client.

python -m benchmarks.traces path/to/check.jsonl

Each row has a `situation`, its `emotion`, an `easy_cue` and a `hard_cue`. The first 1,000 are
stored, and the rest never are.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import mean

import anyio

from benchmarks.client import Tools, connect_limbica, until_searchable
from benchmarks.timing import print_table

STORED = 1_000
Row = dict[str, str]


async def recall_at_five(
    tools: Tools, stored: dict[str, Row], cue: str, *, felt: bool = False
) -> float:
    hits = []
    for trace, row in stored.items():
        feeling = row["emotion"] if felt else None
        found = await tools.call(
            "check_resonance", cue=row[cue], feeling=feeling, limit=5, min_score=0
        )
        hits.append(trace in [item["id"] for item in found["items"]])
    return mean(hits)


async def share_of_full(tools: Tools, rows: list[Row]) -> float:
    replies = [await tools.call("ecphoric_recall", cue=row["easy_cue"]) for row in rows]
    return mean(reply["outcome"] == "full" for reply in replies)


async def measure(rows: list[Row], home: Path) -> dict[str, float]:
    async with connect_limbica(home) as tools:
        stored = {}
        for row in rows[:STORED]:
            trace = await tools.call(
                "capture_inner_state",
                narrative_kernel=row["situation"],
                emotional_arc=row["emotion"],
            )
            stored[trace["id"]] = row
        await until_searchable(tools)
        figures = {
            "Recall@5, easy cue": await recall_at_five(tools, stored, "easy_cue"),
            "Recall@5, hard cue": await recall_at_five(tools, stored, "hard_cue"),
            "Recall@5, hard cue with its feeling": await recall_at_five(
                tools, stored, "hard_cue", felt=True
            ),
        }
        for label in ("grief", "sadness", "despair", "loneliness", "betrayal") * 3:
            low = await tools.call("record_emotional_state", primary_state=label, intensity=10)
        name = f"Recall@5, hard cue, at valence {low['dimensions']['valence']:.2f}"
        figures[name] = await recall_at_five(tools, stored, "hard_cue")
        figures["`full` outcomes, never stored"] = await share_of_full(tools, rows[STORED:])
        figures["`full` outcomes, stored"] = await share_of_full(tools, rows[:STORED])
        return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="check.jsonl, or tune.jsonl while tuning")
    lines = parser.parse_args().data.read_text(encoding="utf-8").splitlines()
    with tempfile.TemporaryDirectory() as folder:
        results = anyio.run(measure, [json.loads(line) for line in lines], Path(folder))
    print_table(["Measure", "Result"], ([name, f"{value:.3f}"] for name, value in results.items()))
