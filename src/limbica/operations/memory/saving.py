"""The one path by which a memory is stored, changed and shown."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from limbica.domain import notes
from limbica.domain.dream_report import mentioned_ids, write_report
from limbica.domain.errors import InvalidInputError, NotFoundError
from limbica.domain.mood.dynamics import mood_at
from limbica.domain.mood.words import mood_word
from limbica.domain.notes import is_order
from limbica.domain.records import KINDS, NOTE_TYPES, Json, Memory, Passage
from limbica.domain.times import to_iso
from limbica.operations.core.mind import Mind
from limbica.store import (
    dream_queue,
    embedding_queue,
    ledger,
    links,
    memories,
    messages,
    passages,
    subjects,
    traces,
)
from limbica.store.database import Transaction
from limbica.text import listed, one_line

if TYPE_CHECKING:
    from limbica.types import MemoryPreview, MemoryType

DREAM_TAGS = "_dream_tags"
_RELATED = 24
_STATEMENT_CHARACTERS = 300


def new_memory(
    kind: str,
    at: int,
    fields: Json,
    *,
    project: str | None = None,
    person: str | None = None,
    tags: Sequence[str] | None = None,
) -> Memory:
    fields = {name: None if value == "" else value for name, value in fields.items()}
    memory_id = f"{kind[:3]}_{os.urandom(7).hex()}"
    return Memory(memory_id, kind, at, fields, project or None, person or None, tuple(tags or ()))


def remember(mind: Mind, memory: Memory, supersedes: str | None = None) -> Json:
    """Store a new memory and return its record."""
    pieces = split(memory)  # Before the write lock: a long text takes a while.
    with mind.writing() as tx:
        memory = insert(tx, memory, pieces)
        if supersedes:
            supersede(tx, require(tx, supersedes, field="supersedes"), memory)
        record = present(tx, require(tx, memory.id) if supersedes else memory)
        if memory.type in NOTE_TYPES and (outdated := _seems_to_correct(tx, memory)):
            record["may_supersede"] = [old.id for old in outdated]
        return record


def _seems_to_correct(tx: Transaction, note: Memory) -> list[Memory]:
    from limbica.language.updates import Claims, corrects

    claims = Claims(note.headline)
    return [
        old
        for old in related_notes(tx, note)
        if not old.superseded_by and old.date <= note.date and not notes.is_proposed(old)
        if corrects(Claims(old.headline), claims)
    ]


def related_notes(tx: Transaction, note: Memory) -> list[Memory]:
    """The other notes of its project, or of none, that share the most keywords with it."""
    seqs = subjects.sharing(tx, _subject_of(note), note.project, _RELATED)
    return memories.by_seq(tx, [seq for seq in seqs if seq != note.seq]) if seqs else []


def index_subject(tx: Transaction, memory: Memory) -> None:
    if memory.type in NOTE_TYPES:
        subjects.replace(tx, memory.seq, _subject_of(memory))


def _subject_of(note: Memory) -> list[int]:
    """Only a short statement of a value or a rule can be corrected by another."""
    from limbica.language import cues
    from limbica.language.updates import Claims

    if len(note.headline) > _STATEMENT_CHARACTERS and not note.learned_kind:
        return []
    claims = Claims(note.headline)
    return (
        claims.keys
        if note.learned_kind or claims.whole.values or cues.STANDING(claims.text)
        else []
    )


def insert(tx: Transaction, memory: Memory, pieces: list[Passage] | None = None) -> Memory:
    """Store a memory, its keyword entry and its embedding job, so that they commit together."""
    memory = memories.insert(tx, memory)
    index(tx, memory, pieces)
    return memory


def rewrite(tx: Transaction, memory: Memory) -> Memory:
    """Store a memory whose text has changed.

    What dreams made of the old text goes; the next dream looks at the new one.
    """
    fields = dict(memory.fields)
    dreamt = fields.pop(DREAM_TAGS, ())
    memory = memory._replace(fields=fields, tags=tuple(t for t in memory.tags if t not in dreamt))
    memories.update(tx, memory)
    links.remove_inferred(tx, memory.seq)
    if passages.is_stale(tx, memory.seq):
        reindex(tx, memory)
    index(tx, memory)
    return memory


def index(tx: Transaction, memory: Memory, pieces: list[Passage] | None = None) -> None:
    if KINDS[memory.type].indexed:
        passages.replace(tx, memory.seq, split(memory) if pieces is None else pieces, [0])
        index_subject(tx, memory)
        if not notes.is_unlisted(memory):
            embedding_queue.enqueue(tx, memory.seq)
            dream_queue.add(tx, memory.seq)


def activate(tx: Transaction, note: Memory) -> None:
    """Store a note that may have been a proposal until now, and so had no passages."""
    memories.update(tx, note)
    index(tx, note)


def reindex(tx: Transaction, memory: Memory) -> None:
    """Make all of a memory's passages anew."""
    passages.clear(tx, memory.seq)
    index_whole(tx, memory)
    memories.update(tx, memory)


def index_whole(tx: Transaction, memory: Memory) -> None:
    """Index a memory that has no passages, with its messages."""
    from limbica.retrieval.index.passages import message_passages

    index(tx, memory)
    if memory.type == "conversation":
        said = messages.every(tx, memory.seq)
        passages.append(tx, memory.seq, [one for m in said for one in message_passages(m)])


def split(memory: Memory) -> list[Passage]:
    from limbica.retrieval.index.passages import (
        field_passages,  # Mood commands do without the stemmer.
    )

    return [] if notes.is_unlisted(memory) else field_passages(memory)


def supersede(tx: Transaction, old: Memory, new: Memory) -> None:
    if not (KINDS[old.type].searchable and KINDS[new.type].searchable):
        raise InvalidInputError("supersedes works only between memories that search covers.")
    successor: Memory | None = new
    while successor:
        if successor.id == old.id:
            raise InvalidInputError("supersedes would make a memory replace itself.")
        successor = memories.find(tx, successor.superseded_by or "")
    from limbica.operations.traces.wisdom import withdraw_derived  # It stores through this module.

    memories.update(tx, old._replace(superseded_by=new.id))
    pass_pin(tx, old, new)
    withdraw_derived(tx, old)


def pass_pin(tx: Transaction, old: Memory, new: Memory) -> None:
    """A pin follows a correction. It ends with a rule that is taken back."""
    if old.fields.get("pinned"):
        for memory in memories.by_seq(tx, [old.seq, new.seq]):
            is_pinned = memory.seq == new.seq and notes.WITHDRAWS not in memory.fields
            memories.update(tx, memory._replace(fields=memory.fields | {"pinned": is_pinned}))


def require(tx: Transaction, memory_id: str, *kinds: str, field: str = "id") -> Memory:
    """The memory with this id, which must be of one of the types, if any are given."""
    memory = memories.find(tx, memory_id)
    if memory is None:
        raise NotFoundError(
            f"{field}: no memory has the id {one_line(memory_id, 40)!r}. "
            "Take an id from a search or a list."
        )
    if kinds and memory.type not in kinds:
        raise InvalidInputError(
            f"{field}: {memory.id} has the type {memory.type}, and this call takes "
            f"{listed(list(kinds), 'or')}."
        )
    return memory


def present(tx: Transaction, memory: Memory) -> Json:
    return present_all(tx, [memory])[0]


def present_all(tx: Transaction, found: Sequence[Memory]) -> list[Json]:
    """Memories as every surface shows them."""
    temperament = ledger.temperament(tx)
    return [
        {
            "id": memory.id,
            "type": memory.type,
            "date": to_iso(memory.date),
            # Names with an underscore are an operation's own bookkeeping.
            **{name: value for name, value in memory.fields.items() if not name.startswith("_")},
            "project": memory.project,
            "person": memory.person,
            "tags": list(memory.tags),
            "mood": mood_word(
                mood_at(ledger.state_at(tx, memory.date), memory.date, temperament),
                temperament.baseline,
            ),
            **_derived_fields(tx, memory),
        }
        for memory in found
    ]


def excerpt(memory: Memory, length: int = 200) -> "MemoryPreview":
    """Enough of a memory to know it by, where another record mentions it."""
    text = one_line(memory.headline, length)
    kind = cast("MemoryType", memory.type)
    return {"id": memory.id, "type": kind, "date": to_iso(memory.date), "text": text}


def mentioned(tx: Transaction, dream: Memory) -> list[Memory]:
    """The memories in a dream's report that are still there."""
    ids = dict.fromkeys(mentioned_ids(dream.fields))
    return list(filter(None, (memories.find(tx, memory_id) for memory_id in ids)))


def _derived_fields(tx: Transaction, memory: Memory) -> Json:
    fields: Json = {}
    if KINDS[memory.type].searchable:
        replaced = memories.predecessors(tx, memory.id)
        fields["supersedes"] = replaced[0].id if replaced else None
        fields["superseded_by"] = memory.superseded_by
        fields["pinned"] = bool(memory.fields.get("pinned"))
    if is_order(memory):
        from limbica.domain.guards import guarded_by

        if bans := [ban._asdict() for ban in guarded_by(memory)]:
            fields["learned"] = memory.fields["learned"] | {"guards": bans}
    if memory.type == "wisdom":
        fields["sources"] = [far.id for far in links.of(tx, memory.seq) if far.is_source]
    elif memory.type == "trace":
        use = traces.uses(tx, [memory.seq])[memory.seq]
        fields["accessibility"] = round(use.accessibility, 4)
        fields["last_used"] = to_iso(use.used)
        fields["recalls"] = use.recalls
        fields["links"] = [far.id for far in links.of(tx, memory.seq) if far.kind == links.RELATED]
    elif memory.type == "dream":
        texts = {quoted.id: quoted.headline for quoted in mentioned(tx, memory)}
        fields["report"] = write_report(memory.fields, texts)
    return fields
