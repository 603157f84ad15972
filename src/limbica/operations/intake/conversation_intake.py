"""Taking an import's messages into a conversation: each once, and none that was erased."""

from limbica.domain.records import GENERATED, QUOTES, Action, Json, Memory
from limbica.domain.sessions.forget_markers import REQUEST_MARKER, without_forget_requests
from limbica.domain.sessions.messages import USER, spoken, text_digest
from limbica.operations.core.mind import Mind
from limbica.operations.intake import format_6
from limbica.operations.intake.pieces import Piece
from limbica.operations.learning.places import with_folders
from limbica.operations.memory import message_writing, saving
from limbica.operations.traces.episodes import trace_new_messages
from limbica.store import links, memories, messages, remains, tombstones, transcripts
from limbica.store.database import Transaction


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
    keys = [item["origin"], *(one["key"] for one in item["messages"])]
    gone = remains.among(tx, mind.name, remains.ERASED if asked else remains.DELETED, keys)
    if stored is None and gone and (item["origin"] in gone or gone.issuperset(keys[1:])):
        return "released"
    given = [_piece(mind, one) for one in item["messages"] if one["key"] not in gone]
    pieces = _unknown(tx, given)
    if stored and pieces:
        pieces = format_6.later_than_unkeyed(tx, stored, pieces, dry_run)
    pieces = _as_kept(tx, stored, pieces)
    has_user = stored or item.get("is_part") or any(one.message.role == USER for one in pieces)
    if not pieces or not has_user:
        return "known" if stored or not pieces else "empty"
    if not dry_run:
        if any(piece.message.text == REQUEST_MARKER for piece in pieces):
            item = item | {"title": None}  # The host may have named it after the request.
        talk = stored or _new_conversation(mind, tx, item)
        folders = [one["path"] for one in item.get("folders", ())]
        _append(mind, tx, with_folders(talk, folders, is_new=not stored), pieces)
    return "grown" if stored else "conversations"


def _piece(mind: Mind, given: Json) -> Piece:
    message = spoken(
        given["role"], given.get("speaker"), past_time(mind, given["date"]), given["text"]
    )
    message = message._replace(
        actions=tuple(Action(**action) for action in given.get("actions", ())),
        session=given.get("session"),
        trusted=given.get("trusted", True),
    )
    return Piece(message, given["key"], given.get("place", 0), given.get("dated", True))


def _unknown(tx: Transaction, pieces: list[Piece]) -> list[Piece]:
    known = messages.addresses_of(tx, [piece.key for piece in pieces])
    last_known = max((n for n, piece in enumerate(pieces) if piece.key in known), default=-1)
    new: dict[str, Piece] = {}
    for place, piece in enumerate(pieces):
        # An action among messages that are stored already would land out of its place.
        if piece.key not in known and (piece.message.text or place > last_known):
            new.setdefault(piece.key, piece)
    return list(new.values())


def _as_kept(tx: Transaction, stored: Memory | None, pieces: list[Piece]) -> list[Piece]:
    """Without copies of what was erased, and with markers for requests to forget."""
    if pieces and tombstones.any_exist(tx):
        pieces = [piece for piece in pieces if not _is_erased(tx, piece)]
    before = messages.latest(tx, stored.seq, 1, 100) if stored and pieces else []
    kept = without_forget_requests((piece.message for piece in pieces), *before)
    return [piece._replace(message=one) for piece, one in zip(pieces, kept, strict=True)]


def _is_erased(tx: Transaction, piece: Piece) -> bool:
    message = piece.message
    return tombstones.is_erased(
        tx, text_digest(message.role, message.text), message.date if piece.dated else None
    )


def _new_conversation(mind: Mind, tx: Transaction, item: Json) -> Memory:
    generated = ["summary"] if item.get("title") else ["summary", "title"]
    fields = {"title": item.get("title"), "source": item["source"], "summary": None}
    at = past_time(mind, item["date"])
    memory = saving.new_memory(
        "conversation", at, fields | {GENERATED: generated}, project=item.get("project")
    )
    return saving.insert(tx, memory._replace(origin=item["origin"]))


def _append(mind: Mind, tx: Transaction, conversation: Memory, pieces: list[Piece]) -> None:
    fields, is_new = (
        format_6.with_extent_kept(conversation.fields),
        "length" not in conversation.fields,
    )
    if fields["summary"] is None:
        fields.setdefault(GENERATED, ["summary"])
    conversation, numbers = message_writing.append(
        tx, conversation._replace(fields=fields), [piece.message for piece in pieces]
    )
    keys = {piece.key: n for piece, n in zip(pieces, numbers, strict=True)}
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
