"""The `limbica` command: its options, its table of commands and its errors."""

import io
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING

import click

from limbica import __version__
from limbica.domain.errors import LimbicaError
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.runtime.app import App

# Name: module and attribute, in the order that --help lists them.
_COMMANDS = {
    "setup": "setup:setup",
    "install": "install:install",
    "uninstall": "install:uninstall",
    "mcp": "mcp:mcp",
    "serve": "serve:serve",
    "open": "portal:open_",
    "remember": "memory:remember",
    "search": "memory:search",
    "why": "history:why",
    "list": "browse:list_",
    "show": "browse:show_",
    "edit": "edit:edit",
    "learned": "review:learned",
    "review": "proposals:review",
    "distill": "distill:distill",
    "rules": "rules:rules",
    "activity": "review:activity",
    "guard": "guard:guard",
    "pin": "review:pin",
    "unpin": "review:unpin",
    "close": "review:close",
    "stats": "browse:stats",
    "recall": "memory:recall",
    "startup": "memory:startup",
    "dream": "memory:dream",
    "call": "memory:call",
    "feel": "mood:feel",
    "mood": "mood:mood",
    "import": "transcripts:import_",
    "export": "export:export",
    "encode": "transcripts:encode",
    "detect": "transcripts:detect",
    "capture": "transcripts:capture",
    "hook": "hook:hook",
    "forget": "forget:forget",
    "folder": "folder:folder",
    "backup": "backup:backup",
    "restore": "backup:restore",
    "token": "admin:token",
    "entity": "admin:entity",
    "workspace": "admin:workspace",
    "demo": "demo:demo",
    "model": "model:model",
    "status": "resident:status",
    "stop": "resident:stop",
    "doctor": "doctor:doctor",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, _, attribute = _COMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"{__package__}.{module}"), attribute)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """With each one's whole first sentence, which click would cut short."""
        commands = ((name, self.get_command(ctx, name)) for name in _COMMANDS)
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, one.get_short_help_str(200)) for name, one in commands if one]
            )


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--home", metavar="DIR", help="The data folder.")
@click.option("--entity", metavar="[WORKSPACE/]NAME", help="Whose memory. Default: home/agent.")
@click.option("--url", metavar="URL", help="Use this server instead of a local store.")
@click.option("--database-url", metavar="URL", help="Use this PostgreSQL database.")
@click.version_option(__version__, prog_name="limbica")
@click.pass_context
def cli(context: click.Context, /, **flags: str | None) -> None:
    """One lasting memory and one lasting mood for an AI agent."""
    if context.obj:  # The resident process passes in its client's app.
        context.meta["limbica.app"] = context.obj
    context.obj = flags


def main() -> None:
    """Run the command line in this process. `surfaces.thin.entry` comes here if it must."""
    # Our matrices are small: on a busy machine, BLAS threads make a search three times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Memories are Unicode, whatever the locale.
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str], app: "App | None" = None) -> int:
    """Run a command, and return its exit status."""
    try:
        return int(cli.main(arguments, "limbica", standalone_mode=False, obj=app) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except click.Abort:
        return _fail("Stopped.", 130)
    except LimbicaError as error:
        return _fail(str(error), 1)
    except OSError as error:
        cause = f"{error.strerror or error}: {error.filename}" if error.filename else str(error)
        return _fail(cause, 1)


def _fail(message: str, status: int) -> int:
    click.echo(f"limbica: {one_line(message)}", err=True)
    return status
