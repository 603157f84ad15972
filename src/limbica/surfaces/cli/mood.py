"""Everyday mood: feel, and mood."""

from typing import TYPE_CHECKING, Any

import click

from limbica.domain.mood.display import TITLES, bar, read_intensity, sparkline, two_places
from limbica.operations.mood import feelings
from limbica.operations.mood.feelings import get_mood
from limbica.operations.mood.history import get_mood_history
from limbica.surfaces.cli import common
from limbica.surfaces.cli.common import dim, entity_time, json_option, show
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import Mood, RecordedFeeling

_SPARK_DAYS = 7
_SPARK_POINTS = 42


@click.command()
@click.argument("label", nargs=-1, required=True)
@click.option(
    "--intensity", default="0.5", metavar="0..1", help="Such as 0.8 or 80%. Default: 0.5."
)
@click.option("--trigger", help="What caused it.")
@click.option("--person", help="Who it is felt toward.")
@click.option("--date", help="When it was felt, in ISO 8601. Default: now.")
@json_option
def feel(label: tuple[str, ...], intensity: str, as_json: bool, **options: Any) -> None:
    """Log a feeling, such as joy, worry or relief."""
    strength = read_intensity(intensity)
    felt = common.caller()(feelings.feel, label=" ".join(label), intensity=strength, **options)
    if "warning" in felt:
        common.tell(f"warning: {felt['warning']}")
    show(felt, as_json, _felt)


@click.command()
@click.option("--at", metavar="TIME", help="A past time, in ISO 8601. Default: now.")
@click.option("--why", is_flag=True, help="List the events that still weigh.")
@click.option("--line", is_flag=True, help="Print one short line, for a status bar.")
@json_option
def mood(at: str | None, why: bool, line: bool, as_json: bool) -> None:
    """Show the mood."""
    result = common.caller()(get_mood, at=at)
    if as_json:
        common.print_json(result)
        return
    if line:
        valence = result["dimensions"]["valence"]
        click.echo(f"{sparkline([valence], result['baseline']['valence'])} {result['mood']}")
        return
    sections = [result["text"], _bars(result), "" if at else _week(result), _people(result)]
    click.echo("\n\n".join(filter(None, [*sections, _why(result) if why else ""])))


def _felt(felt: "RecordedFeeling") -> str:
    moved = _effect(felt["effect"]) or "nothing moved"
    return f"Felt {felt['primary_state']}: {moved}. The mood is {felt['mood']}. {dim(felt['id'])}"


def _effect(effect: dict[str, float]) -> str:
    return ", ".join(f"{TITLES[name].lower()} {two_places(by, '+')}" for name, by in effect.items())


def _bars(result: "Mood") -> str:
    return "\n".join(
        f"{TITLES[name]:<13}{bar(name, value, 20)} {two_places(value):>5}  "
        + dim(result["words"][name])
        for name, value in result["dimensions"].items()
    )


def _week(result: "Mood") -> str:
    history = common.caller()(get_mood_history, days=_SPARK_DAYS, points=_SPARK_POINTS)
    line = sparkline(history["series"]["valence"], result["baseline"]["valence"])
    return f"{f'Last {_SPARK_DAYS} days':<13}{line}  {dim('valence')}"


def _people(result: "Mood") -> str:
    warmths = [f"{name} {two_places(value, '+')}" for name, value in result["people"].items()]
    return f"{'Warmth':<13}{one_line(', '.join(warmths), 200)}" if warmths else ""


def _why(result: "Mood") -> str:
    lines = []
    for event in result["why"]:
        when = entity_time(event["date"])
        cause = one_line(": ".join(filter(None, [event["label"], event["trigger"]])), 200)
        facts = dim(f"{_effect(event['effect'])} · {when} · {event['id']}")
        lines.append(f"{cause}\n  {facts}")
    return "\n".join(lines) or "No event weighs on it."
