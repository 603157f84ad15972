"""`limbica hook`: what a host runs by itself. It ends in time, and always with status 0."""

import click

from limbica.surfaces.entry.hook import run_hook


@click.group()
def hook() -> None:
    """What a host's hooks run. Each reads the host's JSON from standard input."""


@hook.command("session-start")
@click.pass_obj
def session_start(flags: dict[str, str | None]) -> None:
    """Print the briefing, and capture new transcripts in the background."""
    run_hook("session-start", flags)


@hook.command()
@click.pass_obj
def prompt(flags: dict[str, str | None]) -> None:
    """Print the reminders for a prompt, if there are any."""
    run_hook("prompt", flags)


@hook.command("subagent-start")
@click.pass_obj
def subagent_start(flags: dict[str, str | None]) -> None:
    """Print the standing rules and the project card, for a sub-agent."""
    run_hook("subagent-start", flags)


@hook.command("before-tool")
@click.pass_obj
def before_tool(flags: dict[str, str | None]) -> None:
    """Stop a command or an edit that an active rule bans, once."""
    run_hook("before-tool", flags)


@hook.command("tool-failure")
@click.pass_obj
def tool_failure(flags: dict[str, str | None]) -> None:
    """Print how a tool's failure was mended before, if it was."""
    run_hook("tool-failure", flags)


@hook.command()
@click.pass_obj
def stop(flags: dict[str, str | None]) -> None:
    """Capture the turn that has ended in the background, if the host allows capture."""
    run_hook("stop", flags)
