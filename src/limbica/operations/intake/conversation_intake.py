"""Taking an import's messages into a conversation: each once, and none that was erased."""

from collections import defaultdict
from typing import NamedTuple

from limbica.domain.records import GENERATED, QUOTES, Action, Json, Memory
from limbica.domain.sessions.forget_markers import REQUEST_MARKER, without_forget_requests
from limbica.domain.sessions.messages import USER, ChatMessage, split_content, spoken, text_digest
from limbica.operations.core.mind import Mind
from limbica.operations.memory import message_writing, saving
from limbica.operations.memory.message_writing import ENDED
from limbica.operations.traces.episodes import trace_new_messages
from limbica.store import links, memories, messages, remains, tombstones, transcripts
from limbica.store.database import Transaction
from limbica.text import digest

# What came as one text, from format 6 or an older client, has no keys. These say how far it went.
_IMPORTED = "_imported"  # Its length comes first in this list.
_IMPORTED_UNTIL = "_imported_until"


class _Piece(NamedTuple):
    message: ChatMessage
    key: str | None = None
    place: int = 0  # About where its line starts in the conversation's file.
    dated: bool = True  # Else its date is only that of the file.


def past_time(mind: Mind, text: str) -> int:
    """What is in a file has happened, whatever the clock of the machine that wrote it."""
    return min(mind.time(text), mind.now)


def take_conversation(mind: Mind, tx: Transaction, item: Json, dry_run: bool, asked: bool) -> str:
    """Returns the outcome that an import counts.

    What went with a deleted entity is taken only if the user `asked` for this import.
    """
    stored = memories.find_by_origin(tx, item["origin"])
    if stored is None and memories.was_released(tx, item["origin"]):
        return "released"
    keys = [item["origin"], *(one["key"] for one in item.get("messages", ()))]
    gone = remains.among(tx, mind.name, remains.ERASED if asked else remains.DELETED, keys)
    if stored is None and gone and (item["origin"] in gone or gone.issuperset(keys[1:])):
        return "released"
    if "content" in item:
        pieces = _after_stored(mind, tx, stored, item)
    else:
        pieces = _unknown(
            tx, [_piece(mind, one) for one in item["messages"] if one["key"] not in gone]
        )
        if stored and _IMPORTED in stored.fields and pieces:
            pieces = _later_than_unkeyed(tx, stored, pieces, dry_run)
    pieces = _as_kept(tx, stored, pieces)
    has_user = stored or item.get("is_part") or any(one.message.role == USER for one in pieces)
    if not pieces or not has_user:
        return "known" if stored or not pieces else "empty"
    if not dry_run:
        if any(piece.message.text == REQUEST_MARKER for piece in pieces):
            item = item | {"title": None}  # The host may have named it after the request.
        _append(mind, tx, stored or _new_conversation(mind, tx, item), pieces, item)
    return "grown" if stored else "conversations"


def unkeyed_part(tx: Transaction, conversation: Memory) -> Json | None:
    """How far an import of format 6 went, for an export to carry."""
    if _IMPORTED not in conversation.fields:
        return None
    length, until = _unkeyed_extent(tx, conversation)
    return {"length": length, "until": until}


def unkeyed_fields(part: Json) -> Json:
    return {_IMPORTED: [part["length"]], _IMPORTED_UNTIL: part["until"]}


def _piece(mind: Mind, given: Json) -> _Piece:
    message = spoken(
        given["role"], given.get("speaker"), past_time(mind, given["date"]), given["text"]
    )
    message = message._replace(
        actions=tuple(Action(**action) for action in given.get("actions", ())),
        session=given.get("session"),
        trusted=given.get("trusted", True),
    )
    return _Piece(message, given["key"], given.get("place", 0), given.get("dated", True))


def _unknown(tx: Transaction, pieces: list[_Piece]) -> list[_Piece]:
    known = messages.addresses_of(tx, [piece.key for piece in pieces if piece.key])
    last_known = max((n for n, piece in enumerate(pieces) if piece.key in known), default=-1)
    new: dict[str | None, _Piece] = {}
    for place, piece in enumerate(pieces):
        # An action among messages that are stored already would land out of its place.
        if piece.key not in known and (piece.message.text or place > last_known):
            new.setdefault(piece.key, piece)
    return list(new.values())


def _as_kept(tx: Transaction, stored: Memory | None, pieces: list[_Piece]) -> list[_Piece]:
    """Without copies of what was erased, and with markers for requests to forget."""
    if pieces and tombstones.any_exist(tx):
        pieces = [piece for piece in pieces if not _is_erased(tx, piece)]
    before = messages.latest(tx, stored.seq, 1, 100) if stored and pieces else []
    kept = without_forget_requests((piece.message for piece in pieces), *before)
    return [piece._replace(message=one) for piece, one in zip(pieces, kept, strict=True)]


def _is_erased(tx: Transaction, piece: _Piece) -> bool:
    message, is_dated = piece.message, piece.dated and piece.key
    return tombstones.is_erased(
        tx, text_digest(message.role, message.text), message.date if is_dated else None
    )


def _later_than_unkeyed(
    tx: Transaction, stored: Memory, pieces: list[_Piece], dry_run: bool
) -> list[_Piece]:
    """What the old import covered is never added, as it may have been edited out since."""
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
        elif piece.key:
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


def _after_stored(mind: Mind, tx: Transaction, stored: Memory | None, item: Json) -> list[_Piece]:
    """An older client sends the whole content each time. Only what goes beyond the last is new."""
    content, ended = item["content"], past_time(mind, item["ended"])
    if stored is None:
        return list(
            map(_Piece, split_content(content, past_time(mind, item["date"]), imported=True))
        )
    found = split_content(content, ended, imported=True)
    lines = {message.line for message in messages.every(tx, stored.seq)}
    start, length, new = (
        0,
        stored.fields.get(_IMPORTED, [stored.fields["length"]])[0],
        list[_Piece](),
    )
    for message in found:
        if start > length and (new or message.line not in lines or _IMPORTED in stored.fields):
            new.append(_Piece(message))
        start += len(message.line) + 1
    return new


def _new_conversation(mind: Mind, tx: Transaction, item: Json) -> Memory:
    generated = ["summary"] if item.get("title") else ["summary", "title"]
    fields = {"title": item.get("title"), "source": item["source"], "summary": None}
    at = past_time(mind, item["date"])
    memory = saving.new_memory(
        "conversation", at, fields | {GENERATED: generated}, project=item.get("project")
    )
    return saving.insert(tx, memory._replace(origin=item["origin"]))


def _append(
    mind: Mind, tx: Transaction, conversation: Memory, pieces: list[_Piece], item: Json
) -> None:
    fields, is_new = dict(conversation.fields), "length" not in conversation.fields
    if "content" in item:
        ended = past_time(mind, item["ended"])
        fields |= {_IMPORTED: [len(item["content"])], _IMPORTED_UNTIL: ended, ENDED: ended}
    elif _IMPORTED in fields:
        fields.setdefault(_IMPORTED_UNTIL, fields[ENDED])
    if fields["summary"] is None:
        fields.setdefault(GENERATED, ["summary"])
    conversation, numbers = message_writing.append(
        tx, conversation._replace(fields=fields), [piece.message for piece in pieces]
    )
    keys = {piece.key: n for piece, n in zip(pieces, numbers, strict=True) if piece.key}
    messages.save_keys(tx, conversation.seq, keys)
    _tie_feelings(tx, conversation, keys, every=is_new)
    trace_new_messages(tx, conversation, numbers)


def _tie_feelings(tx: Transaction, conversation: Memory, keys: dict[str, int], every: bool) -> None:
    """Feelings that were encoded before the import quote it, so they must go when it does."""
    origin = conversation.origin or ""
    for felt in transcripts.feelings_in(tx, origin):
        if n := keys.get(felt.origin.removeprefix(origin)):
            [memory] = memories.by_seq(tx, [felt.seq])
            memories.update(tx, memory._replace(fields=memory.fields | {QUOTES: [n]}))
        if n or every:
            links.add(tx, [links.Link(felt.seq, conversation.seq, links.SOURCE)])
