"""Release and merge: the only operations that take a memory away."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Protocol, cast

from limbica.domain.errors import InvalidInputError
from limbica.domain.projects import Scope
from limbica.domain.records import SEARCHABLE_TYPES, Memory
from limbica.operations.core.arguments import Id, OptionalText
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumbersRule
from limbica.operations.memory import note_sources
from limbica.operations.memory.conversations import MESSAGE_NUMBER, require_message
from limbica.operations.memory.erasure import erase, erase_all, scrub
from limbica.operations.memory.message_writing import erase_messages
from limbica.operations.memory.saving import present, require
from limbica.operations.traces.wisdom import keep_from_dreams, sources_of
from limbica.store import links, memories, sayings, sites, tombstones
from limbica.store import messages as stored_messages
from limbica.store.database import Transaction, scoped

if TYPE_CHECKING:
    from limbica.types import AnyMemory, MemoryType, Released, ReleasedMessages


class Releaser(Protocol):
    def __call__(self, mind: Mind, /, id: str, reason: str | None = None) -> "Released": ...


def _releaser(name: str, description: str, *kinds: str) -> Releaser:
    def release_one(
        mind: Mind, id: Id, reason: Annotated[OptionalText, "Never stored"] = None
    ) -> "Released":
        return release(mind, id, *kinds)

    release_one.__name__, release_one.__doc__ = name, description
    # Only the release that takes any type can take a feeling.
    return operation("destroy", mood=None if kinds else "changes")(release_one)


release_memory = _releaser(
    "release_memory",
    "Erase a memory of any type for good, with what was derived from it. Use only when asked to "
    "forget.",
)
release_moment = _releaser("release_moment", "Erase a moment for good.", "moment")
release_insight = _releaser("release_insight", "Erase an insight for good.", "insight")
release_decision = _releaser("release_decision", "Erase a decision for good.", "decision")


@operation("destroy")
def merge_memories(mind: Mind, keep_id: Id, duplicate_id: Id) -> "AnyMemory":
    """Fold a duplicate into a memory of the same type. Tags and links are combined, and the
    duplicate is erased."""
    if keep_id == duplicate_id:
        raise InvalidInputError("keep_id and duplicate_id are the same; give two memories.")
    with mind.writing() as tx:
        kept = require(tx, keep_id, *SEARCHABLE_TYPES, "trace", field="keep_id")
        duplicate = require(tx, duplicate_id, kept.type, field="duplicate_id")
        private = sites.private_projects(tx)
        if private.get(kept.project or "") != private.get(duplicate.project or ""):
            raise InvalidInputError(
                "Only one of the two is in a private folder, so they stay apart."
            )
        _hand_over(tx, duplicate, kept)
        erase(tx, duplicate)
        record = present(tx, require(tx, keep_id))
    mind.services.database.scrub()
    return cast("AnyMemory", record | {"merged": duplicate.id})


@operation("destroy", mood="changes")
def release_messages(
    mind: Mind, id: Id, messages: Annotated[Sequence[int], NumbersRule(MESSAGE_NUMBER)]
) -> "ReleasedMessages":
    """Erase single messages of a conversation for good, by their numbers, with what quotes them.
    The rest stays. Use only when asked to forget."""
    with mind.writing() as tx:
        conversation = require(tx, id, "conversation")
        for number in messages:
            require_message(tx, conversation, number)
        _, derived = erase_messages(tx, conversation, messages, mind.now)
    return {
        "id": id,
        "messages": list(messages),
        "released": True,
        "derived_released": derived,
        "not_reached": scrub(mind),
    }


def release(mind: Mind, memory_id: str, *kinds: str) -> "Released":
    with mind.writing() as tx:
        memory = require(tx, memory_id, *kinds)
        erased, sources = release_all(mind, tx, [memory])
    return {
        "id": memory.id,
        "type": cast("MemoryType", memory.type),
        "released": True,
        "derived_released": erased[1:],
        "not_reached": scrub(mind, sources=sources),
    }


def release_all(
    mind: Mind, tx: Transaction, doomed: Sequence[Memory]
) -> tuple[list[str], list[str]]:
    """Erase memories so that nothing makes them again. Returns the ids that went, and those of the
    sources that still hold their words."""
    sources: list[str] = []
    quoting: list[Memory] = []
    for memory in doomed:
        sources += [far.id for far in links.of(tx, memory.seq) if far.is_source]
        if memory.type == "conversation":
            taught = {n for said in sayings.in_conversation(tx, memory.seq).values() for n in said}
            said = stored_messages.every(tx, memory.seq)
            tombstones.bury_conversation(tx, said, taught, mind.now)
        elif memory.learned_kind:
            with scoped(tx, Scope()):
                quoting += note_sources.withhold_sources(tx, memory)
        elif memory.type == "wisdom":
            keep_from_dreams(tx, sources_of(tx, memory))
    erased = erase_all(tx, [*doomed, *quoting])
    for memory in doomed:
        if memory.learned_kind and memory.origin:
            memories.mark_forgotten(tx, memory.origin, mind.now)
    return erased, [one for one in dict.fromkeys(sources) if memories.find(tx, one)]


def _say_the_same(first: Memory, second: Memory) -> bool:
    from limbica.language.updates import Claims, repeats

    return repeats(Claims(first.headline), Claims(second.headline))


def _hand_over(tx: Transaction, duplicate: Memory, kept: Memory) -> None:
    """Give the kept memory the duplicate's tags, image, links and place among its versions."""
    fields = dict(kept.fields)
    if "image" not in fields and (image := memories.read_image(tx, duplicate.seq)):
        memories.save_image(tx, kept.seq, image)
        fields["image"] = duplicate.fields["image"]
    for name in {"protected", "formative", "outcomes"} & fields.keys():
        mine, theirs = fields[name], duplicate.fields[name]
        fields[name] = mine + theirs if isinstance(mine, list) else mine or theirs
    memories.update(
        tx,
        kept._replace(
            fields=fields,
            tags=kept.tags + duplicate.tags,
            project=kept.project or duplicate.project,
            person=kept.person or duplicate.person,
        ),
    )
    if kept.learned_kind and _say_the_same(kept, duplicate):  # It may come to take their words.
        sayings.add(tx, kept.seq, sayings.of(tx, duplicate.seq))
    links.add(
        tx,
        (
            links.Link(kept.seq, far.seq, far.kind)
            if far.outgoing
            else links.Link(far.seq, kept.seq, far.kind)
            for far in links.of(tx, duplicate.seq)
            # A trace's source is a feeling, whose undoing would take the kept trace with it.
            if not (far.is_source and kept.type == "trace")
        ),
    )
    if duplicate.superseded_by is None and kept.superseded_by is None:
        for old in memories.predecessors(tx, duplicate.id):
            memories.update(tx, old._replace(superseded_by=kept.id))
