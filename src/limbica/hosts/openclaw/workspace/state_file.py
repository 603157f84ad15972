"""`memory/emotional-state.json`: reading it as it is found, and making it from the ledger."""

from pathlib import Path
from typing import TYPE_CHECKING

from limbica.domain.errors import ConflictError, InvalidInputError
from limbica.domain.mood.display import as_number, find_dimension
from limbica.domain.mood.dynamics import BASELINE, DECAY_RATE, Dimensions
from limbica.domain.records import Json
from limbica.files import atomic
from limbica.files.text import decode
from limbica.hosts.openclaw.workspace.logs import as_line, json_bytes, parse_json

if TYPE_CHECKING:
    from limbica.types import MoodView

PATH = "memory/emotional-state.json"
RECENT = "recentEmotions"
WATERMARK = "lastProcessedSignal"
_SECTIONS = ("dimensions", "baseline", "decayRates")


class BrokenStateError(InvalidInputError):
    """The file is empty, cut short or otherwise not JSON."""


def read(workspace: Path) -> Json | None:
    """The file's content, if there is a file. Another tool's file raises `ConflictError`."""
    path = workspace / PATH
    data = atomic.read_bytes(path)
    if data is None:
        return None
    try:
        document = parse_json(decode(data))
    except (ValueError, RecursionError) as error:
        raise BrokenStateError(f"{path} is not valid JSON: {error}.") from None
    if not document:
        raise BrokenStateError(f"{path} is empty.")
    dimensions = document.get("dimensions") if isinstance(document, dict) else None
    if not isinstance(dimensions, dict) or (dimensions and not numbers(document, "dimensions")):
        raise ConflictError(
            f"{path} has another tool's format, with no numbers under `dimensions`, and was left "
            "as it is. Move it aside, or use another workspace."
        )
    found: Json = document
    return found


def numbers(document: Json, section: str) -> Dimensions:
    """The usable values of our own dimensions in one section. A decay rate has a default."""
    values = {
        name: min(max(number, -1.0), 1.0)
        for key, value in _section(document, section).items()
        if (name := _ours(key)) and (number := _usable(section, value)) is not None
    }
    return dict.fromkeys(BASELINE, DECAY_RATE) | values if section == "decayRates" else values


def unusable(document: Json) -> list[str]:
    """The keys of our own dimensions whose values make no sense."""
    return [
        f"{section}.{key}"
        for section in _SECTIONS
        for key, value in _section(document, section).items()
        if _ours(key) and _usable(section, value) is None
    ]


def compose(old: Json, view: "MoodView") -> Json:
    """The file's new content. Keys and dimensions that are not ours stay as they were."""
    kept = {key: value for key, value in old.items() if key != RECENT}
    document = {"version": "1.0"} | kept | {"lastUpdated": view["at"][:19] + "Z"}
    rates = {
        name: rate
        for name, rate in view["decay_rates"].items()
        if rate != DECAY_RATE or name in _section(old, "decayRates")
    }
    for section, values in zip(
        _SECTIONS, (view["dimensions"], view["baseline"], rates), strict=True
    ):
        others = {key: value for key, value in _section(old, section).items() if not _ours(key)}
        if values or others:
            document[section] = values | others
    return document | {RECENT: [as_line(event) for event in view["recent"]]}


def write(workspace: Path, document: Json) -> None:
    """Line endings stay. A byte order mark does not, as it stops most readers of JSON."""
    path = workspace / PATH
    newline = atomic.Style.of(atomic.read_bytes(path) or b"").newline
    data = (json_bytes(document, indent=2) + b"\n").replace(b"\n", newline.encode())
    atomic.replace(path, data, durable=False)


def _section(document: Json, section: str) -> Json:
    values = document.get(section)
    return values if isinstance(values, dict) else {}


def _ours(key: str) -> str | None:
    if key in BASELINE:
        return key
    name = find_dimension(key)
    return name if name and key.strip().lower() == name.lower() else None


def _usable(section: str, value: object) -> float | None:
    number = as_number(value)
    return None if section == "decayRates" and not 0 <= (number or 0) <= 1 else number
