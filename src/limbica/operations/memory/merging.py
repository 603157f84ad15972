"""Folding a duplicate into the memory that stays, with all that hangs from it."""

from typing import TYPE_CHECKING, cast

from limbica.domain.errors import InvalidInputError
from limbica.domain.notes import BY_AGENT, with_learned
from limbica.domain.projects import Scope
from limbica.domain.records import QUOTES, SEARCHABLE_TYPES, Json, Memory
from limbica.operations.core.arguments import Id
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.learning.lessons import learn_from
from limbica.operations.memory import message_writing, note_sources
from limbica.operations.memory.erasure import erase_all
from limbica.operations.memory.forgetting import bury
from limbica.operations.memory.saving import present, require
from limbica.store import links, memories, messages, project_roots, sayings
from limbica.store.database import Transaction, scoped

if TYPE_CHECKING:
    from limbica.types import AnyMemory


@operation("destroy")
def merge_memories(mind: Mind, keep_id: Id, duplicate_id: Id) -> "AnyMemory":
    """Fold a duplicate into a memory of the same type. Tags and links are combined, and the
    duplicate is erased."""
    if keep_id == duplicate_id:
        raise InvalidInputError("keep_id and duplicate_id are the same; give two memories.")
    with mind.writing() as tx:
        kept = require(tx, keep_id, *SEARCHABLE_TYPES, "trace", field="keep_id")
        duplicate = require(tx, duplicate_id, kept.type, field="duplicate_id")
        private = project_roots.private_projects(tx)
        if private.get(kept.project or "") != private.get(duplicate.project or ""):
            raise InvalidInputError(
                "Only one of the two is in a private folder, so they stay apart."
            )
        outcome: Json = {"merged": duplicate.id}
        with scoped(tx, Scope()):
            if kept.superseded_by == duplicate.id and kept.learned_kind and mind.author == BY_AGENT:
                kept = with_learned(kept, by=BY_AGENT)  # The user had taken it back.
            kept = _combine(tx, duplicate, kept)
            if kept.type == "conversation":
                outcome["messages_released"] = _move_quoted(mind, tx, duplicate, kept)
            elif duplicate.learned_kind:
                _move_sayings(tx, duplicate, kept)
            _move_links(tx, duplicate, kept)
            _move_predecessors(tx, duplicate, kept)
            bury(tx, duplicate, mind.now)
            outcome["derived_released"] = erase_all(tx, [duplicate])[1:]
        record = present(tx, require(tx, keep_id))
    mind.services.database.scrub()
    return cast("AnyMemory", record | outcome)


def _combine(tx: Transaction, duplicate: Memory, kept: Memory) -> Memory:
    """The kept memory gains the duplicate's tags, pin and image. Its project stands."""
    fields = dict(kept.fields)
    if "image" not in fields and (image := memories.read_image(tx, duplicate.seq)):
        memories.save_image(tx, kept.seq, image)
        fields["image"] = duplicate.fields["image"]
    for name in {"protected", "formative", "outcomes"} & fields.keys():
        mine, theirs = fields[name], duplicate.fields[name]
        fields[name] = mine + theirs if isinstance(mine, list) else mine or theirs
    if duplicate.fields.get("pinned"):
        fields["pinned"] = True
    tags, person = kept.tags + duplicate.tags, kept.person or duplicate.person
    memories.update(tx, kept := kept._replace(fields=fields, tags=tags, person=person))
    return kept


def _move_sayings(tx: Transaction, duplicate: Memory, kept: Memory) -> None:
    """A note may come to take the words of its messages, so it gets only those that agree."""
    from limbica.language.updates import Claims, repeats

    if kept.learned_kind and repeats(Claims(kept.headline), Claims(duplicate.headline)):
        sayings.add(tx, kept.seq, sayings.of(tx, duplicate.seq))
        times = kept.fields["learned"]["times"] + duplicate.fields["learned"]["times"]
        memories.update(tx, with_learned(kept, times=times))
    else:
        note_sources.withhold_sources(tx, duplicate)


def _move_links(tx: Transaction, duplicate: Memory, kept: Memory) -> None:
    for far in links.of(tx, duplicate.seq):
        if far.is_source and kept.type != "wisdom":
            # As a source of the kept memory it would take that with it when it goes.
            links.add(tx, [links.Link(kept.seq, far.seq, links.MERGED)])
        elif far.outgoing:
            links.add(tx, [links.Link(kept.seq, far.seq, far.kind)])
        else:
            links.add(tx, [links.Link(far.seq, kept.seq, far.kind)])
            # A wisdom must still be rid of the duplicate's words, as that is erased.
            if far.type != "wisdom" or kept.type == "conversation":
                links.remove(tx, links.Link(far.seq, duplicate.seq, far.kind))


def _move_predecessors(tx: Transaction, duplicate: Memory, kept: Memory) -> None:
    """What the duplicate replaced stays outdated."""
    later = {kept.id}
    successor: Memory | None = kept
    while successor := memories.find(tx, successor.superseded_by or "") if successor else None:
        later.add(successor.id)
    for old in memories.predecessors(tx, duplicate.id):
        if old.id not in later and not duplicate.superseded_by:
            memories.update(tx, old._replace(superseded_by=kept.id))


def _move_quoted(mind: Mind, tx: Transaction, duplicate: Memory, kept: Memory) -> int:
    """Rest the duplicate's notes, feelings and traces on the kept conversation.

    That gains the messages which they quote and it lacks. Returns how many others it lacks.
    """
    derived = memories.by_seq(
        tx, [far.seq for far in links.of(tx, duplicate.seq) if far.is_derived]
    )
    said = sayings.in_conversation(tx, duplicate.seq)
    quoted = {n for one in derived for n in one.fields.get(QUOTES, ())}.union(*said.values())
    own = {(one.role, one.text, one.actions): one.n for one in messages.every(tx, kept.seq)}
    numbers, lacking = {sayings.UNNUMBERED: sayings.UNNUMBERED}, []
    for message in messages.every(tx, duplicate.seq):
        if n := own.get((message.role, message.text, message.actions)):
            numbers[message.n] = n
        else:
            lacking.append(message)
    if moving := [one for one in lacking if one.n in quoted]:
        kept, added = message_writing.append(tx, kept, moving)
        learn_from(mind, tx, kept, skip=True)
        numbers |= {one.n: n for one, n in zip(moving, added, strict=True)}
        if kept.project != duplicate.project:  # Its notes stay where they were said, and are told.
            sayings.withhold(tx, [(kept.seq, n) for n in added])
    for seq, old in said.items():
        sayings.add(tx, seq, [(kept.seq, numbers[n]) for n in old if n in numbers])
        sayings.remove(tx, seq, [(duplicate.seq, n) for n in old])
    withheld = sayings.withheld(tx, [duplicate.seq])
    sayings.withhold(tx, [(kept.seq, numbers[n]) for _, n in withheld if n in numbers])
    for one in derived:
        memories.update(tx, _quoting(one, kept, numbers))
    return len(lacking) - len(moving)


def _quoting(memory: Memory, conversation: Memory, numbers: dict[int, int]) -> Memory:
    """With the numbers that its messages have in another conversation."""
    fields = dict(memory.fields)
    if QUOTES in fields:
        fields[QUOTES] = [numbers[n] for n in fields[QUOTES] if n in numbers]
    if "_source" in fields:
        n = numbers.get(fields["_source"][1], 0)
        fields["_source"], source = [conversation.seq, n], {"id": conversation.id, "message": n}
        if "learned" in fields:
            fields["learned"] = fields["learned"] | {"source": source}
        else:
            fields["source"] = source
    return memory._replace(fields=fields)
