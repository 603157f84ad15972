"""Projects whose names clash, and secrets that an older version stored."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from limbica.domain.errors import LimbicaError
from limbica.operations.memory.projects import get_name_clashes
from limbica.operations.memory.redacting import check_stored_secrets, redact_stored
from limbica.projects.folder_rules import read_rules
from limbica.runtime.app import App
from limbica.surfaces.cli import common
from limbica.surfaces.cli.doctor.findings import Finding
from limbica.text import counted

if TYPE_CHECKING:
    from limbica.types import Redactions


def check(app: App, *, has_store: bool) -> Iterator[Finding]:
    try:
        read_rules(app.settings.home)
    except LimbicaError as error:
        yield Finding("folder rules", "problem", str(error))
    with suppress(LimbicaError):  # The store's own check says what is wrong with it.
        for clash in app.caller()(get_name_clashes)["items"] if has_store else ():
            message = (
                f"Two repositories are called {clash['name']}. {clash['holder']} has that project, "
                f"and {clash['folder']} has {clash['project']}."
            )
            if clash["may_be_mixed"]:
                message += (
                    f" Older memories of both are in {clash['name']}; tag_memories moves them."
                )
            yield Finding("projects", "note", message)
    with suppress(LimbicaError):
        if has_store and (holding := _holding_secrets(app)):
            held = counted(holding, "memory holds", "memories hold")
            yield Finding(
                "secrets",
                "note",
                f"{held} a secret that an earlier version stored. It is not told unasked, but a "
                "search finds it. `limbica doctor --redact` takes it out.",
            )


def _holding_secrets(app: App, *, restart: bool = False) -> int:
    checked = app.caller()(check_stored_secrets, restart)
    while not checked["done"]:
        checked = app.caller()(check_stored_secrets)
    return checked["holding"]


def redact(app: App, *, yes: bool, as_json: bool) -> None:
    """Show what would change, ask, and do it."""
    _holding_secrets(app, restart=True)  # So that a secret also goes from where it is repeated.
    result = _run(app, dry_run=True)
    if not result["items"]:
        common.show(result, as_json, lambda _: "Nothing that is stored needs redacting.")
        return
    for item in result["items"]:
        lines = item["shown"] or ["(in a private folder)"]
        heading = f"{item['id']}: {counted(item['count'], 'change')}"
        click.echo("\n  ".join([heading, *lines]), err=as_json)
    if not yes:
        common.confirm("Redact these for good?", "Nothing was changed.")
    result = _run(app, dry_run=False)
    changed = counted(len(result["items"]), "memory", "memories")
    lines = [f"Redacted {changed}. The old text is still in:", *result["not_reached"]]
    common.show(result, as_json, lambda _: "\n  ".join(lines))


def _run(app: App, *, dry_run: bool) -> "Redactions":
    total: Redactions = {"items": [], "next": 0, "not_reached": []}
    while total["next"] is not None:
        page = app.caller()(redact_stored, dry_run, total["next"])
        total["items"] += page["items"]
        total["next"], total["not_reached"] = (
            page["next"],
            page["not_reached"] or total["not_reached"],
        )
    return total
