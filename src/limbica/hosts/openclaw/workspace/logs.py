"""The workspace's two logs: every feeling, and what the skill has done."""

import json
import os
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from limbica.domain import limits
from limbica.domain.mood.display import as_number
from limbica.domain.records import Json
from limbica.domain.times import SECOND, to_iso
from limbica.files import atomic
from limbica.files.text import decode
from limbica.operations.core.caller import Caller
from limbica.operations.mood.feelings_log import match_feelings
from limbica.text import clean, one_line

if TYPE_CHECKING:
    from limbica.types import FeelingMatch, MoodEvent

FEELINGS = "memory/emotional-log.jsonl"
EVENTS = "memory/brain-events.jsonl"
# The pipeline's working files quote messages, and its next run makes them again.
_WORKING_FILES = ("memory/emotional-signals.jsonl", "memory/pending-emotions.json")
_BATCH = 1_000
_HEAD_BYTES = 4_096
_YEAR_5000 = 10**11  # In seconds. A larger Unix time is in milliseconds.


def json_bytes(value: object, indent: int | None = None) -> bytes:
    separators = None if indent else (",", ":")
    text = json.dumps(value, ensure_ascii=False, indent=indent, separators=separators)
    return text.encode("utf-8", "backslashreplace")  # A lone surrogate stays a JSON escape.


def parse_json(text: str) -> Any:
    """JSON as a person or an agent may leave it: fenced, with comments or trailing commas."""
    try:
        return json.loads(text, strict=False)
    except ValueError:
        from limbica.files.json_text import JsonText

        return JsonText(text.strip().removeprefix("```json").strip("`")).get(())


def as_line(event: "MoodEvent") -> Json:
    """A feeling of the ledger as the files show it."""
    return {
        "label": event["label"],
        "intensity": round((event["intensity"] or 0) / 10, 4),
        "trigger": one_line(event["trigger"]),
        "timestamp": event["date"][:19] + "Z",
        "id": event["id"],
    }


def read_feeling(entry: object) -> Json | None:
    """A feeling as someone else may have written it, in the form that operations take."""
    if not isinstance(entry, dict) or not isinstance(entry.get("label"), str):
        return None
    label = one_line(clean(entry["label"]).strip("\ufeff\u200b"), limits.NAME_CHARACTERS)
    intensity = as_number(entry.get("intensity"))
    if intensity is None or not 0 <= intensity <= 10:
        intensity = 0.5
    line = {
        "label": label,
        "intensity": intensity / 10 if intensity > 1 else intensity,
        "trigger": clean(str(entry.get("trigger") or ""))[: limits.TEXT_CHARACTERS],
        "timestamp": _timestamp(entry.get("timestamp")),
    }
    if str(entry.get("id")).startswith("emo_"):
        line["id"] = one_line(clean(entry["id"]), limits.NAME_CHARACTERS)
    return line if label else None


def read_feelings(workspace: Path) -> list[Json | None]:
    """One item for each line of the log that is not blank: None where it holds no feeling."""
    text = decode(atomic.read_bytes(workspace / FEELINGS) or b"")
    return [read_feeling(_parse(line)) for line in text.split("\n") if line.strip()]


def batches(lines: Sequence[Json]) -> Iterator[Sequence[Json]]:
    return (lines[start : start + _BATCH] for start in range(0, len(lines), _BATCH))


def size(workspace: Path) -> int:
    path = workspace / FEELINGS
    return path.stat().st_size if path.exists() else 0


def logged_ids(workspace: Path, call: Caller) -> set[str]:
    """The stored feelings that have a line in the log already."""
    return {match["id"] for _, match in _matches(workspace, call) if match["id"]}


def record(workspace: Path, events: Sequence["MoodEvent"]) -> None:
    """Give new events of the ledger their lines. An adjustment has no intensity."""
    feelings = [as_line(event) for event in events if event["intensity"] is not None]
    _append(workspace / FEELINGS, feelings)
    _append(workspace / EVENTS, [_event_line(event) for event in events])


def log_event(workspace: Path, name: str, values: Json) -> None:
    head = _head(time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), name)
    _append(workspace / EVENTS, [head | values | head])


def erase_released(workspace: Path, call: Caller) -> None:
    """Take out every line that tells of a released feeling."""
    gone = [line for line, match in _matches(workspace, call) if match["released"]]
    if not gone:
        return
    triggers = {line["trigger"] for line in gone} - {""}
    marks = triggers | {line["id"] for line in gone if "id" in line}
    for name in _WORKING_FILES:
        if _quotes(workspace / name, triggers):
            (workspace / name).unlink()
    _drop(
        workspace / EVENTS,
        lambda entry: any(str(entry.get(key)) in marks for key in ("id", "trigger")),
    )
    # Last, so that after a failure above the next attempt still knows what to look for.
    _drop(workspace / FEELINGS, lambda entry: read_feeling(entry) in gone)


def _matches(workspace: Path, call: Caller) -> Iterator[tuple[Json, "FeelingMatch"]]:
    for batch in batches(list(filter(None, read_feelings(workspace)))):
        yield from zip(batch, call(match_feelings, lines=batch)["items"], strict=True)


def _timestamp(value: object) -> str:
    if isinstance(value, int | float) and 0 < value < _YEAR_5000 * 1_000:
        return to_iso(int(value * (SECOND if value < _YEAR_5000 else 1_000)))
    return one_line(clean(value), 64) if isinstance(value, str) else ""


def _head(timestamp: str, name: str) -> Json:
    return {"ts": timestamp, "type": "amygdala", "event": name}


def _event_line(event: "MoodEvent") -> Json:
    timestamp = event["date"][:19] + "Z"
    if event["intensity"] is None:
        return _head(timestamp, "adjustment") | {"reason": event["trigger"]}
    line = as_line(event)
    values = {"emotion": line["label"], "intensity": line["intensity"], "id": line["id"]}
    return _head(timestamp, "update") | values


def _parse(line: str) -> Json:
    try:
        entry = parse_json(line.strip().lstrip("\ufeff").rstrip(","))
    except (ValueError, RecursionError):
        return {}
    return entry if isinstance(entry, dict) else {}


def _append(path: Path, entries: Sequence[Json]) -> None:
    if not entries:
        return
    path.parent.mkdir(exist_ok=True)
    with open(path, "a+b", buffering=0) as file:
        file.seek(0)
        style = atomic.Style.of(file.read(_HEAD_BYTES))
        end = file.seek(0, os.SEEK_END)
        file.seek(max(end - 4, 0))
        style = style._replace(mark=b"")
        is_cut = end > 0 and not file.read().endswith(style.encode("\n"))
        text = "\n" * is_cut + "".join(f"{json_bytes(entry).decode()}\n" for entry in entries)
        data = style.encode(style.lines(text))
        while data:  # In one piece, unless the disk fills, so that writers do not interleave.
            data = data[file.write(data) :]


def _drop(path: Path, unwanted: Callable[[Json], bool]) -> None:
    data = atomic.read_bytes(path) or b""
    style = atomic.Style.of(data)
    lines = style.decode(data).split("\n")
    kept = [line for line in lines if not unwanted(_parse(decode(style.encode(line))))]
    if len(kept) < len(lines):
        atomic.replace(path, style.encode("\n".join(kept)))


def _quotes(path: Path, triggers: set[str]) -> bool:
    """Whether a file holds the words of a trigger, which may be cut from a longer message."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text))

    raw = decode(atomic.read_bytes(path) or b"")
    entries = [_parse(raw), *map(_parse, raw.split("\n"))]
    messages = [item for entry in entries for item in entry.get("pending") or [entry]]
    text = letters(" ".join(str(item.get("text")) for item in messages if isinstance(item, dict)))
    return any(words in text for words in map(letters, triggers) if words)
