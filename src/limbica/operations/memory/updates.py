"""Correcting memories."""

from typing import TYPE_CHECKING, Annotated, Any, cast

from limbica.domain import notes
from limbica.domain.choices import Author
from limbica.domain.errors import ForbiddenError, InvalidInputError
from limbica.domain.projects import derived_project
from limbica.domain.records import GENERATED, KINDS, SEARCHABLE_TYPES, Json, Memory
from limbica.operations.core.arguments import (
    FRACTION,
    OPTIONAL_NAME,
    TEXT,
    Id,
    Ids,
    NewText,
    OptionalId,
    OptionalName,
    OptionalText,
    Phrases,
    Tags,
    Time,
)
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import FlagRule
from limbica.operations.memory.conversations import CONTENT
from limbica.operations.memory.message_writing import move_dates, replace_content
from limbica.operations.memory.saving import activate, present, require, rewrite, supersede
from limbica.operations.traces.wisdom import reword_derived, withdraw_derived
from limbica.store import links, memories, messages, receipts
from limbica.store.database import Transaction
from limbica.text import listed

if TYPE_CHECKING:
    from limbica.types import AnyMemory, Decision, Insight, Moment, Tagged

_LABELS = ("tags", "project", "date", "person", "supersedes", "pinned")
# Every other type is a record of what was: it has an operation of its own, or stays as it is.
_INSTEAD = {
    "trace": "Use reconsolidate_trace, which keeps every version.",
    "emotional_state": "Use undo_emotion, then record it again.",
}


@operation("destroy", "core")
def update_memory(
    mind: Mind,
    id: Id,
    event: NewText = None,
    content: Annotated[str | None, CONTENT] = None,
    decision: NewText = None,
    context: OptionalText = None,
    title: NewText = None,
    summary: OptionalText = None,
    source: OptionalText = None,
    where_left_off: OptionalText = None,
    open_threads: Phrases = None,
    anticipating: OptionalText = None,
    emotional_tone: OptionalText = None,
    context_boundaries: OptionalText = None,
    category: OptionalName = None,
    confidence: Annotated[float | None, FRACTION] = None,
    tags: Tags = None,
    project: OptionalName = None,
    date: Time = None,
    person: OptionalName = None,
    supersedes: OptionalId = None,
    pinned: Annotated[bool | None, FlagRule()] = None,
) -> "AnyMemory":
    """Correct a memory. Give only the fields to change; "" clears one. If a fact has changed
    since, add a new memory with supersedes instead."""
    return cast("AnyMemory", _update(**locals()))


@operation("destroy")
def update_moment(
    mind: Mind,
    id: Id,
    event: NewText = None,
    tags: Tags = None,
    project: OptionalName = None,
    date: Time = None,
    person: OptionalName = None,
) -> "Moment":
    """Correct a moment."""
    return cast("Moment", _update(**locals(), kinds=("moment",)))


@operation("destroy")
def update_insight(
    mind: Mind,
    id: Id,
    content: NewText = None,
    project: OptionalName = None,
    date: Time = None,
    person: OptionalName = None,
) -> "Insight":
    """Correct an insight."""
    return cast("Insight", _update(**locals(), kinds=("insight",)))


@operation("destroy")
def update_decision(
    mind: Mind,
    id: Id,
    decision: NewText = None,
    context: OptionalText = None,
    tags: Tags = None,
    project: OptionalName = None,
    date: Time = None,
    person: OptionalName = None,
) -> "Decision":
    """Correct a decision."""
    return cast("Decision", _update(**locals(), kinds=("decision",)))


@operation("write", "internal")
def reinstate_memory(mind: Mind, id: Id) -> "AnyMemory":
    """Make one superseded memory current again. Whatever else its successor replaced stays so."""
    with mind.writing() as tx:
        _reinstate(tx, require(tx, id, *SEARCHABLE_TYPES), mind.author)
        return cast("AnyMemory", present(tx, require(tx, id)))


@operation("destroy")
def tag_memories(mind: Mind, ids: Ids, project: Annotated[str, OPTIONAL_NAME]) -> "Tagged":
    """Move memories to a project."""
    if not ids:
        raise InvalidInputError("ids is empty; give at least one id.")
    with mind.writing() as tx:
        for memory_id in ids:
            memory = require(tx, memory_id, field="ids")
            _move(tx, memory, project or None, mind.author)
    return {"ids": list(ids), "project": project or None, "updated": len(ids)}


def _update(mind: Mind, id: str, kinds: tuple[str, ...] = (), **given: Any) -> Json:
    changes = {name: value for name, value in given.items() if value is not None}
    if not changes:
        raise InvalidInputError(f"Nothing to change; give one of {listed(list(given), 'or')}.")
    outcome: Json = {}
    with mind.writing() as tx:
        memory = require(tx, id, *kinds)
        _check_fields(memory, changes)
        if (project := changes.get("project", memory.project) or None) != memory.project:
            memory = _move(tx, memory, project, mind.author)
        before, memory = memory, _relabelled(mind, memory, changes)
        if memory.type == "conversation" and memory.date != before.date:
            # A message that had no time of its own has the conversation's.
            undated = [one.n for one in messages.every(tx, memory.seq) if one.date == before.date]
            move_dates(tx, memory.seq, dict.fromkeys(undated, memory.date))
        if texts := {name: value for name, value in changes.items() if name not in _LABELS}:
            if memory.type == "conversation" and (content := texts.pop("content", "")):
                memory, erased = replace_content(tx, memory, content, mind.now, mind.author)
                outcome["derived_released"] = erased
            memory = rewrite(tx, _reworded(memory, texts, mind.author))
            reword_derived(tx, memory)
            receipts.forget_replies(tx)
            mind.services.database.scrub()  # What was edited out must not stay in the log.
        elif notes.is_proposed(before):
            activate(tx, memory)
        else:
            memories.update(tx, memory)
        if changes.get("supersedes"):
            supersede(tx, require(tx, changes["supersedes"], field="supersedes"), memory)
        elif "supersedes" in changes:
            for old in memories.predecessors(tx, memory.id):
                _reinstate(tx, old, mind.author)
        return present(tx, require(tx, id)) | outcome


def _reinstate(tx: Transaction, memory: Memory, author: Author) -> None:
    """What the user took back is not given as their word again because an agent says so."""
    successor = memories.find(tx, memory.superseded_by or "")
    if author == notes.BY_AGENT and memory.learned_kind and successor and successor.learned_kind:
        memory = notes.with_learned(memory, by=author)
    fields = memory.fields | {"_reinstated": True}  # No guess hides it again.
    memories.update(tx, memory._replace(superseded_by=None, fields=fields))


def _move(tx: Transaction, memory: Memory, project: str | None, author: Author) -> Memory:
    """Put a memory in another project, with the notes, feelings and traces that quote it."""
    if tx.scope.private and project != tx.scope.private:
        raise ForbiddenError(
            "Nothing leaves a private folder from within it. Move it in the portal."
        )
    moved = notes.moved_by(memory, project, author)
    memories.update(tx, moved)
    withdraw_derived(tx, moved)
    derived = [far.seq for far in links.of(tx, memory.seq) if far.is_derived]
    for one in memories.by_seq(tx, derived):
        if one.type != "wisdom" and one.project == derived_project(memory):
            _move(tx, one, derived_project(moved), author)
    return moved


def _check_fields(memory: Memory, changes: Json) -> None:
    editable = memory.type in SEARCHABLE_TYPES
    allowed = [*KINDS[memory.type].fields, *_LABELS] if editable else ["tags", "project"]
    for name in changes.keys() - allowed:
        raise InvalidInputError(
            f"{name} cannot be changed on a memory of type {memory.type}, only "
            f"{listed(allowed)}. {_INSTEAD.get(memory.type, '')}".strip()
        )
    if (headline := KINDS[memory.type].fields[0]) in changes:
        TEXT.check(changes[headline], headline)


def _relabelled(mind: Mind, memory: Memory, changes: Json) -> Memory:
    if changes.get("pinned") and notes.is_proposed(memory):
        memory = notes.kept_by(memory, mind.author)
    return memory._replace(
        fields=memory.fields | {name: changes[name] for name in changes.keys() & {"pinned"}},
        tags=tuple(changes.get("tags", memory.tags)),
        person=changes.get("person", memory.person) or None,
        date=mind.time(changes["date"]) if changes.get("date") else memory.date,
    )


def _reworded(memory: Memory, texts: Json, author: Author) -> Memory:
    if any(memory.fields.get(name) != (text or None) for name, text in texts.items()):
        memory = notes.reworded_by(memory, author)
    if memory.type == "conversation" and texts:  # From now on these are the user's.
        texts[GENERATED] = [one for one in memory.fields.get(GENERATED, ()) if one not in texts]
    cleared = {name: None for name, value in texts.items() if value == ""}
    return memory._replace(fields=memory.fields | texts | cleared)
