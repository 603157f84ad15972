"""`limbica mcp`."""

import os
import sys

import click

from limbica.runtime.app import App
from limbica.surfaces.entry.lines import claim_stdout


@click.command()
@click.option(
    "--tools",
    type=click.Choice(["core", "all"]),
    default="all",
    help="Offer the twelve core tools, or all of them (the default).",
)
@click.pass_obj
def mcp(flags: dict[str, str | None], tools: str) -> None:
    """Serve MCP over stdio, until standard input closes."""
    output = claim_stdout()  # Before any dependency is imported, as one may print.
    from limbica.surfaces.mcp.stdio import StreamWire, serve_session

    with App.configured(flags) as app:
        serve_session(app, StreamWire(sys.stdin.buffer, output), only_core=tools == "core")
    sys.stderr.flush()
    os._exit(0)  # A thread that is still downloading the model must not keep the process alive.
