"""Checking and steering what the model is told: learned, activity, pin, unpin and close."""

from itertools import groupby
from typing import Any

import click

from limbica.operations.learning.review import get_learned
from limbica.operations.memory.updates import update_memory
from limbica.operations.reminders.review import get_activity
from limbica.operations.reminders.threads import close_thread
from limbica.surfaces.cli import common, layout
from limbica.surfaces.cli.browse import limit_option, listing, marks, pages
from limbica.surfaces.cli.common import dim, json_option, show
from limbica.surfaces.cli.layout import Record
from limbica.text import one_line

_EVENTS = {"briefing": "Briefed", "reminder": "Reminded", "learned": "Learned", "stop": "Stopped"}
_NOTHING_LEARNED = (
    "Nothing has been learned yet. Notes come from sessions that are captured "
    "(`limbica install HOST --capture`) or imported."
)


@click.command()
@click.option("--kind", help="rule, preference, fact, decision or thread.")
@click.option("--project", help="Only this project. Default: all.")
@click.option("--status", help="active, or proposed for those that wait for review.")
@click.option("--include-superseded", is_flag=True, help="Also what was corrected or closed.")
@limit_option
@json_option
def learned(limit: int, as_json: bool, **filters: Any) -> None:
    """List the notes learned from what you said, newest first."""
    call, when = common.caller(), common.entity_time
    filters["status"] = filters["status"] or "active"
    found = pages(lambda **paging: call(get_learned, **filters, **paging), limit)

    def line(note: Record) -> str:
        kind, times = note["learned"]["kind"], note["learned"]["times"]
        day, where = when(note["date"], "%Y-%m-%d"), note["project"] or "everywhere"
        repeats = times > 1 and f"said {times} times"
        return layout.entry(note["text"], kind, day, where, repeats, *marks(note), note["id"])

    nothing = "Nothing found." if filters["kind"] or filters["project"] else _NOTHING_LEARNED
    if filters["status"] == "proposed":
        nothing = "Nothing waits for review."
    show(found, as_json, lambda _: listing(found, line, nothing))
    if filters["status"] == "active" and not as_json and _any_proposed(filters["project"]):
        click.echo(dim("More notes are proposed: `limbica review` goes through them."))


@click.command()
@click.option("--session", help="Only this session, by its host's id.")
@click.option("--limit", type=click.IntRange(1), default=50, help="How many. Default: 50.")
@json_option
def activity(session: str | None, limit: int, as_json: bool) -> None:
    """List what the model was told, and what was learned, in the last 30 days."""
    call, when = common.caller(), common.entity_time
    found = pages(lambda **paging: call(get_activity, session, **paging), limit)

    def occasion(one: Record) -> tuple[str, str, str | None]:
        return _EVENTS.get(one["event"], "Told"), when(one["date"]), one["session"]

    def in_words(_: object) -> str:
        lines = []
        for (event, date, name), items in groupby(found["items"], occasion):
            lines.append(f"{click.style(event, bold=True)}  {layout.facts(date, name)}")
            for one in items:
                entry = layout.entry(one["text"], one["reason"], one["project"], one["id"])
                lines.append("  " + entry.replace("\n", "\n  "))
        lines += [dim("There is more: raise --limit.")] if found["next_cursor"] else []
        return "\n".join(lines) or "Nothing was told or learned in the last 30 days."

    show(found, as_json, in_words)


@click.command()
@click.argument("memory_id", metavar="ID")
@json_option
def pin(memory_id: str, as_json: bool) -> None:
    """Put a memory in every briefing of its project."""
    record = common.caller()(update_memory, memory_id, pinned=True)
    where = f"every briefing of {record['project']}" if record["project"] else "every briefing"
    show(record, as_json, lambda _: f"Pinned to {where}: {_start(record)}")


@click.command()
@click.argument("memory_id", metavar="ID")
@json_option
def unpin(memory_id: str, as_json: bool) -> None:
    """Take a memory's pin off. It is still remembered."""
    record = common.caller()(update_memory, memory_id, pinned=False)
    show(record, as_json, lambda _: f"Unpinned: {_start(record)}")


@click.command()
@click.argument("thread_id", metavar="ID")
@click.option("--reopen", is_flag=True, help="Open it again.")
@json_option
def close(thread_id: str, reopen: bool, as_json: bool) -> None:
    """Mark an open thread as done. `limbica learned --kind thread` lists them."""
    result = common.caller()(close_thread, thread_id, reopen)
    lines = [f"{'Reopened' if reopen else 'Closed'}: {one_line(t, 80)}" for t in result["threads"]]
    show(result, as_json, lambda _: "\n".join(lines))


def _any_proposed(project: str | None) -> bool:
    return bool(common.caller()(get_learned, project=project, status="proposed", limit=1)["items"])


def _start(record: Record) -> str:
    return one_line(layout.headline(record), 80)
