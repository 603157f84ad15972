"""Write the reference pages and the methods' type stub from the code: make docs."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from docs.method_stubs import stub
from limbica.operations.core.registry import Operation, all_operations, tools
from limbica.surfaces.cli.main import cli

NOTE = "<!-- Written by docs/generate.py. Change the code, and run `make docs`. -->"
ACCESS = {"read": "Reads", "write": "Adds", "destroy": "Overwrites or erases"}


def tools_page() -> str:
    internal = [one for one in all_operations().values() if one.offer == "internal"]
    return "\n".join(
        [
            f"# Tools\n\n{NOTE}\n",
            "Each is an MCP tool, a REST route, `limbica call NAME 'JSON'` and a method of the",
            "Python class. `limbica mcp --tools core` offers those marked core.",
            "[Memory](memory.md) has the rules that they share.",
            *(line for tool in tools() for line in _tool(tool)),
            "\n## Internal operations\n",
            "Limbica's own commands, scripts and portal use these. MCP does not offer them.\n",
            "| Operation | Job |\n|---|---|",
            *(f"| `{one.name}` | {one.description} |" for one in internal),
            "",
        ]
    )


def _tool(tool: Operation) -> Iterator[str]:
    yield f"\n## {tool.name}\n\n{tool.description}\n"
    yield f"*{ACCESS[tool.access]}{'; core' if tool.offer == 'core' else ''}.*"
    if properties := tool.input_schema()["properties"]:
        yield "\n| Argument | Type | Default | Notes |\n|---|---|---|---|"
    for name, schema in properties.items():
        kind = "list" if "items" in schema else schema["type"]
        if choices := schema.get("items", schema).get("enum"):
            kind += f": {', '.join(choices)}"
        if "minimum" in schema:
            kind += f", {schema['minimum']:,} to {schema['maximum']:,}"
        default = tool.defaults.get(name)
        shown = (
            "required" if name in tool.required else "" if default is None else json.dumps(default)
        )
        yield f"| `{name}` | {kind} | {shown} | {schema.get('description', '')} |"


def commands_page() -> str:
    sections = (
        f"\n## {context.command_path}\n\n```text\n{context.get_help()}\n```\n"
        for context in walk(click.Context(cli, info_name="limbica", terminal_width=96))
    )
    return f"# Commands\n\n{NOTE}\n{''.join(sections)}"


def walk(context: click.Context) -> Iterator[click.Context]:
    """A command's context, and those of all the commands below it."""
    yield context
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            if command := group.get_command(context, name):
                yield from walk(click.Context(command, context, name))


PAGES = {
    "reference/tools.md": tools_page,
    "reference/commands.md": commands_page,
    "../src/limbica/surfaces/python/methods.pyi": stub,
}

if __name__ == "__main__":
    for file, page in PAGES.items():
        (Path(__file__).parent / file).write_text(page(), encoding="utf-8", newline="\n")
