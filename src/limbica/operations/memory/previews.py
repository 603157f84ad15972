"""Showing what a change would erase, by making it and taking it back."""

from typing import TYPE_CHECKING, Annotated, Any

from limbica.domain.records import Json, Memory
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import find_operation, operation
from limbica.operations.core.rules import ChoiceRule, Rule, refusal
from limbica.operations.memory.saving import excerpt
from limbica.store import entities, index_rows, memories, statistics
from limbica.text import one_line

if TYPE_CHECKING:
    from limbica.types import ErasurePreview

_ERASING = ChoiceRule(
    [
        *("release_memory", "release_messages", "release_found", "undo_emotion"),
        *("merge_memories", "update_message", "update_memory"),
    ]
)


class _ArgumentsRule(Rule):
    """The operation that gets them checks them."""

    def __init__(self) -> None:
        self.schema = {"type": "object"}

    def check(self, value: Any, field: str) -> Json:
        if not isinstance(value, dict):
            raise refusal(field, "an object", value)
        return value


@operation("destroy", "internal")
def preview_erasure(
    mind: Mind, name: Annotated[str, _ERASING], arguments: Annotated[Json, _ArgumentsRule()]
) -> "ErasurePreview":
    """All that a call would erase. Nothing is changed."""
    with mind.writing() as tx:
        change, messages = entities.changes(tx), statistics.messages(tx)
        with mind.services.database.rehearsing(tx):
            find_operation(name).run(mind, arguments)
            gone = sorted(index_rows.released_since(tx, change))
            messages -= statistics.messages(tx)
        shown = memories.by_seq(tx, gone)
    return {
        "memories": [
            {**excerpt(one), "text": _words_of(one), "project": one.project} for one in shown
        ],
        "messages": max(messages, 0),
        "in_private_folders": len(gone) - len(shown),
    }


def _words_of(memory: Memory) -> str:
    """A feeling is known by its cause."""
    causes = ", ".join(memory.fields.get("contributing_factors", ()))
    return one_line(f"{memory.headline}: {causes}" if causes else memory.headline, 200)
