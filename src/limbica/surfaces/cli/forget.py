"""`limbica forget`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from limbica.domain.errors import InvalidInputError
from limbica.domain.records import KINDS, Json
from limbica.jobs.capture import before_forgetting
from limbica.operations.core.caller import Caller
from limbica.operations.memory.forgetting_about import find_about, release_found
from limbica.operations.memory.previews import preview_erasure
from limbica.operations.memory.reading import get_memory
from limbica.surfaces.cli import common
from limbica.surfaces.cli.progress import progress_bar
from limbica.text import counted, listed, one_line

if TYPE_CHECKING:
    from limbica.types import ReleasedFound

_ADDRESS = ("id", "message", "field", "tag")


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--about", metavar="TEXT", help="The messages and memories that are about this.")
@common.yes_option
@common.json_option
def forget(ids: tuple[str, ...], about: str | None, yes: bool, as_json: bool) -> None:
    """Release memories for good, by their ids or by their subject.

    It lists all that would go, asks, and then releases exactly that. With --about, it first reads
    the history that capture has yet to reach.
    """
    if bool(ids) == (about is not None):
        raise InvalidInputError("Give the ids of memories or --about TEXT, but not both.")
    call = common.caller()
    items, elsewhere = (_by_id(call, ids), []) if about is None else _by_subject(call, about)
    for words in elsewhere:
        common.tell(words)
    if not items:
        nothing: Json = {"memories": [], "messages": 0, "not_reached": []}
        none = "Nothing else that was searched" if elsewhere else "Nothing"
        common.show(nothing, as_json, lambda _: f"{none} is about that, so nothing was released.")
        return
    addresses: list[Json] = [{k: item[k] for k in _ADDRESS if k in item} for item in items]
    for line in (*map(_line, items), *_going_too(call, addresses)):
        click.echo(line, err=as_json)
    if not yes:
        common.confirm("Release these for good?", "Nothing was released.")
    common.show(call(release_found, addresses), as_json, _in_words)


def _going_too(call: Caller, addresses: list[Json]) -> Iterator[str]:
    preview = call(preview_erasure, "release_found", {"items": addresses})
    listed_ids = {one["id"] for one in addresses if one.keys() == {"id"}}
    if derived := [dict(one) for one in preview["memories"] if one["id"] not in listed_ids]:
        yield "These were made from that, and go with it:"
        yield from map(_line, derived)
    if hidden := preview["in_private_folders"]:
        yield f"{counted(hidden, 'memory', 'memories')} in private folders, made from it, go too."
    if preview["messages"]:
        yield f"In all, {counted(preview['messages'], 'message')} would be erased."


def _by_id(call: Caller, ids: tuple[str, ...]) -> list[Json]:
    found: list[Json] = [dict(call(get_memory, one)) for one in dict.fromkeys(ids)]
    return [one | {"text": one[KINDS[one["type"]].fields[0]]} for one in found]


def _by_subject(call: Caller, about: str) -> tuple[list[Json], list[str]]:
    """What was found, and in words each place where more may be."""
    app = common.current_app()
    with progress_bar("Reading new history") as progress:
        unread = before_forgetting(app.routes(), app.settings, progress)
    found = call(find_about, about)
    elsewhere = [f"Not read, and so not searched: {problem}" for problem in unread]
    if found["warning"]:
        elsewhere.append(f"warning: {found['warning']}")
    if found["private_left_out"]:
        elsewhere.append("Private folders were left out. To look in one, run this inside it.")
    for entry in found["profile"]:
        elsewhere.append(f"The profile mentions it ({entry}). Remove that with set_profile.")
    for name in found["projects"]:
        elsewhere.append(
            f"A project is called {name}. `limbica list --project` shows all it holds."
        )
    return [dict(item) for item in found["items"]], elsewhere


def _line(item: Json) -> str:
    part = f"message {item['message']}" if "message" in item else item.get("field", item["type"])
    facts = " · ".join(filter(None, [part, item["date"][:10], item["project"], item["id"]]))
    speaker = f"{item['speaker']}: " if "speaker" in item else ""
    return f"{one_line(speaker + item['text'], 200)}\n  {common.dim(facts)}"


def _in_words(result: "ReleasedFound") -> str:
    counts = [
        (result["messages"], "message", None),
        (len(result["memories"]), "memory", "memories"),
    ]
    gone = listed([counted(*count) for count in counts if count[0]]) or "them"
    return "\n  ".join([f"Released {gone}. This does not reach:", *result["not_reached"]])
