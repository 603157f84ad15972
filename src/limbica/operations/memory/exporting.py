"""Reading a whole memory out, a page at a time, for `limbica export`."""

from typing import TYPE_CHECKING, Annotated

from limbica.domain import portable
from limbica.domain.records import Json, Memory
from limbica.domain.sessions.messages import ChatMessage, spoken
from limbica.domain.times import to_iso
from limbica.operations.core.arguments import Id, OptionalId
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumberRule
from limbica.operations.intake.format_6 import unkeyed_part
from limbica.operations.memory.saving import require
from limbica.operations.reminders.threads import threads_of
from limbica.store import ledger, links, memories, messages, sayings
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.types import ExportedKeys, ExportedMemories, ExportedMessages

_PAGE = 200
_KEYS = 5_000
_POSITION = NumberRule(-1, 2**53, whole=True)


@operation("read", "internal")
def export_memories(mind: Mind, after: Annotated[int, _POSITION] = 0) -> "ExportedMemories":
    """The next memories in the order of storing, with all that an import needs to make them."""
    with mind.reading() as tx:
        found = memories.stored_after(tx, after, _PAGE)
        neighbours = links.neighbours(tx, [memory.seq for memory in found]) if found else {}
        return {
            "items": [_record(tx, memory, neighbours[memory.seq]) for memory in found],
            "next_after": found[-1].seq if found else None,
            "private_left_out": bool(tx.scope.hidden),
        }


@operation("read", "internal")
def export_messages(
    mind: Mind, id: Id, after: Annotated[int, _POSITION] = -1
) -> "ExportedMessages":
    """The next messages of a conversation, each with all that is stored of it."""
    with mind.reading() as tx:
        seq = require(tx, id, "conversation").seq
        found, withheld = messages.after(tx, seq, after, _PAGE), sayings.withheld(tx, [seq])
    items = [
        _message(one) | ({"withheld": True} if (seq, one.n) in withheld else {}) for one in found
    ]
    following = found[-1].start if len(found) == _PAGE else None
    return {"items": items, "next_after": following}


@operation("read", "internal")
def export_keys(mind: Mind, after: OptionalId = None) -> "ExportedKeys":
    """The digests by which imported messages are known, those of erased ones too."""
    with mind.reading() as tx:
        found = messages.keys_after(tx, after or "", _KEYS)
        ids = {one.seq: one.id for one in memories.by_seq(tx, list({row[1] for row in found}))}
    return {
        "items": [{"id": ids[seq], "n": n, "key": key} for key, seq, n in found if seq in ids],
        "next_after": found[-1][0] if len(found) == _KEYS else None,
    }


def _record(tx: Transaction, memory: Memory, neighbours: list[links.Neighbour]) -> Json:
    names = {name: name for name in portable.FIELDS.get(memory.type, ())} | portable.EXTRAS
    fields = {name: memory.fields.get(stored) for name, stored in names.items()}
    if memory.type == "session":
        fields["closed_threads"] = [thread.text for thread in threads_of(memory) if thread.closed]
    if memory.learned_kind:
        others = [
            one for one in sayings.of(tx, memory.seq) if list(one) != memory.fields.get("_source")
        ]
        ids = {one.seq: one.id for one in memories.by_seq(tx, [talk for talk, _ in others])}
        fields["also_said"] = [f"{ids[talk]} {n}" for talk, n in others if talk in ids]
    if memory.type == "trace":
        fields["from_message"] = memory.fields.get("source")
    if memory.type == "emotional_state" and (entry := ledger.entry(tx, memory.seq)):
        fields |= {"strains": entry.event.strains, "eases": entry.event.eases or None}
    if memory.type == "conversation":
        fields["unkeyed"] = unkeyed_part(tx, memory)
    return {
        "id": memory.id,
        "type": memory.type,
        "date": to_iso(memory.date),
        "project": memory.project,
        "person": memory.person,
        "tags": list(memory.tags),
        "fields": fields,
        "has_image": "image" in memory.fields,
        "superseded_by": memory.superseded_by,
        "sources": [far.id for far in neighbours if far.is_source],
        "related": [far.id for far in neighbours if far.kind == links.RELATED and far.outgoing],
        "origin": memory.origin,
    }


def _message(message: ChatMessage) -> Json:
    """Without what an import would assume."""
    usual = spoken(message.role, message.speaker, message.date, message.text)
    optional = ("speaker", "prefix", "suffix", "session", "trusted")
    unusual = {
        name: getattr(message, name)
        for name in optional
        if getattr(message, name) != getattr(usual._replace(speaker=None), name)
    }
    if message.actions:
        unusual["actions"] = [action._asdict() for action in message.actions]
    date = to_iso(message.date)
    return {"n": message.n, "role": message.role, "date": date, "text": message.text} | unusual
