"""Releasing memories and messages by their ids."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Protocol, cast

from limbica.domain.projects import Scope
from limbica.domain.records import Memory
from limbica.operations.core.arguments import Id, OptionalText
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumbersRule
from limbica.operations.memory import note_sources
from limbica.operations.memory.conversations import MESSAGE_NUMBER, require_message
from limbica.operations.memory.erasure import erase_all, scrub
from limbica.operations.memory.message_writing import erase_messages
from limbica.operations.memory.saving import require
from limbica.operations.traces.wisdom import keep_from_dreams, sources_of
from limbica.store import links, memories, sayings, tombstones
from limbica.store import messages as stored_messages
from limbica.store.database import Transaction, scoped

if TYPE_CHECKING:
    from limbica.types import MemoryType, Released, ReleasedMessages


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
        sources += _holders(tx, memory)
        bury(tx, memory, mind.now)
        if memory.learned_kind:
            with scoped(tx, Scope()):
                quoting += note_sources.withhold_sources(tx, memory)
        elif memory.type == "wisdom":
            keep_from_dreams(tx, sources_of(tx, memory))
    erased = erase_all(tx, [*doomed, *quoting])
    for memory in doomed:
        if memory.learned_kind and memory.origin:
            memories.mark_forgotten(tx, memory.origin, mind.now)
    return erased, [one for one in dict.fromkeys(sources) if memories.find(tx, one)]


def bury(tx: Transaction, memory: Memory, now: int) -> None:
    """Keep copies of a conversation that is about to go from bringing its messages back."""
    if memory.type == "conversation":
        taught = {n for said in sayings.in_conversation(tx, memory.seq).values() for n in said}
        tombstones.bury_conversation(tx, stored_messages.every(tx, memory.seq), taught, now)


def _holders(tx: Transaction, memory: Memory) -> list[str]:
    """The ids of what has a memory's words too: its sources, and those of what was merged in."""
    found = []
    for far in links.of(tx, memory.seq):
        if far.is_source or (far.kind == links.MERGED and far.outgoing):
            found.append(far.id)
        elif far.is_derived and memory.type == "emotional_state":  # Its trace goes with it.
            found += _holders(tx, memories.by_seq(tx, [far.seq])[0])
    said_in = memories.by_seq(tx, [talk for talk, _ in sayings.of(tx, memory.seq)])
    return found + [one.id for one in said_in]
