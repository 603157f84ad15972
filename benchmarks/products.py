"""How to start, fill and search Limbica and each of its peers."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.bare_client import Session
from benchmarks.locomo_data import Turn
from limbica.models.model_files import hub_cache
from limbica.runtime.resident import client, lifetime

RIVAL = "mcp-memory-service"
COMMAND = shutil.which("limbica", path=Path(sys.executable).parent) or "limbica"
_QUIET = {"ORT_DISABLE_TELEMETRY": "1", "ANONYMIZED_TELEMETRY": "False", "HF_HUB_OFFLINE": "1"}

Request = tuple[str, dict[str, Any]]


class Product(NamedTuple):
    name: str
    command: tuple[str, ...]
    environment: Callable[[Path], dict[str, str]]  # For a folder that holds all of its data.
    write: Callable[[Turn], Request]
    search: Callable[[str], Request]
    shown: Callable[[Any], str]  # The texts of a search's results.

    def start(self, home: Path) -> Session:
        home.mkdir(exist_ok=True)
        return Session(self.command, self.environment(home), str(home))

    def find(self, session: Session, query: str) -> str:
        name, arguments = self.search(query)
        return self.shown(session.call(name, **arguments))

    def store(self, session: Session, turn: Turn) -> None:
        """A peer may refuse an exact repeat, and that is no failure."""
        name, arguments = self.write(turn)
        session.request("tools/call", {"name": name, "arguments": arguments})


def limbica_environment(home: Path) -> dict[str, str]:
    """Default settings, in UTC, for a user whose home is the data folder."""
    own = {"HOME": str(home), "LIMBICA_HOME": str(home), "HF_HUB_CACHE": str(hub_cache())}
    return {"PATH": os.defpath, "TZ": "UTC", **own}


LIMBICA = Product(
    "Limbica",
    (COMMAND, "mcp"),
    limbica_environment,
    lambda turn: ("add_moment", {"event": turn.text, "date": turn.date}),
    lambda query: ("search_memories", {"query": query, "limit": 10}),
    lambda reply: "\n".join(item["text"] for item in reply["items"]),
)


def memory_service(peers: Path, **search: str) -> Product:
    return Product(
        ", ".join([RIVAL, *search.values()]),
        (str(peers / "mcp-memory-service/bin/memory"), "server"),
        _peer_environment(peers, "mcp_memory", MCP_MEMORY_USE_ONNX="1"),
        lambda turn: ("memory_store", {"content": turn.text, "conversation_id": turn.date}),
        lambda query: ("memory_search", {"query": query, "limit": 10, **search}),
        str,
    )


def mempalace(peers: Path) -> Product:
    return Product(
        "mempalace",
        (str(peers / "mempalace/bin/mempalace-mcp"),),
        _peer_environment(peers, "chroma"),
        lambda turn: ("mempalace_add_drawer", {"wing": "w", "room": "r", "content": turn.text}),
        lambda query: ("mempalace_search", {"query": query, "limit": 10}),
        lambda reply: "\n".join(found["text"] for found in json.loads(reply)["results"]),
    )


def _peer_environment(peers: Path, cache: str, **more: str) -> Callable[[Path], dict[str, str]]:
    def environment(home: Path) -> dict[str, str]:
        model = home / ".cache" / cache / "onnx_models" / "all-MiniLM-L6-v2" / "onnx"
        if not model.exists():
            model.parent.mkdir(parents=True)
            model.symlink_to(peers / "model")
        return {"PATH": os.defpath, "HOME": str(home), **_QUIET, **more}

    return environment


def until_searchable(session: Session) -> None:
    """Wait until every memory in a Limbica has its vectors."""
    while session.call("search_memories", query="ready", limit=1)["pending"]:
        pass  # Each search itself waits for the backlog.


def resident_process(home: Path) -> psutil.Process | None:
    status = client.status(home)
    return psutil.Process(status["pid"]) if status else None


def stop_resident(home: Path) -> None:
    lifetime.stop(home)


def megabytes(home: Path, sessions: Iterable[Session]) -> float:
    """The summed PSS of the sessions, their children and the resident process."""
    roots = [psutil.Process(session.process.pid) for session in sessions]
    roots += filter(None, [resident_process(home)])
    processes = {one for root in roots for one in (root, *root.children(recursive=True))}
    living = (one for one in processes if one.status() != psutil.STATUS_ZOMBIE)
    return sum(one.memory_full_info().pss for one in living) / 1e6
