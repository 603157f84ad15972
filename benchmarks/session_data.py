"""Sessions as Claude Code transcripts: BEAM (Tavakoli et al., 2025) and the three weeks."""

import json
import re
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]
Run = tuple[str, ...]

SHOWN_CHARACTERS = 4_000
RUN_WORDS = 8


def runs_of(text: str) -> set[Run]:
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[n : n + RUN_WORDS]) for n in range(len(words) - RUN_WORDS + 1)}


class Chat:
    """One BEAM chat."""

    def __init__(self, given: Json) -> None:
        self.number: int = given["chat"]
        self.technical: bool = given["technical"]
        self.sessions: list[list[Json]] = given["sessions"]
        self.questions: list[Json] = given["questions"]
        self.messages = {one["id"]: one for session in self.sessions for one in session}
        runs = {n: runs_of(one["text"]) for n, one in self.messages.items()}
        counts = Counter((self.messages[n]["role"], run) for n in runs for run in runs[n])
        self._own = {
            n: {run for run in runs[n] if counts[self.messages[n]["role"], run] == 1} for n in runs
        }

    @property
    def characters(self) -> int:
        return sum(len(one["text"]) for one in self.messages.values())

    def score(self, question: Json, shown: str) -> float:
        """The share of the evidence that is seen. Of the assistant's, any one message will do."""
        runs = runs_of(shown[:SHOWN_CHARACTERS])
        seen = [not runs.isdisjoint(self._own[n]) for n in question["evidence"]]
        return float(any(seen)) if question["kind"] == "assistant" else sum(seen) / len(seen)

    def write(self, folder: Path, cwd: Path, name: str = "") -> list[Path]:
        return [
            write_session(
                folder,
                f"beam-{self.number}-{number}{name}",
                cwd,
                (({one["role"]: one["text"]}, datetime.fromisoformat(one["date"])) for one in said),
            )
            for number, said in enumerate(self.sessions)
        ]


def load_chats(path: Path) -> list[Chat]:
    return [Chat(json.loads(line)) for line in path.read_bytes().splitlines()]


def write_session(
    folder: Path, name: str, cwd: Path, turns: Iterable[tuple[Json, datetime]]
) -> Path:
    """A turn has `user`, `assistant` or `compaction`, or else `command`, `failure` or `wrote`."""
    session, parent = str(uuid.uuid5(uuid.NAMESPACE_URL, name)), None
    lines: list[str] = []
    for turn, at in turns:
        for role, content, extra in _rows(turn, f"toolu_{len(lines)}"):
            own = str(uuid.uuid5(uuid.NAMESPACE_URL, f"{name}/{len(lines)}"))
            row = {"type": role, "uuid": own, "parentUuid": parent, "sessionId": session}
            row |= {"cwd": str(cwd), "timestamp": at.isoformat(), **extra}
            lines.append(json.dumps(row | {"message": {"role": role, "content": content}}))
            parent = own
    path = folder / re.sub(r"\W", "-", str(cwd)) / f"{session}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def _rows(turn: Json, call: str) -> Iterator[tuple[str, object, Json]]:
    if "user" in turn:
        yield "user", turn["user"], {}
    if "compaction" in turn:
        yield "user", turn["compaction"], {"isCompactSummary": True}
    if "assistant" in turn:
        yield "assistant", [{"type": "text", "text": turn["assistant"]}], {}
    for field, tool, argument in (("command", "Bash", "command"), ("wrote", "Write", "file_path")):
        if field in turn:
            use = {"type": "tool_use", "id": call + tool, "name": tool}
            yield "assistant", [use | {"input": {argument: turn[field]}}], {}
            result = {"type": "tool_result", "tool_use_id": use["id"]}
            result |= {"content": turn.get("failure", "ok"), "is_error": "failure" in turn}
            yield "user", [result], {}


class Weeks(NamedTuple):
    """The three weeks, moved so that they are asked about today."""

    sessions: list[Json]
    questions: list[Json]
    repositories: list[str]
    first_day: date

    def make_folders(self, home: Path) -> None:
        for session in self.sessions:
            (home / session["folder"]).mkdir(parents=True, exist_ok=True)
        for repository in self.repositories:
            (home / repository / ".git").mkdir(exist_ok=True)

    def start_of(self, session: Json) -> datetime:
        day = self.first_day + timedelta(session["day"] - 1)
        return datetime.combine(day, time(session["hour"]), UTC)

    def write(self, session: Json, folder: Path, home: Path) -> Path:
        start = self.start_of(session)
        turns = (
            (turn, start + timedelta(minutes=2 * n)) for n, turn in enumerate(session["turns"])
        )
        return write_session(folder, start.isoformat(), home / session["folder"], turns)


def load_weeks(path: Path) -> Weeks:
    given = json.loads(path.read_bytes())
    written = date.fromisoformat(given["day_1"])
    first = datetime.now(UTC).date() - timedelta(given["asked_on_day"] - 1)

    def moved(match: re.Match[str]) -> str:
        day = written.replace(day=int(match[1] or match[2])) + (first - written)
        return f"{day:%B} {day.day}"

    week = [written + timedelta(n) for n in range(7)]
    renamed = {f"{day:%A}".lower(): f"{day + (first - written):%A}" for day in week}
    month = rf"{written:%b}(?:{f'{written:%B}'[3:]})?"
    for asked in given["questions"]:
        if asked["kind"] == "time":
            text = re.sub(rf"(?i){month} (\d+)(?:th)?|(\d+) {month}", moved, asked["question"])
            days = re.compile("|".join(renamed), re.IGNORECASE)
            asked["question"] = days.sub(lambda day: renamed[day[0].lower()], text)
    return Weeks(given["sessions"], given["questions"], given["repositories"], first)


def load_months(*, held_back: bool) -> list[Weeks]:
    """The months in `months/`, which are like the three weeks. Every third is held back."""
    paths = sorted(Path(__file__).with_name("months").glob("*.json"))
    return [load_weeks(path) for n, path in enumerate(paths, 1) if (n % 3 == 0) == held_back]


def holds_answer(question: Json, text: str) -> bool:
    """Whether the answer is there, with no outdated one before it."""
    answer = re.search(question["answer"], text, re.IGNORECASE)
    outdated = question["outdated"] and re.search(question["outdated"], text, re.IGNORECASE)
    return bool(answer) and not (answer and outdated and outdated.start() < answer.start())
