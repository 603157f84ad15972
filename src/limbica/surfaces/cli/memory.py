"""Everyday memory: remember, search, recall, startup, dream, and any operation by name."""

import json
import sys
from typing import TYPE_CHECKING, Any

import click

from limbica.domain import limits
from limbica.domain.errors import InvalidInputError, TooLargeError
from limbica.domain.records import Json
from limbica.operations.core.registry import all_operations
from limbica.operations.memory.notes import add_moment
from limbica.operations.memory.search import search_memories
from limbica.operations.reminders.startup import get_startup
from limbica.operations.traces import dreams
from limbica.operations.traces.recall import ecphoric_recall
from limbica.surfaces.cli import common, layout
from limbica.surfaces.cli.common import dim, entity_time, json_option, show
from limbica.text import counted, one_line

if TYPE_CHECKING:
    from limbica.types import Moment, SearchItem, SearchResult


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--tags", metavar="A,B", help="Tags, separated by commas.")
@click.option("--project", help="Default: the git repository that you are in.")
@click.option("--date", help="When it happened, in ISO 8601. Default: now.")
@click.option("--person", help="Who it is about.")
@click.option("--supersedes", metavar="ID", help="The outdated memory that this replaces.")
@json_option
def remember(text: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Save a moment. With - as TEXT, read it from standard input."""

    def in_words(moment: "Moment") -> str:
        secrets = moment["redacted"] and f" Redacted {counted(moment['redacted'], 'secret')}."
        return f"Remembered as {moment['id']}.{secrets or ''}"

    show(
        common.caller(plain_folders=False)(
            add_moment, event=_text_or_stdin(" ".join(text)), **options
        ),
        as_json,
        in_words,
    )


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("--limit", type=int, help="How many results. Default: 10.")
@click.option("--types", "--type", metavar="A,B", help="Only these types of memory.")
@click.option("--project", help="Only this project. Default: all.")
@click.option("--tags", metavar="A,B", help="Only memories with all of these tags.")
@click.option("--since", metavar="DATE", help="From this date on.")
@click.option("--until", metavar="DATE", help="Up to and including this date.")
@click.option("--threshold", type=float, help="The largest distance. Default: 1.5.")
@click.option("--mode", help="hybrid (the default), semantic, or keyword, which needs no model.")
@click.option("--include-superseded", is_flag=True, help="Find outdated memories too.")
@json_option
def search(query: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Find memories by meaning."""
    show(common.caller()(search_memories, query=" ".join(query), **options), as_json, _results)


@click.command()
@click.argument("cue", nargs=-1, required=True)
@click.option("--feeling", help="How it felt, such as relief.")
@click.option("--task-context", help="What was being worked on.")
@json_option
def recall(cue: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Bring an experience back from a cue."""
    result = common.caller()(ecphoric_recall, cue=" ".join(cue), **options)
    show(result, as_json, lambda recalled: one_line(recalled["text"]))


@click.command()
@click.option("--project", help="Default: the repository or the folder that you are in.")
@click.option("--max-chars", type=int, help="The briefing's budget. Default: 6000.")
@json_option
def startup(as_json: bool, **options: Any) -> None:
    """Print the briefing that starts a session."""
    show(common.caller()(get_startup, **options), as_json, lambda briefing: briefing["text"])


@click.command()
@json_option
def dream(as_json: bool) -> None:
    """Dream now: fade, link, tag and distil wisdom. It never deletes."""
    show(common.caller()(dreams.dream), as_json, lambda dreamt: dreamt["report"])


@click.command()
@click.argument("name", required=False)
@click.argument("arguments", default="{}", metavar="['JSON']")
@click.option("--list", "list_all", is_flag=True, help="List the operations.")
@click.option("--json", is_flag=True, expose_value=False, help="The result is always JSON.")
def call(name: str | None, arguments: str, list_all: bool) -> None:
    """Run any operation and print its result. With - as JSON, read it from standard input."""
    if list_all or name is None:
        for operation in all_operations().values():
            click.echo(f"{operation.name:26}{dim(one_line(operation.description, 90))}")
    else:
        common.print_json(
            common.caller().by_name(name, _parse_arguments(_text_or_stdin(arguments)))
        )


def _text_or_stdin(text: str) -> str:
    if text != "-":
        return text
    text = sys.stdin.read(limits.REQUEST_BYTES + 1)
    if len(text) > limits.REQUEST_BYTES:
        raise TooLargeError(f"The input is over the limit of {limits.REQUEST_BYTES >> 20} MB.")
    return text.removeprefix("\ufeff").rstrip("\n")


def _parse_arguments(text: str) -> Json:
    example = """such as '{"query": "the pricing call"}'"""
    try:
        arguments = json.loads(text or "{}")
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"The arguments must be JSON, {example}: {error}.") from None
    if not isinstance(arguments, dict):
        raise InvalidInputError(f"The arguments must be a JSON object, {example}.")
    return arguments


def _results(result: "SearchResult") -> str:
    lines = list(map(_result, result["items"])) or ["Nothing found."]
    if result["pending"]:
        lines.append(dim(f"Still to embed: {counted(result['pending'], 'memory', 'memories')}."))
    return "\n".join(lines)


def _result(item: "SearchItem") -> str:
    """A note on one line, or a conversation's title above its excerpts."""
    text, name = layout.plain(one_line(item["text"])), item["id"]
    if excerpts := item.get("excerpts"):
        title = click.style(layout.plain(one_line(item.get("title", ""))), bold=True)
        text = f"{title}\n{layout.wrapped(item['text'])}"
        name = f"limbica show {name} --around {excerpts[0]['message']}"
    day, outdated = entity_time(item["date"], "%Y-%m-%d"), "superseded_by" in item and "superseded"
    facts = layout.facts(
        item["type"], day, item["project"], f"{item['match']} match", outdated, name
    )
    return f"{text}\n  {facts}"
