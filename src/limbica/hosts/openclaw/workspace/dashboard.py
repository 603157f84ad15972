"""brain-dashboard.html: one file that needs no server and no network."""

import base64
import hashlib
import re
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, StrictUndefined

from limbica.domain import limits
from limbica.domain.errors import LimbicaError
from limbica.domain.mood.display import TITLES, as_number
from limbica.domain.records import Json
from limbica.domain.times import find_zone, parse_time
from limbica.files import atomic
from limbica.files.text import read_text
from limbica.hosts.openclaw.workspace.identity import read_identity
from limbica.hosts.openclaw.workspace.logs import parse_json
from limbica.hosts.openclaw.workspace.pages import DASHBOARD
from limbica.operations.core.caller import Caller
from limbica.operations.memory.lists import list_memories
from limbica.operations.mood.feelings import get_mood
from limbica.operations.mood.history import get_mood_history
from limbica.operations.mood.state_file import get_mood_view
from limbica.text import clean, one_line

if TYPE_CHECKING:
    from limbica.types import MoodHistory

_FOLDER = Path(__file__).with_name("dashboard_files")
_PORTAL = Path(__file__).parents[3] / "surfaces" / "portal" / "static"  # The two share one look.
_CORE_IMPORTANCE = 0.7
_LISTED = 1_000  # Of another skill's list. The page shows the first few, and folds the others.


def write_dashboard(workspace: Path, call: Caller) -> Path:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    zone = call(get_mood_view)["timezone"]

    def local(iso: str, form: str = "%a %d %b, %H:%M") -> str:
        return (
            datetime.fromisoformat(iso).astimezone(find_zone(zone) if zone else None).strftime(form)
        )

    environment.filters |= {"line": one_line, "words": TITLES.get, "local": local}
    script = _own_file("tabs.js")
    page = environment.from_string(_own_file("dashboard.html")).render(
        identity=read_identity(workspace),
        mood=call(get_mood),
        history=_with_places(call(get_mood_history, days=7, points=240, events=60)),
        recent=call(list_memories, type="emotional_state", limit=limits.PAGE_ITEMS),
        zone=zone,
        memory=_tab(workspace, "memory/index.json", _memory),
        drive=_tab(workspace, "memory/reward-state.json", _drive),
        style=_look() + _own_file("dashboard.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    path = workspace / DASHBOARD
    atomic.replace(path, clean(page).encode(), durable=False)
    return path


def _own_file(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _look() -> str:
    def inlined(font: re.Match[str]) -> str:
        data = base64.b64encode((_PORTAL / font[1]).read_bytes()).decode()
        return f'url("data:font/woff2;base64,{data}")'

    return re.sub(r'url\("(.+?)"\)', inlined, (_PORTAL / "look.css").read_text(encoding="utf-8"))


def _with_places(history: "MoodHistory") -> Json:
    """Give each event its place along the chart, from 0 to 1."""
    first, last = (datetime.fromisoformat(history["dates"][end]) for end in (0, -1))
    events = [
        {**event, "place": (datetime.fromisoformat(event["date"]) - first) / (last - first)}
        for event in history["events"]
    ]
    return {**history, "events": events}


def _tab(workspace: Path, name: str, read: Callable[[Any], Json]) -> Json | None:
    """Another skill's file as a tab: None if there is none, and a notice if it is broken."""
    if not (workspace / name).exists():
        return None
    try:
        return {"notice": None, **read(parse_json(read_text(workspace / name)))}
    except (OSError, LimbicaError, ValueError, LookupError, TypeError, RecursionError):
        return {"notice": f"{name} could not be read. Check that it is whole, valid JSON."}


def _memory(index: Any) -> Json:
    found: list[Json] = [
        {
            "text": _text(entry, "content", "text"),
            "labels": [label for key in ("domain", "category") if (label := _text(entry, key))],
            "importance": _share(entry.get("importance")),
        }
        for entry in _objects(index["memories"])
    ]
    found.sort(key=lambda entry: -entry["importance"])
    core = sum(entry["importance"] >= _CORE_IMPORTANCE for entry in found)
    return {"total": len(found), "core": core, "top": found[:_LISTED]}


def _drive(state: Any) -> Json:
    if as_number(state["drive"]) is None:
        raise ValueError("no drive")
    return {
        "level": _share(state["drive"]),
        "lists": {
            name: [_text(item) for item in _list(state.get(name))]
            for name in ("seeking", "anticipating")
        },
        "rewards": [
            {"type": _text(reward, "type"), "source": _text(reward, "source")}
            for reward in _newest_first(_objects(state.get("recentRewards")))
        ],
    }


def _newest_first(rewards: list[Json]) -> list[Json]:
    """The skill appends, so without usable times the last is the newest."""
    try:
        return sorted(rewards, key=_time_of)[::-1]
    except (KeyError, LimbicaError):
        return rewards[::-1]


def _time_of(reward: Json) -> float:
    when = reward["timestamp"]
    return when if isinstance(when, int | float) else parse_time(str(when), UTC, "timestamp")


def _list(value: Any) -> list[Any]:
    if not isinstance(value, list | None):
        raise TypeError("not a list")
    return value or []


def _objects(value: Any) -> list[Json]:
    return [entry for entry in _list(value) if isinstance(entry, dict)]


def _text(value: Any, *keys: str) -> str:
    """A value as one line; of an object, the first of these keys that it has, or else of any."""
    if isinstance(value, dict):
        value = next(filter(None, map(value.get, keys or value)), "")
    return one_line(str(value), 400)


def _share(value: Any) -> float:
    return min(max(as_number(value) or 0.0, 0.0), 1.0)
