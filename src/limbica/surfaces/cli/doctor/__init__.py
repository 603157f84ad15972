"""`limbica doctor`: check the set-up, mend what can be made again, and say what data goes where."""

import textwrap
from collections.abc import Iterator

import click

from limbica.runtime.app import App
from limbica.surfaces.cli import common
from limbica.surfaces.cli.doctor import distiller, flows, installs, machine, privacy, store
from limbica.surfaces.cli.doctor.findings import Finding
from limbica.text import counted

_COLOURS = {"ok": "green", "mended": "cyan", "note": "yellow", "problem": "red"}


@click.command()
@click.option("--rebuild", is_flag=True, help="Make every index and vector again.")
@click.option("--redact", is_flag=True, help="Take secrets out of what is already stored.")
@common.yes_option
@common.json_option
def doctor(rebuild: bool, redact: bool, yes: bool, as_json: bool) -> None:
    """Check the set-up, mend what it can, and say what data goes where."""
    app = common.current_app()
    if redact:
        privacy.redact(app, yes=yes, as_json=as_json)
        return
    findings = list(_examine(app, rebuild))
    data = flows.describe(app.settings, app.model)
    problems = [finding for finding in findings if finding.status == "problem"]
    if as_json:
        checks = [finding._asdict() for finding in findings]
        common.print_json({"ok": not problems, "checks": checks, "data": data})
    else:
        for check, status, message in findings:
            click.echo(f"{click.style(f'{status:8}', fg=_COLOURS[status])}{check:16}{message}")
        for heading, lines in data.items():
            body = textwrap.indent("\n".join(lines or ["Nothing."]), "  ")
            click.echo(f"\n{heading.capitalize()}\n{body}")
    if problems:
        checks_failed = ", ".join(dict.fromkeys(finding.check for finding in problems))
        raise click.ClickException(f"Found {counted(len(problems), 'problem')}: {checks_failed}.")


def _examine(app: App, rebuild: bool) -> Iterator[Finding]:
    settings = app.settings
    last_write = store.last_write(settings)  # Opening the store can move it.
    yield machine.check_folder(settings.home)
    model = machine.check_model(settings, app.model)
    yield model
    yield from store.check(app, last_write, rebuild=rebuild, may_embed=model.status == "ok")
    yield from privacy.check(app, has_store=bool(settings.store or last_write))
    yield from installs.check(app)
    yield from distiller.check(app)
