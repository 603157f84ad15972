"""Erasing memories with all that was derived from them."""

from collections.abc import Iterable, Sequence

from limbica.domain.projects import Scope
from limbica.domain.records import Memory
from limbica.operations.core.mind import Mind
from limbica.operations.memory import note_sources
from limbica.operations.traces.wisdom import rebuild_from_sources
from limbica.store import ledger, links, memories, receipts
from limbica.store.database import Transaction, scoped


def erase_all(tx: Transaction, doomed: Sequence[Memory]) -> list[str]:
    """Delete memories and what cannot stand without them, and return every id that went.

    However many feelings go, the ledger is replayed once.
    """
    erased, felt_at = [], []
    waiting = [memory.id for memory in reversed(doomed)]
    with scoped(tx, Scope()):  # What was derived may have been moved to a private folder.
        while waiting:
            if (memory := memories.find(tx, waiting.pop())) is None:
                continue
            if memory.type == "conversation":
                note_sources.lose_messages(tx, memory.seq)
            derived = [far for far in links.of(tx, memory.seq) if far.is_derived]
            if felt := ledger.entry(tx, memory.seq):
                felt_at.append(felt.event.at)
            for old in memories.predecessors(tx, memory.id):
                memories.update(tx, old._replace(superseded_by=memory.superseded_by))
            memories.delete(tx, memory)
            erased.append(memory.id)
            waiting += [
                one.id
                for one in reversed(memories.by_seq(tx, [far.seq for far in derived]))
                if not (one.type == "wisdom" and rebuild_from_sources(tx, one))
            ]
    if erased:
        receipts.forget_replies(tx)
    if felt_at:
        ledger.replay(tx, min(felt_at))
    return erased


def scrub(mind: Mind, left: Iterable[str] = (), sources: Iterable[str] = ()) -> list[str]:
    """Wipe what a committed erasure left in the store's files, and name what it cannot reach."""
    database = mind.services.database
    database.scrub()
    database.drop_upgrade_copies()
    return [
        "backups made before now",
        "the files of an export, until you export again",
        "transcripts that a host keeps",
        "earlier copies of its own files that an OpenClaw workspace keeps",
        *left,
        *(f"{source}, which it was derived from" for source in sources),
        *database.unreachable_copies(),
    ]
