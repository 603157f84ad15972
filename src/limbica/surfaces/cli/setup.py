"""`limbica setup`."""

import os
import shlex

import click

from limbica.domain.errors import StoreError, UnavailableError
from limbica.operations.memory.embedding import embed_pending
from limbica.surfaces.cli.common import caller, current_app, dim
from limbica.surfaces.own_command import own_command
from limbica.text import one_line


@click.command()
def setup() -> None:
    """Download the model, make the store, and say how to connect a client."""
    app = current_app()
    if not app.remote and app.settings.embedder == "local":
        app.load_model()
    try:
        # This makes the store and the entity, and shows that they can be written.
        caller()(embed_pending)
        if not app.remote:
            app.load_model()
    except UnavailableError as error:
        if isinstance(error, StoreError) or app.settings.embedder == "local":
            raise
        click.echo(f"limbica: {error}", err=True)  # A key can still be saved in the portal.
    place = app.settings.url or ("PostgreSQL" if app.settings.database_url else app.settings.home)
    command = shlex.join([*own_command(), *_chosen_options()])
    click.echo(f"Limbica is ready. It keeps {app.entity} in {one_line(str(place))}.\n")
    click.echo(f"Connect your clients:\n  {command} install")
    click.echo(dim("  (or name one, as in `install claude-code`)"))
    click.echo(f"Or give any MCP client this command:\n  {command} mcp\n")


def _chosen_options() -> list[str]:
    """A client starts the server with none of this shell's variables."""
    settings = current_app().settings
    flags = click.get_current_context().find_root().obj
    home = ["--home", str(settings.home)] if flags["home"] or "LIMBICA_HOME" in os.environ else []
    return home + (["--entity", str(settings.entity)] if settings.entity else [])
