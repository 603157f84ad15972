"""`limbica status` and `limbica stop`."""

import sys

import click

from limbica.domain.records import Json
from limbica.domain.times import local_time
from limbica.jobs import running_servers
from limbica.operations.memory.overview import get_overview
from limbica.runtime.app import STORE_FILE
from limbica.runtime.resident import client
from limbica.surfaces.cli import distill
from limbica.surfaces.cli.common import current_app, json_option, show
from limbica.surfaces.cli.doctor.findings import without_secrets
from limbica.text import counted


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show the store, its backlog, the resident process and the server."""
    app = current_app()
    settings, path = app.settings, app.settings.home / STORE_FILE
    overview = app.caller()(get_overview) if settings.store or path.exists() else None
    result = {
        "store": without_secrets(settings.store) if settings.store else str(path),
        "entity": str(app.entity),
        "memories": sum(overview["counts"].values()) if overview else 0,
        "backlog": overview["pending"] if overview else 0,
        "resident": client.status(settings.home),
        "servers": list(running_servers.running(settings.home).values()),
        "distiller": distill.use_today(app) if overview else None,
    }
    show(result, as_json, _in_words)


@click.command()
@json_option
def stop(as_json: bool) -> None:
    """End the resident process, and the server that `limbica open` started.

    The next client that needs a resident process starts it again.
    """
    home = current_app().settings.home
    servers = running_servers.stop(home)
    pid = None
    if sys.platform != "win32":
        from limbica.runtime.resident import lifetime

        pid = lifetime.stop(home)
    words = f"Stopped the resident process {pid}." if pid else "No resident process is running."
    lines = [words, *(f"Stopped the server at {one['url']}." for one in servers)]
    for one in running_servers.running(home).values():
        lines.append(f"`limbica serve` still runs at {one['url']}, as process {one['pid']}.")
    show({"stopped": pid, "servers": servers}, as_json, lambda _: "\n".join(lines))


def _in_words(result: Json) -> str:
    running = "not running"
    if resident := result["resident"]:
        since, clients = local_time(resident["started"]), counted(resident["clients"], "client")
        running = f"process {resident['pid']}, since {since}, with {clients}"
    servers = [f"{one['url']}, process {one['pid']}" for one in result["servers"]]
    backlog = counted(result["backlog"], "memory", "memories")
    return (
        f"Store     {result['store']}\n"
        f"Entity    {result['entity']}, with {counted(result['memories'], 'memory', 'memories')}\n"
        f"Backlog   {f'{backlog} to embed' if result['backlog'] else 'none'}\n"
        f"Resident  {running}\n"
        f"Server    {'; '.join(servers) or 'not running'}\n"
        f"Distiller {distill.use_in_words(result['distiller'])}"
    )
