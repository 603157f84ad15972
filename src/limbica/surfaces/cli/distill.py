"""`limbica distill`: have the chosen language model read what is waiting."""

import os
from typing import TYPE_CHECKING

import click

from limbica.data_folder import make_private_folder
from limbica.domain.errors import InvalidInputError, UnavailableError
from limbica.domain.records import Json
from limbica.hosts.install.records import Install
from limbica.hosts.registry import host_named
from limbica.jobs import distilling
from limbica.jobs.capture import allowed_hosts
from limbica.operations.learning.distiller_requests import get_distiller_status
from limbica.runtime.app import App
from limbica.settings import Settings
from limbica.surfaces.cli import common, layout
from limbica.text import counted

if TYPE_CHECKING:
    from limbica.ingest.distilling import Run

_CHARACTERS_A_TOKEN = 4
_OFF = (
    "The distiller is off. Choose it with `limbica install HOST --capture --distill`, or with "
    "LIMBICA_DISTILLER=llm."
)


@click.command()
@click.option("--dry-run", is_flag=True, help="Print what would be sent, and send nothing.")
@common.json_option
def distill(dry_run: bool, as_json: bool) -> None:
    """Have a language model read what you typed and write notes, until the day's cap."""
    app = common.current_app()
    if not (runs := _runs(app)):
        raise InvalidInputError(_OFF if app.settings.learn else "Learning is off: LIMBICA_LEARN=0.")
    if dry_run:
        _preview(runs, as_json)
        return
    _distil(app, runs, background=False)
    result = {
        "learned": [note for run in runs for note in run.learned],
        **{
            name: sum(getattr(run, name) for run in runs)
            for name in ("requests", "characters", "refused")
        },
        "capped": any(run.is_capped for run in runs),
    }
    common.show(result, as_json, _in_words)
    if errors := dict.fromkeys(run.error for run in runs if run.error):
        raise UnavailableError(f"{' '.join(errors)} What it has not read still waits.")


def after_capture(app: App) -> None:
    """A failure is recorded for `doctor`, and fails no capture."""
    if runs := _runs(app):
        _distil(app, runs, background=True)
    for run in filter(lambda one: one.error, runs):
        common.tell(f"warning: {run.error}")


def use_today(app: App) -> Json | None:
    """None while no distiller is chosen."""
    if app.settings.distiller == "off" and not any(o.distill for o in allowed_hosts(app.settings)):
        return None
    return {**app.caller()(get_distiller_status), "day_cap": app.settings.distill_day_cap}


def use_in_words(use: Json | None) -> str:
    if use is None:
        return "off"
    parts = [f"{use['sent_today']:,} of {use['day_cap']:,} characters sent today"]
    parts += [f"{counted(use['refused'], 'note')} refused so far"] if use["refused"] else []
    return ", ".join(parts + (["failing: see `limbica doctor`"] if use["failures"] else []))


def with_distiller(
    wanted: Install,
    previous: Install | None,
    answer: bool | None,
    settings: Settings,
    *,
    may_ask: bool,
) -> Install:
    """An install with the user's choice of a distiller. Only a flag or a yes turns it on."""
    host = host_named(wanted.host)
    headless = host.headless()
    others = [
        one for one in allowed_hosts(settings) if one.host == host.name and one.name != wanted.name
    ]
    obstacles = {
        f"{host.title} cannot be run without tools. Use LIMBICA_DISTILLER=llm.": not headless,
        "It needs --capture too.": not wanted.capture,
        f"Another install of {host.title} is captured too, whose sessions it would get.": others,
    }
    obstacle = next((text for text, applies in obstacles.items() if applies), None)
    if answer and obstacle:
        raise InvalidInputError(f"--distill is refused. {obstacle}")
    if obstacle or not headless:
        return wanted
    if (
        answer is None
        and previous
        and previous.distill is not None
        and previous.entity == wanted.entity
    ):
        return wanted._replace(
            distill=previous.distill, distiller_variables=previous.distiller_variables
        )
    if answer is None and may_ask:
        answer = click.confirm(
            f"{what_is_sent(host.title, settings.distill_day_cap)} May it write the notes? "
            "It catches far more of what you say than Limbica does alone."
        )
    kept = headless.variables_to_keep(os.environ) if answer else {}
    return wanted._replace(distill=answer, distiller_variables=kept)


def what_is_sent(title: str, day_cap: int) -> str:
    return (
        f"With the distiller, what you type in {title} is sent, redacted and with the notes so "
        "far, to its default model under your login. Private folders are left out. That is about "
        f"50,000 tokens on a busy day, and at most about {day_cap // _CHARACTERS_A_TOKEN:,} a day."
    )


def _runs(app: App) -> "list[Run]":
    return distilling.runs(app.routes(), app.projects, app.settings, app.environment)


def _distil(app: App, runs: "list[Run]", *, background: bool) -> None:
    if not app.settings.home.exists():
        make_private_folder(app.settings.home)
    with distilling.turn(app.settings, app.entity, background=background) as has_turn:
        for run in runs if has_turn else ():
            run.distil(background=background)


def _preview(runs: "list[Run]", as_json: bool) -> None:
    from limbica.language.learning.distiller import INSTRUCTIONS

    requests = [{"to": run.distiller.title, "text": text} for run in runs for text in run.preview()]
    if as_json:
        common.print_json({"instructions": INSTRUCTIONS, "requests": requests})
        return
    if requests:
        click.echo(f"Each request begins:\n{layout.indented(INSTRUCTIONS)}\n")
    for request in requests:
        click.echo(f"To {request['to']}:\n{layout.indented(request['text'])}\n")
    size = sum(len(INSTRUCTIONS) + len(one["text"]) for one in requests)
    click.echo(
        f"Dry run: {counted(len(requests), 'request')}, {size:,} characters. Nothing was sent."
    )


def _in_words(result: Json) -> str:
    lines = [layout.entry(one["text"], one["status"], one["id"]) for one in result["learned"]]
    lines.append(
        f"Learned {counted(len(lines), 'note')} from {counted(result['requests'], 'request')}, "
        f"with {result['characters']:,} characters sent."
    )
    if result["refused"]:
        lines.append(
            f"Refused {counted(result['refused'], 'note')} that no words of yours support."
        )
    if result["capped"]:
        lines.append("The day's cap is reached (LIMBICA_DISTILL_DAY_CAP), so the rest waits.")
    return "\n".join(lines)
