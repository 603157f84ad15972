"""Whether an earlier decision is told when its bug comes back, on the tasks of sde-bench.

python -m benchmarks.decisions path/to/data/decisions [--show]

Each request goes through the installed prompt hook, in a new session and with no briefing.
"""

import argparse
import json
import random
import re
import subprocess
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.hooks import Installed, installed
from benchmarks.session_data import Json, write_session
from limbica.language.query import STOP_WORDS

_NEEDED_SHARE = 0.7
_DAYS, _AMENDED_AFTER = 90, timedelta(days=30)


def read_lines(path: Path) -> list:
    return list(map(json.loads, path.read_bytes().splitlines()))


def share_told(task: Json, source: str, reminder: str) -> float:
    """Of the words of the policy that its source has and the request lacks."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"[a-z]+|\d+", text.lower())) - STOP_WORDS

    needed = (words(task["policy"]) & words(source)) - words(task["request"])
    return len(needed & words(reminder)) / len(needed)


def write_sessions(data: Path, folder: Path, repository: Path) -> list[tuple[Json, str]]:
    """Returns each task with the text of its last session."""
    tasks, dice = read_lines(data / "in-sessions.jsonl"), random.Random(1)
    others = [[session] for session in read_lines(data / "other-sessions.jsonl")]
    for number, sessions in enumerate(others + [task["sessions"] for task in tasks]):
        start = datetime.now(UTC) - _AMENDED_AFTER - timedelta(days=dice.uniform(1, _DAYS))
        for later, session in enumerate(sessions):
            turns = (
                ({one["role"]: one["text"]}, start + later * _AMENDED_AFTER + timedelta(minutes=n))
                for n, one in enumerate(session)
            )
            write_session(folder, f"{number}-{later}", repository, turns)
    return [(task, " ".join(one["text"] for one in task["sessions"][-1])) for task in tasks]


def write_history(data: Path, repository: Path) -> list[tuple[Json, str]]:
    """Returns each task with the message of its commit."""
    tasks = read_lines(data / "in-commits.jsonl")
    commits = [(text, "README") for text in json.loads((data / "other-commits.json").read_bytes())]
    commits += [(task[one], task["path"]) for task in tasks for one in ("commit", "later_commit")]
    subprocess.run(["git", "init", "--quiet", "--initial-branch=main", repository], check=True)
    stream = b"".join(_fast_import(commits))
    subprocess.run(["git", "-C", repository, "fast-import", "--quiet"], input=stream, check=True)
    return [(task, task["commit"]) for task in tasks]


def _fast_import(commits: list[tuple[str, str]]) -> Iterator[bytes]:
    first = int(datetime.now(UTC).timestamp()) - 3_600 * (len(commits) + 24)
    for number, (message, path) in enumerate(commits):
        text, content = message.encode(), str(number).encode()
        yield b"commit refs/heads/main\ncommitter A <a@example.com> %d +0000\n" % (
            first + 3_600 * number
        )
        yield b"data %d\n%b\nM 644 inline %b\n" % (len(text), text, path.encode())
        yield b"data %d\n%b\n" % (len(content), content)


def in_sessions(data: Path, user: Installed, repository: Path) -> list[tuple[Json, str]]:
    (repository / ".git").mkdir(parents=True)
    tasks = write_sessions(data, user.folder / "transcripts", repository)
    user.run("import", user.folder / "transcripts")
    return tasks


def in_commits(data: Path, user: Installed, repository: Path) -> list[tuple[Json, str]]:
    tasks = write_history(data, repository)
    user.run("import", "--git", repository)
    return tasks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", action="store_true", help="Print each reminder.")
    arguments = parser.parse_args()
    print("| The decision lies in | Told | Characters a reminder |\n|---|---|---|")
    for name, fill in (("Sessions", in_sessions), ("Commits", in_commits)):
        shares, sizes = [], []
        with installed() as user:
            repository = user.folder / "product"
            for task, source in fill(arguments.data, user, repository):
                reminder = user.prompt(str(uuid.uuid4()), repository, task["request"])
                shares.append(share_told(task, source, reminder))
                sizes.append(len(reminder))
                if arguments.show:
                    print(f"\n{task['name']}: {shares[-1]:.0%}\n{reminder}")
        told = sum(share >= _NEEDED_SHARE for share in shares)
        print(f"| {name} | {told} of {len(shares)} | {sum(sizes) // len(sizes):,} |", flush=True)


if __name__ == "__main__":
    main()
