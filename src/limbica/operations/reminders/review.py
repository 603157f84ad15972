"""Letting the user see what the model was told, and when a note was learned."""

import re
from typing import TYPE_CHECKING, cast

from limbica.domain.errors import InvalidInputError
from limbica.domain.times import to_iso
from limbica.operations.core.arguments import Limit, OptionalId
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.store import activity, memories
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import ActivityItem, Page

_PREVIEW = 200
_REMOVED = "(since removed)"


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
        found = {one.seq: one for one in memories.by_seq(tx, list({row.entry.seq for row in rows}))}
        texts = activity.texts_of(tx, [row.entry for row in rows[:limit]])
        items = [
            {
                "date": to_iso(at),
                "session": name or None,
                "event": entry.event,
                "reason": entry.reason,
                "id": found[entry.seq].id,
                "type": found[entry.seq].type,
                "message": (is_talk and entry.message) or None,
                "project": found[entry.seq].project,
                "text": one_line(text or _REMOVED, _PREVIEW),
                "changed": wording not in (None, activity.checksum(text)),
            }
            for (name, at, entry, wording), text in zip(rows, texts, strict=False)
            if not (is_talk := found[entry.seq].type == "conversation") or text is not None
        ]
    following = f"a{offset + limit}" if len(rows) > limit else None
    return cast("Page[ActivityItem]", {"items": items, "next_cursor": following})
