"""Reading one memory in full."""

from limbica.domain.records import Json
from limbica.domain.text import one_line
from limbica.operations.arguments import Id
from limbica.operations.conversations import content_page
from limbica.operations.mind import Mind
from limbica.operations.registry import operation
from limbica.operations.saving import present, require
from limbica.store import links, memories

_MOST_LINKED = 30
_EXCERPT = 160


@operation("read", "core")
def get_memory(mind: Mind, id: Id) -> Json:
    """Read a memory of any type in full, with the memories linked to it."""
    with mind.reading() as tx:
        memory = require(tx, id)
        record = present(tx, memory)
        if memory.type == "conversation":
            record |= content_page(tx, memory)
        neighbours = links.neighbours(tx, [memory.seq])[memory.seq][:_MOST_LINKED]
        if neighbours:
            texts = {m.seq: m.headline for m in memories.by_seq(tx, [n.seq for n in neighbours])}
            record["linked"] = [
                {
                    "id": far.id,
                    "type": far.type,
                    "link": "derived" if far.is_derived else far.kind,
                    "text": one_line(texts[far.seq], _EXCERPT),
                }
                for far in neighbours
            ]
        return record
