"""`limbica forget`."""

from typing import TYPE_CHECKING

import click

from limbica.domain.errors import InvalidInputError
from limbica.domain.records import KINDS, Json
from limbica.operations.core.caller import Caller
from limbica.operations.memory.forgetting_about import find_about, release_found
from limbica.operations.memory.reading import get_memory
from limbica.surfaces.cli import common
from limbica.text import counted, listed, one_line

if TYPE_CHECKING:
    from limbica.types import ReleasedFound


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@click.option("--about", metavar="TEXT", help="The messages and memories that are about this.")
@common.yes_option
@common.json_option
def forget(ids: tuple[str, ...], about: str | None, yes: bool, as_json: bool) -> None:
    """Release memories for good, by their ids or by their subject.

    It lists what would go, asks, and then releases exactly that.
    """
    if bool(ids) == (about is not None):
        raise InvalidInputError("Give the ids of memories or --about TEXT, but not both.")
    call = common.caller()
    items = _by_id(call, ids) if about is None else _by_subject(call, about)
    if not items:
        nothing: Json = {"memories": [], "messages": 0, "not_reached": []}
        common.show(nothing, as_json, lambda _: "Nothing is about that, so nothing was released.")
        return
    for item in items:
        click.echo(_line(item), err=as_json)
    if not yes:
        common.confirm("Release these for good?", "Nothing was released.")
    addresses: list[Json] = [
        {k: item[k] for k in ("id", "message", "field") if k in item} for item in items
    ]
    common.show(call(release_found, addresses), as_json, _in_words)


def _by_id(call: Caller, ids: tuple[str, ...]) -> list[Json]:
    found: list[Json] = [dict(call(get_memory, one)) for one in dict.fromkeys(ids)]
    return [one | {"text": one[KINDS[one["type"]].fields[0]]} for one in found]


def _by_subject(call: Caller, about: str) -> list[Json]:
    found = call(find_about, about)
    if found["warning"]:
        common.tell(f"warning: {found['warning']}")
    if found["private_left_out"]:
        common.tell("Private folders were left out. To look in one, run this inside it.")
    for entry in found["profile"]:
        common.tell(f"The profile also mentions it ({entry}). Remove that with set_profile.")
    return [dict(item) for item in found["items"]]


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
