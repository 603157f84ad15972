"""Pairs of memories that a dream found to disagree, for their owner to settle."""

from typing import TYPE_CHECKING

from limbica.domain.notes import BOTH_TRUE
from limbica.operations.core.arguments import Flag, Id, Limit
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.memory.lists import PAGE
from limbica.operations.memory.saving import present_all, require
from limbica.store import links, memories, overview

if TYPE_CHECKING:
    from limbica.types import Contradictions, DismissedContradiction


@operation("read", "internal")
def get_contradictions(mind: Mind, limit: Limit = PAGE) -> "Contradictions":
    """The newest pairs of which neither has been superseded. The older memory is first."""
    with mind.reading() as tx:
        pairs = overview.open_conflicts(tx)
        shown = [
            sorted(memories.by_seq(tx, pair), key=lambda memory: (memory.date, memory.seq))
            for pair in pairs[:limit]
        ]
        return {"items": [present_all(tx, pair) for pair in shown], "total": len(pairs)}


@operation("write", "internal")
def dismiss_contradiction(
    mind: Mind, id: Id, other_id: Id, undo: Flag = False
) -> "DismissedContradiction":
    """Say that both memories are true. They stay linked. With `undo` they disagree again."""
    with mind.writing() as tx:
        one, other = require(tx, id), require(tx, other_id, field="other_id")
        old, new = (links.RELATED, links.CONFLICT) if undo else (links.CONFLICT, links.RELATED)
        links.remove(tx, links.Link(one.seq, other.seq, old))
        links.add(tx, [links.Link(one.seq, other.seq, new)])
        for memory, beside in ((one, other), (other, one)):
            both = sorted({*memory.fields.get(BOTH_TRUE, ())} - {beside.id}) + [beside.id] * (
                not undo
            )
            memories.update(tx, memory._replace(fields=memory.fields | {BOTH_TRUE: both}))
    return {"ids": [id, other_id]}
