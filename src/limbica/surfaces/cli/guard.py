"""`limbica guard`: seeing and changing what a rule stops."""

from typing import cast

import click

from limbica.domain.errors import InvalidInputError
from limbica.domain.records import Json
from limbica.operations.learning.guard import set_guards
from limbica.operations.memory.reading import get_memory
from limbica.surfaces.cli import common


@click.command()
@click.argument("memory_id", metavar="ID")
@click.option("--command", "commands", multiple=True, help="A command to stop, such as 'npm'.")
@click.option("--path", "paths", multiple=True, help="A file, folder/ or pattern not to be edited.")
@click.option("--clear", is_flag=True, help="Guard nothing. The rule is still told.")
@click.option("--reset", is_flag=True, help="Guard what the rule's words name.")
@common.json_option
def guard(
    memory_id: str,
    commands: tuple[str, ...],
    paths: tuple[str, ...],
    clear: bool,
    reset: bool,
    as_json: bool,
) -> None:
    """Show or change the commands and paths that a rule guards."""
    call, is_given = common.caller(), bool(commands or paths)
    if is_given + clear + reset > 1:
        raise InvalidInputError("Give --command and --path, or --clear, or --reset.")
    if reset:
        guards = call(set_guards, memory_id)["guards"]
    elif is_given or clear:
        guards = call(set_guards, memory_id, list(commands), list(paths))["guards"]
    else:
        guards = cast(Json, call(get_memory, memory_id)).get("learned", {}).get("guards", [])
    lines = [f"{one['kind'].title():8} {one['text']}" for one in guards]
    result = {"id": memory_id, "guards": guards}
    common.show(result, as_json, lambda _: "\n".join(lines) or "It guards nothing.")
