"""`limbica open`."""

import time
import webbrowser

import click

from limbica.data_folder import make_private_folder
from limbica.domain.errors import UnavailableError
from limbica.jobs.detached import start_detached
from limbica.runtime.app import App
from limbica.surfaces.cli.common import current_app, dim
from limbica.surfaces.cli.serve import DEFAULT_PORT

_START_SECONDS = 60


@click.command("open")
@click.option("--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--no-browser", is_flag=True, help="Only print the login link.")
def open_(port: int, no_browser: bool) -> None:
    """Open the portal, logged in, starting the server if need be."""
    app, url = current_app(), f"http://127.0.0.1:{port}"
    link = app.login_link(app.entity, url) or _start_server(app, port, url)
    click.echo(link)
    if no_browser or not webbrowser.open(link):
        click.echo(dim("Open this link in a browser. It works once."), err=True)


def _start_server(app: App, port: int, url: str) -> str:
    """Start a server that outlives this command, and return a login link once it listens."""
    make_private_folder(app.settings.home)  # With PostgreSQL, nothing has made it yet.
    log_path = app.settings.home / "server.log"
    with log_path.open("wb") as log:
        server = start_detached(
            app.settings, ["serve", "--quiet", "--background", f"--port={port}"], log
        )
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if link := app.login_link(app.entity, url):
            click.echo(
                dim(f"Started the server as process {server.pid}. `limbica stop` ends it."),
                err=True,
            )
            return link
        time.sleep(0.2)
    server.kill()
    raise UnavailableError(f"The server did not start. {log_path} says why.")
