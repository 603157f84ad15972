"""`limbica status` and `limbica stop`."""

import sys

import click

from limbica.domain.records import Json
from limbica.domain.times import local_time
from limbica.operations.memory.overview import get_overview
from limbica.runtime.app import STORE_FILE
from limbica.runtime.resident import client
from limbica.surfaces.cli.common import current_app, json_option, show
from limbica.surfaces.cli.doctor.findings import without_secrets
from limbica.text import counted


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show the store, its backlog and the resident process."""
    app = current_app()
    settings, path = app.settings, app.settings.home / STORE_FILE
    overview = app.caller()(get_overview) if settings.store or path.exists() else None
    result = {
        "store": without_secrets(settings.store) if settings.store else str(path),
        "entity": str(app.entity),
        "memories": sum(overview["counts"].values()) if overview else 0,
        "backlog": overview["pending"] if overview else 0,
        "resident": client.status(settings.home),
    }
    show(result, as_json, _in_words)


@click.command()
@json_option
def stop(as_json: bool) -> None:
    """End the resident process. The next client that needs one starts it again."""
    pid = None
    if sys.platform != "win32":
        from limbica.runtime.resident import lifetime

        pid = lifetime.stop(current_app().settings.home)
    words = f"Stopped the resident process {pid}." if pid else "No resident process is running."
    show({"stopped": pid}, as_json, lambda _: words)


def _in_words(result: Json) -> str:
    running = "not running"
    if resident := result["resident"]:
        since, clients = local_time(resident["started"]), counted(resident["clients"], "client")
        running = f"process {resident['pid']}, since {since}, with {clients}"
    backlog = counted(result["backlog"], "memory", "memories")
    return (
        f"Store     {result['store']}\n"
        f"Entity    {result['entity']}, with {counted(result['memories'], 'memory', 'memories')}\n"
        f"Backlog   {f'{backlog} to embed' if result['backlog'] else 'none'}\n"
        f"Resident  {running}"
    )
