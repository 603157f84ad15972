"""Limbica beside mcp-memory-service and mempalace: one MCP client, one run, one model family.

make bench LOCOMO=path/to/locomo10.json

All of LoCoMo's turns go into one entity of each. Searches take turns in blocks, so that noise
on the machine falls on all alike. No process is asked a question twice.
"""

import argparse
import json
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

import anyio

from benchmarks import locomo_data
from benchmarks.client import Tools, connect, connect_limbica, until_searchable
from benchmarks.locomo_data import Question, Turn
from benchmarks.timing import milliseconds, newest_child, print_table, resident_megabytes
from limbica.models.local import LocalEmbedder
from limbica.settings import DEFAULT_MODEL

RIVAL = "mcp-memory-service"
STARTS = 5
BLOCK = 50
QUIET = {"ORT_DISABLE_TELEMETRY": "1", "ANONYMIZED_TELEMETRY": "False", "HF_HUB_OFFLINE": "1"}

Request = tuple[str, dict[str, Any]]
Figures = dict[str, dict[str, list[float]]]


class Product(NamedTuple):
    name: str
    start: Callable[[Path], AbstractAsyncContextManager[Tools]]
    write: Callable[[Turn], Request]
    search: Callable[[str], Request]
    shown: Callable[[Any], str]  # The texts of a search's results.
    store_of: str | None = None  # It searches a copy of what this one loaded.


def products(peers: Path) -> list[Product]:
    def starter(command: str, cache: str, **variables: str) -> Callable[[Path], Any]:
        def start(home: Path) -> AbstractAsyncContextManager[Tools]:
            model = home / ".cache" / cache / "onnx_models" / "all-MiniLM-L6-v2" / "onnx"
            if not model.exists():
                model.parent.mkdir(parents=True)
                model.symlink_to(peers / "model")
            program, *arguments = command.split()
            return connect(
                [str(peers / program), *arguments], {"HOME": str(home), **QUIET, **variables}
            )

        return start

    rival = Product(
        RIVAL,
        starter("mcp-memory-service/bin/memory server", "mcp_memory", MCP_MEMORY_USE_ONNX="1"),
        lambda turn: ("memory_store", {"content": turn.text, "conversation_id": turn.date}),
        lambda query: ("memory_search", {"query": query, "limit": 10}),
        str,
    )
    return [
        Product(
            "Limbica",
            connect_limbica,
            lambda turn: ("add_moment", {"event": turn.text, "date": turn.date}),
            lambda query: ("search_memories", {"query": query, "limit": 10}),
            lambda reply: "\n".join(item["text"] for item in reply["items"]),
        ),
        rival,
        rival._replace(
            name=f"{RIVAL}, hybrid",
            search=lambda query: ("memory_search", {"query": query, "limit": 10, "mode": "hybrid"}),
            store_of=RIVAL,
        ),
        Product(
            "mempalace",
            starter("mempalace/bin/mempalace-mcp", "chroma"),
            lambda turn: ("mempalace_add_drawer", {"wing": "w", "room": "r", "content": turn.text}),
            lambda query: ("mempalace_search", {"query": query, "limit": 10}),
            lambda reply: "\n".join(found["text"] for found in json.loads(reply)["results"]),
        ),
    ]


async def timed(tools: Tools, request: Request) -> tuple[Any, float]:
    start = time.perf_counter()
    reply = await tools.call(request[0], **request[1])
    return reply, (time.perf_counter() - start) * 1000


async def load(product: Product, home: Path, turns: list[Turn], figures: Figures) -> None:
    async with product.start(home) as tools:
        start = time.perf_counter()
        for turn in turns:
            name, arguments = product.write(turn)
            # Not `tools.call`: a peer may refuse an exact repeat, and that is no failure.
            took = await milliseconds(tools.session.call_tool(name, arguments))
            figures["Acknowledged write, ms"][product.name].append(took)
        if product.name == "Limbica":  # The peers embed before they acknowledge.
            await until_searchable(tools)
        figures["Bulk load until searchable, s"][product.name].append(time.perf_counter() - start)


async def search(homes: dict[Product, Path], questions: list[Question], figures: Figures) -> None:
    for product, home in list(homes.items()) * STARTS:
        start = time.perf_counter()
        async with product.start(home) as tools:
            await timed(tools, product.search("the first search"))
            figures["Start to first search, s"][product.name].append(time.perf_counter() - start)
    async with AsyncExitStack() as stack:
        running = {}
        for product, home in homes.items():
            running[product] = await stack.enter_async_context(product.start(home)), newest_child()
        for first in range(0, len(questions), BLOCK):
            for product, (tools, _) in running.items():
                for question in questions[first : first + BLOCK]:
                    reply, took = await timed(tools, product.search(question.text))
                    shown = product.shown(reply)
                    found = mean(turn.text.strip() in shown for turn in question.evidence)
                    figures["Search, ms"][product.name].append(took)
                    figures["Recall@10, mean"][product.name].append(found)
        for product, (_, process) in running.items():
            figures["Resident memory, MB"][product.name].append(resident_megabytes(process))
        ours = next(iter(running.values()))[0]
        empty_call = median([await milliseconds(ours.session.send_ping()) for _ in range(300)])
    print(f"Floor for a search: {embedding_time(questions):.2f} ms to embed the query, and")
    print(f"{empty_call:.2f} ms for an empty MCP call.\n")


def embedding_time(questions: list[Question]) -> float:
    embedder = LocalEmbedder(DEFAULT_MODEL)
    embedder.load()
    times = []
    for question in questions[:300]:
        start = time.perf_counter()
        embedder.embed_query(question.text)
        times.append((time.perf_counter() - start) * 1000)
    return median(times)


async def measure(data: Path, peers: Path) -> None:
    conversations = locomo_data.load(data)
    turns = [turn for conversation in conversations for turn in conversation.turns]
    questions = {one.text: one for conversation in conversations for one in conversation.questions}
    figures: Figures = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        homes = {product: Path(folder) / product.name for product in products(peers.resolve())}
        for product, home in homes.items():
            if product.store_of:
                shutil.copytree(home.with_name(product.store_of), home, symlinks=True)
            else:
                await load(product, home, turns, figures)
        await search(homes, list(questions.values()), figures)
    report(figures, [product.name for product in homes])


def report(figures: Figures, names: list[str]) -> None:
    """The ratio is to the better of the rival's two modes of search."""
    rows = []
    for label, samples in figures.items():
        middle, best = (mean, max) if label.startswith("Recall") else (median, min)
        found = {name: float(middle(values)) for name, values in samples.items()}
        rival = best(value for name, value in found.items() if name.startswith(RIVAL))
        rows.append([label, *(found.get(name, "") for name in names), found["Limbica"] / rival])
    print_table(["Median", *names, f"Ratio to {RIVAL}"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="locomo10.json")
    parser.add_argument("peers", type=Path, help="the folder with the peers' environments")
    options = parser.parse_args()
    anyio.run(measure, options.data, options.peers)
