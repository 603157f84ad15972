"""Data migrations that cannot run when a store is opened, because they need the source file.

The first version, whose stores have format 6, kept no key for an imported message and knew a note
by its nearest heading. Such a memory is brought up to date when its file is next read.
"""

from collections import defaultdict

from limbica.domain.records import Json, Memory
from limbica.operations.intake.pieces import Piece
from limbica.operations.memory import message_writing, saving
from limbica.operations.memory.message_writing import ENDED
from limbica.store import memories, messages
from limbica.store.database import Transaction
from limbica.text import digest

# These say how far the old import of a conversation went.
_IMPORTED = "_imported"  # Its length comes first in this list.
_IMPORTED_UNTIL = "_imported_until"
# The key of the note that a memory stands for. Format 6 set none, and could give two notes one
# origin, so the first note to claim such a memory keeps it.
NOTE_KEY = "_note_key"


def unkeyed_part(tx: Transaction, conversation: Memory) -> Json | None:
    """How far an import of format 6 went, for an export to carry."""
    if _IMPORTED not in conversation.fields:
        return None
    length, until = _unkeyed_extent(tx, conversation)
    return {"length": length, "until": until}


def unkeyed_fields(part: Json) -> Json:
    return {_IMPORTED: [part["length"]], _IMPORTED_UNTIL: part["until"]}


def later_than_unkeyed(
    tx: Transaction, stored: Memory, pieces: list[Piece], dry_run: bool
) -> list[Piece]:
    """What the old import covered is never added, as it may have been edited out since."""
    if _IMPORTED not in stored.fields:
        return pieces
    length, until = _unkeyed_extent(tx, stored)
    by_text = defaultdict(list)
    if any(piece.message.date <= until or not piece.dated for piece in pieces):
        for message in messages.every(tx, stored.seq):
            by_text[message.text].append(message.n)
    later, numbers, dates = [], {}, dict[int, int]()
    for piece in pieces:
        message, twins = piece.message, by_text[piece.message.text]
        if piece.dated and message.date != until:
            is_later = message.date > until
        else:
            is_later = piece.place + len(message.line) // 2 >= length
        if is_later:
            later.append(piece)
        else:
            numbers[piece.key] = n = twins.pop(0) if twins else 0
            dates |= {n: message.date} if n and piece.dated else {}
    if numbers and not dry_run:
        messages.save_keys(tx, stored.seq, numbers)
        message_writing.move_dates(tx, stored.seq, dates)
        memories.update(tx, stored)
    return later


def _unkeyed_extent(tx: Transaction, stored: Memory) -> tuple[int, int]:
    """Format 6 stored a very long conversation in parts, each under an origin of its own."""
    parts = [stored]
    while part := memories.find_by_origin(tx, digest(stored.origin, len(parts))):
        parts.append(part)
    ends = (int(part.fields.get(_IMPORTED_UNTIL) or part.fields[ENDED]) for part in parts)
    return sum(part.fields[_IMPORTED][0] + 1 for part in parts) - 1, max(ends)


def with_extent_kept(fields: Json) -> Json:
    """Before a conversation grows, as its end is then no longer that of the old import."""
    return {_IMPORTED_UNTIL: fields[ENDED]} | fields if _IMPORTED in fields else dict(fields)


def stored_note(tx: Transaction, item: Json) -> Memory | None:
    """By its key, or by the one that format 6 gave it."""
    if found := memories.find_by_origin(tx, item["origin"]):
        return found
    found = memories.find_by_origin(tx, item["former"]) if "former" in item else None
    is_free = found and found.fields.get(NOTE_KEY, item["origin"]) == item["origin"]
    return found if is_free else None


def claim_note(tx: Transaction, stored: Memory, item: Json) -> None:
    """It gains the headings that format 6 left off, unless someone has edited it."""
    fields = stored.fields | {NOTE_KEY: item["origin"]}
    *lead, body = item["text"].split(maxsplit=item.get("lead", 0))
    old_lead = stored.headline.removesuffix(body)
    if old_lead != stored.headline and old_lead.strip(": ") in " ".join(lead):
        saving.rewrite(tx, stored._replace(fields=fields | {"event": item["text"]}))
    else:
        memories.update(tx, stored._replace(fields=fields))
