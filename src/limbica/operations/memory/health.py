"""Checking what is derived from an entity's memories, and making it again."""

import math
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

from limbica.domain.mood.dynamics import BASELINE, advance
from limbica.domain.projects import Scope
from limbica.domain.records import KINDS
from limbica.domain.times import to_iso
from limbica.operations.core.arguments import Flag
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumberRule
from limbica.operations.memory import saving
from limbica.store import derived, embedding_queue, ledger, memories
from limbica.store.database import Transaction, scoped

if TYPE_CHECKING:
    from limbica.types import Health, RebuildProgress

_INDEXED = [kind.name for kind in KINDS.values() if kind.indexed]
_STATES_CHECKED = 2_000
_PAGE = 200


@operation("read", "internal")
def check_health(mind: Mind) -> "Health":
    """Count the entity's memories, and what is missing from its search index and its mood."""
    with mind.reading() as tx:
        with scoped(tx, Scope()):  # What is broken in a private folder must be mended too.
            unindexed = len(_unindexed(tx))
        times = [mind.entity and mind.entity.created, derived.last_event_time(tx)]
        return {
            "entity": str(mind.name),
            "memories": sum(memories.count_by_type(tx).values()),
            "pending": embedding_queue.pending(tx),
            "unindexed": unindexed,
            "mood_is_sound": _mood_is_sound(tx),
            "now": to_iso(mind.now),
            "latest": to_iso(max(filter(None, times), default=mind.now)),
        }


@operation("write", "internal")
def rebuild_derived(
    mind: Mind,
    everything: Flag = False,
    after: Annotated[int, NumberRule(0, 2**53, whole=True)] = 0,
) -> "RebuildProgress":
    """Work out the mood's cached states again, and index what lacks passages or vectors, or
    everything. Call it with `next` as `after` until that is null."""
    mind.sees_all = True
    with mind.writing() as tx:
        if not after:
            ledger.replay(tx, ledger.BEGINNING)
        if everything:
            page = memories.stored_after(tx, after, _PAGE)
        else:
            page = memories.by_seq(tx, sorted(seq for seq in _unindexed(tx) if seq > after)[:_PAGE])
        for memory in page:
            saving.reindex(tx, memory)
    return {"next": page[-1].seq if len(page) == _PAGE else None}


def _unindexed(tx: Transaction) -> set[int]:
    bare = memories.by_seq(tx, derived.without_passages(tx, _INDEXED))
    with_words = {
        memory.seq for memory in bare if saving.split(memory) or memory.fields.get("length")
    }
    return with_words | set(derived.without_vectors(tx))


def _mood_is_sound(tx: Transaction) -> bool:
    """Whether each of the latest cached states follows from the one before it."""
    temperament = ledger.temperament(tx)
    try:
        entries = ledger.latest(tx, -ledger.BEGINNING, _STATES_CHECKED)
        chain = [*entries, *([None] if len(entries) < _STATES_CHECKED else [])]
        for entry, before in pairwise(chain):
            assert entry
            due = advance(before and before.state, entry.event, temperament).dimensions
            cached = entry.state.dimensions
            if not all(math.isclose(cached[name], due[name], abs_tol=1e-9) for name in BASELINE):
                return False
    except (ValueError, TypeError, KeyError):  # A state that cannot even be read.
        return False
    return not derived.lacks_a_mood_state(tx)
