"""`limbica demo`: five made-up weeks, lived through the real operations."""

import base64
import io
import math
import tomllib
from pathlib import Path

import click

from limbica.domain.entities import EntityName
from limbica.domain.records import Json
from limbica.domain.times import DAY, HOUR, MINUTE, to_iso
from limbica.operations.memory.embedding import embed_pending
from limbica.operations.memory.profile import get_profile
from limbica.operations.traces.dreams import dream
from limbica.runtime.app import App, system_clock
from limbica.surfaces.cli.common import current_app
from limbica.surfaces.cli.demo_sessions import live, sessions_by_day

_ENTITY = EntityName("demo", "agent")
_WAKING_HOURS = 10 * HOUR
_TOUR = ("open", "learned", "activity", 'search "why did the forecast go wrong?"')

# The short names in demo_life.toml: each one's operation, and the arguments its values fill.
_STEPS = {
    "moment": ("add_moment", "event", "project", "person", "tags"),
    "insight": ("add_insight", "content", "project"),
    "decision": ("add_decision", "decision", "context", "project"),
    "session": ("record_session", "summary", "where_left_off", "open_threads", "project"),
    "talk": ("archive_conversation", "title", "content", "summary", "project"),
    "chart": ("store_screenshot", "description", "project"),
    "wisdom": ("add_wisdom", "summary", "context_boundaries", "confidence"),
    "feel": (
        "record_emotional_state",
        "primary_state",
        "intensity",
        "contributing_factors",
        "person",
    ),
    "trace": ("capture_inner_state", "narrative_kernel", "emotional_arc", "intensity", "formative"),
    "self": ("set_profile", "section", "name", "text"),
    "say": ("send_message", "text"),
}


@click.command()
def demo() -> None:
    """Fill the entity demo/agent with weeks of made-up life."""
    clock = _Clock()
    settings = current_app().settings._replace(entity=_ENTITY, llm_url=None, learn=True)
    with App(settings, progress=True, clock=lambda: clock.now) as app:
        if app.caller()(get_profile)["items"]:
            click.echo(
                f"{_ENTITY} is filled already. `limbica entity delete {_ENTITY}` empties it."
            )
        else:
            _live(app, clock)
    click.echo("\n".join(["See it with:", *(f"  limbica --entity {_ENTITY} {c}" for c in _TOUR)]))


class _Clock:
    def __init__(self) -> None:
        self.now = system_clock()

    def later(self) -> str:
        self.now += 3 * MINUTE
        return to_iso(self.now)


def _live(app: App, clock: _Clock) -> None:
    life = Path(__file__).with_name("demo_life.toml").read_text(encoding="utf-8")
    days, sessions, present = tomllib.loads(life)["days"], sessions_by_day(), clock.now
    with click.progressbar(days, label="Living five weeks") as progress:
        for number, steps in enumerate(progress, start=1):
            evening = present - (len(days) - number) * DAY
            clock.now = evening - _WAKING_HOURS - HOUR
            app.caller()(dream)
            for place, (kind, *values) in enumerate(steps):
                clock.now = evening - _WAKING_HOURS * (len(steps) - place) // (len(steps) + 1)
                app.call(_STEPS[kind][0], _arguments(kind, values) | {"date": to_iso(clock.now)})
            if number in sessions:
                clock.now = evening - HOUR
                live(app.caller(), sessions[number], clock.later)
    app.caller()(embed_pending)


def _arguments(kind: str, values: list[object]) -> Json:
    arguments: Json = dict(zip(_STEPS[kind][1:], values, strict=False))
    if kind == "feel":
        arguments["contributing_factors"] = [arguments["contributing_factors"]]
    if kind == "chart":
        arguments["image"] = _tide_chart()
    return arguments


def _tide_chart() -> str:
    from PIL import Image, ImageDraw

    width, height = 1_600, 640
    picture = Image.new("RGB", (width, height), "#16213d")
    for depth, colour in enumerate(("#27407a", "#3a6fd0", "#8fd0e8")):
        level, swell = 220 + 110 * depth, 90 - 20 * depth
        curve = [
            (x, level + swell * math.sin(x / 95 + depth) * math.sin(x / 620 + 0.6))
            for x in range(0, width + 1, 4)
        ]
        ImageDraw.Draw(picture).polygon([*curve, (width, height), (0, height)], colour)
    file = io.BytesIO()
    picture.reduce(2).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()
