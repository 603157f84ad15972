"""Letting the user see what was learned, and what the model was told."""

import re
from typing import TYPE_CHECKING, Annotated, cast, get_args

from limbica.domain.errors import InvalidInputError
from limbica.domain.filters import Filters
from limbica.domain.records import NOTE_TYPES, Json, Memory
from limbica.domain.times import to_iso
from limbica.language.learning.kinds import LearnedKind
from limbica.operations.core.arguments import Flag, Limit, OptionalId, OptionalName, Tags, Time
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import ChoiceRule
from limbica.operations.memory.lists import PAGE, next_cursor, read_cursor, read_filters
from limbica.operations.memory.saving import present, present_all
from limbica.operations.reminders.threads import open_threads
from limbica.store import activity, memories, messages
from limbica.store.activity import Entry
from limbica.store.database import Transaction
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import ActivityItem, LearnedNote, Page

_KINDS = get_args(LearnedKind)
_PREVIEW = 200


@operation("read")
def get_learned(
    mind: Mind,
    kind: Annotated[LearnedKind | None, ChoiceRule(_KINDS)] = None,
    project: OptionalName = None,
    include_superseded: Flag = False,
    limit: Limit = PAGE,
    cursor: OptionalId = None,
    since: Time = None,
    until: Time = None,
    tags: Tags = None,
) -> "Page[LearnedNote]":
    """List the notes learned from what the user said, newest first."""
    filters = read_filters(mind, NOTE_TYPES, since, until, project, tags)._replace(
        include_superseded=include_superseded, learned=(kind,) if kind else _KINDS
    )
    with mind.reading() as tx:
        found = memories.newest(tx, filters, limit + 1, read_cursor(cursor))
        if not include_superseded:
            shown = [note for note in found[:limit] if not note.fields["learned"].get("closed")]
        else:
            shown = found[:limit]
        records = present_all(tx, shown)
        items = [
            record | {"text": note.headline} for note, record in zip(shown, records, strict=True)
        ]
        if kind == "thread" and not cursor:
            items += _recorded_threads(tx, filters._replace(learned=()))
            items.sort(key=lambda item: item["date"], reverse=True)
    return cast("Page[LearnedNote]", {"items": items, "next_cursor": next_cursor(found, limit)})


def _recorded_threads(tx: Transaction, filters: Filters) -> list[Json]:
    """The open threads of recorded sessions. Each is its session, under the thread's id."""
    return [
        present(tx, thread.memory)
        | {"id": thread.id, "text": thread.text}
        | {
            "learned": {
                "kind": "thread",
                "source": {"id": thread.memory.id, "message": None},
                "times": 1,
                "status": "active",
                "by": "agent",
                "quote": None,
                "until": None,
            }
        }
        for thread in open_threads(tx, filters)
        if thread.place
    ]


@operation("read")
def get_activity(
    mind: Mind, session: OptionalId = None, limit: Limit = 100, cursor: OptionalId = None
) -> "Page[ActivityItem]":
    """List what you were told unasked, and what was learned, in the last 30 days."""
    if cursor and not re.fullmatch(r"a\d{1,9}", cursor):
        raise InvalidInputError("cursor must be the next_cursor of an earlier page, unchanged.")
    offset = int(cursor[1:]) if cursor else 0
    with mind.reading() as tx:
        rows = activity.latest(tx, session, mind.now - activity.KEPT, limit + 1, offset)
        found = {one.seq: one for one in memories.by_seq(tx, list({row[2].seq for row in rows}))}
        items = [
            {
                "date": to_iso(at),
                "session": name or None,
                "event": entry.event,
                "reason": entry.reason,
                "id": found[entry.seq].id,
                "type": found[entry.seq].type,
                "message": entry.message or None,
                "project": found[entry.seq].project,
                "text": text,
            }
            for name, at, entry in rows[:limit]
            if (text := _preview(tx, found[entry.seq], entry)) is not None
        ]
    following = f"a{offset + limit}" if len(rows) > limit else None
    return cast("Page[ActivityItem]", {"items": items, "next_cursor": following})


def _preview(tx: Transaction, memory: Memory, entry: Entry) -> str | None:
    """Read from the memory as it is now, since the log keeps no text."""
    if not entry.message:
        return one_line(memory.headline, _PREVIEW)
    said = messages.numbered(tx, memory.seq, [entry.message], 2 * _PREVIEW)
    return one_line(said[0].text, _PREVIEW) if said else None
