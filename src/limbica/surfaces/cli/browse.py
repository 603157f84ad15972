"""Seeing what is remembered: list, show and stats."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from limbica.domain import limits
from limbica.domain.records import KINDS, Json
from limbica.operations.memory.conversations import get_conversation
from limbica.operations.memory.reading import get_memory
from limbica.operations.memory.statistics import get_stats, list_latest
from limbica.surfaces.cli import common, layout
from limbica.surfaces.cli.common import dim, json_option, show
from limbica.surfaces.cli.layout import Record
from limbica.text import counted, one_line

if TYPE_CHECKING:
    from limbica.types import Stats

_LISTED = 20
_PROJECTS_SHOWN = 12
_DETAILS = ("emotional_arc", "retrieval_keys", "task_context", "intensity", "contributing_factors")

limit_option = click.option(
    "--limit", type=click.IntRange(1), default=_LISTED, help=f"How many. Default: {_LISTED}."
)


@click.command("list")
@click.option("--type", "--types", "types", metavar="A,B", help="Default: all that search covers.")
@click.option("--project", help="Only this project. Default: all.")
@click.option("--since", metavar="DATE", help="From this date on.")
@click.option("--until", metavar="DATE", help="Up to and including this date.")
@click.option("--tags", metavar="A,B", help="Only memories with all of these tags.")
@click.option("--pinned", is_flag=True, help="Only what is in every briefing.")
@limit_option
@json_option
def list_(limit: int, as_json: bool, **filters: Any) -> None:
    """List memories, newest first."""
    call, when = common.caller(), common.entity_time
    found = pages(lambda **paging: call(list_latest, **filters, **paging), limit)

    def line(one: Record) -> str:
        kind = layout.type_name(one["type"])
        return layout.entry(
            layout.headline(one), kind, when(one["date"]), one["project"], *marks(one), one["id"]
        )

    show(found, as_json, lambda _: listing(found, line, "No memories."))


@click.command("show")
@click.argument("memory_id", metavar="ID")
@click.option("--around", type=int, metavar="N", help="Of a conversation, only the part near N.")
@json_option
def show_(memory_id: str, around: int | None, as_json: bool) -> None:
    """Print one memory in full."""
    call = common.caller()
    record: Json = dict(call(get_memory, memory_id.partition("#")[0]))
    if record["type"] == "conversation":
        record |= whole_conversation(record["id"], around)
    show(record, as_json, _in_full)


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """Count what is remembered, by type and project."""
    show(common.caller()(get_stats), as_json, _counts)


def pages(fetch: Callable[..., Record], limit: int) -> Json:
    """Up to `limit` items of a list, however many pages that takes."""
    items: list[Record] = []
    cursor = None
    while True:
        page = fetch(limit=min(limit - len(items), limits.PAGE_ITEMS), cursor=cursor)
        items, cursor = items + page["items"], page["next_cursor"]
        if not cursor or len(items) >= limit:
            return {"items": items, "next_cursor": cursor}


def listing(found: Record, line: Callable[[Record], str], nothing: str) -> str:
    more = [dim("There are more: raise --limit.")] if found["next_cursor"] else []
    return "\n".join([*map(line, found["items"]), *more]) or nothing


def marks(record: Record) -> list[str]:
    learned = record.get("learned") or {}
    flags = {"pinned": record.get("pinned"), "superseded": record.get("superseded_by")}
    guarded = ", ".join(one["text"] for one in learned.get("guards", ()))
    flags |= {
        f"guards {guarded}": guarded,
        "closed": learned.get("closed"),
        "proposed": learned.get("status") == "proposed",
        "habit": learned.get("habit"),
        f"by the {learned.get('by')}": learned.get("by") in ("agent", "model"),
    }
    until = learned.get("until") and f"until {common.entity_time(learned['until'], '%Y-%m-%d')}"
    return [name for name, is_set in flags.items() if is_set] + ([until] if until else [])


def whole_conversation(memory_id: str, around: int | None = None) -> Json:
    """Its `messages` and its `content`, or only the messages near one."""
    call = common.caller()
    if around:
        return {"messages": call(get_conversation, memory_id, around=around)["messages"]}
    whole: Json = {"messages": [], "content": "", "next_offset": None}
    for field in ("messages", "content"):
        offset: int | None = 0
        while offset is not None:
            page: Record = call(
                get_conversation, memory_id, offset, 1_000_000, as_messages=field == "messages"
            )
            whole[field], offset = whole[field] + page[field], page["next_offset"]
    return whole


def _in_full(record: Record) -> str:
    when, learned = common.entity_time, record.get("learned")
    names = [name for name in (*KINDS[record["type"]].fields[1:], *_DETAILS) if name != "content"]
    details = [(name.replace("_", " ").capitalize(), _value(record.get(name))) for name in names]
    rows: list[tuple[str, object]] = [
        *details,
        ("Type", ", ".join([layout.type_name(record["type"]), *marks(record)])),
        ("Date", when(record["date"])),
        ("Project", record["project"]),
        ("Person", record["person"]),
        ("Tags", ", ".join(record["tags"])),
        ("Learned", learned and _learned(learned)),
        ("Image", record.get("image") and "{width} × {height}".format(**record["image"])),
        ("Supersedes", record.get("supersedes")),
        ("Superseded by", record.get("superseded_by")),
        ("Linked", "\n".join(map(_link, record.get("linked", ())))),
        ("Id", record["id"]),
    ]
    blocks = [layout.plain(layout.headline(record)), layout.table(rows)]
    return "\n\n".join(blocks + [_message(one, when) for one in record.get("messages", ())])


def _value(value: object) -> object:
    return "\n".join(f"- {one}" for one in value) if isinstance(value, list) else value


def _learned(learned: Record) -> str:
    source, times = learned["source"], learned["times"]
    repeats = f", said {times} times" if times > 1 else ""
    return f"a {learned['kind']}{repeats}: limbica show {source['id']} --around {source['message']}"


def _link(other: Record) -> str:
    return f"{other['id']}  {other.get('link', 'mentioned')}: {one_line(other['text'], 60)}"


def _message(message: Record, when: Callable[..., str]) -> str:
    speaker = click.style(one_line(message["speaker"]), bold=True)
    lines = [f"{speaker}  {layout.facts(when(message['date']), 'message ' + str(message['n']))}"]
    lines += [layout.indented(message["text"])] if message["text"] else []
    for action in message.get("actions", ()):
        lines.append(dim(layout.indented(f"{action['kind']}: {action['text']}")))
    return "\n".join(lines)


def _counts(found: "Stats") -> str:
    if not found["total"]:
        return f"{found['entity']} has no memories yet."
    when, margin = common.entity_time, len("Superseded  ")
    span = " to ".join(when(date or "", "%Y-%m-%d") for date in (found["first"], found["last"]))
    types = [f"{n:,} {layout.type_name(kind, n)}" for kind, n in found["counts"].items()]
    projects = [f"{name or 'no project'} {n:,}" for name, n in found["projects"].items()]
    if (more := len(projects) - _PROJECTS_SHOWN) > 0:
        projects[_PROJECTS_SHOWN:] = [f"and {more:,} more"]
    rows: list[tuple[str, object]] = [
        ("Entity", found["entity"]),
        ("Memories", f"{found['total']:,}, from {span}"),
        ("Types", layout.filled(types, margin)),
        ("Projects", layout.filled(projects, margin)),
        ("Messages", found["messages"] and f"{found['messages']:,}"),
        ("Learned", ", ".join(counted(n, kind) for kind, n in found["learned"].items())),
        ("Pinned", found["pinned"]),
        ("Superseded", found["superseded"]),
        ("To embed", found["pending"]),
        ("Left out", found["private_left_out"] and "private folders"),
    ]
    return layout.table(rows)
