"""The files beside a SQLite store that hold each large entity's search index, a part in each.

They are derived from the passages and vectors. A scrub removes every part that may hold something
erased, so that only those must be made again.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from limbica.store import entities
from limbica.store.database import Transaction

NO_END = 2**62


class Span(NamedTuple):
    """Some memories, by seq. Notes change more often than conversations, so they are kept apart."""

    of_conversations: bool
    after: int
    last: int = NO_END


IN_SPAN = """entity_id = :entity AND seq > :after AND seq <= :last
             AND (type = 'conversation') = :of_conversations"""


class IndexPart(NamedTuple):
    """What the store records of one file."""

    span: Span
    stamp: str  # Random. It tells the file from that of a copy of the store that went its own way.
    model: str
    change: int  # That it is as of.
    memories: int
    passages: int
    unembedded: int  # Passages that still waited for their vectors.


def path_of(tx: Transaction, stamp: str) -> Path:
    assert tx.store_file
    return tx.store_file.with_name(f"{tx.store_file.name}-index-{tx.entity}-{stamp}")


def recorded(tx: Transaction) -> list[IndexPart]:
    """In order. The spans of each kind follow one another, whether their files exist or not."""
    rows = entities.get_state(tx, _state_name(tx)) if tx.store_file else None
    return [IndexPart(Span(*span), *rest) for span, *rest in rows or ()]


def record(tx: Transaction, part: IndexPart) -> bool:
    """Put it in the place of the one that starts where it does, if its file may still be used."""
    others = [one for one in recorded(tx) if one.span[:2] != part.span[:2]]
    following = [
        one.span.after
        for one in others
        if one.span.of_conversations == part.span.of_conversations and one.span > part.span
    ]
    fits = following[:1] in ([], [part.span.last]) and not any(
        one.span[0] == part.span[0] and one.span.after < part.span.after < one.span.last
        for one in others
    )  # Another process may have cut the parts in other places meanwhile.
    if not fits or holds_erased(tx, part) or not path_of(tx, part.stamp).exists():
        return False
    entities.set_state(tx, _state_name(tx), sorted([*others, part]))
    return True


def _state_name(tx: Transaction) -> str:
    return f"index_parts_{tx.entity}"  # A restored entity has a new id, and so none.


def usable(tx: Transaction, model: str) -> list[IndexPart]:
    return [one for one in recorded(tx) if one.model == model and path_of(tx, one.stamp).exists()]


def gaps(parts: Sequence[IndexPart]) -> list[Span]:
    """The spans that these parts leave out."""
    found = []
    for kind in (False, True):
        own = [part.span for part in parts if part.span.of_conversations == kind]
        bounds = zip([0, *(s.last for s in own)], [*(s.after for s in own), NO_END], strict=True)
        found += [Span(kind, after, last) for after, last in bounds if after < last]
    return found


def holds_erased(tx: Transaction, part: IndexPart) -> bool:
    """Whether a memory in it has been released, or has done more than gain messages or vectors."""
    [(count, latest)] = tx.rows(
        f"SELECT count(*), max(rewritten) FROM memories WHERE {IN_SPAN}", **part.span._asdict()
    )
    return bool(count != part.memories or (latest or 0) > part.change)


def remove_outdated(
    store: Path, reading: Callable[[int], AbstractContextManager[Transaction]]
) -> None:
    """Those that hold something erased, and those not recorded: they may be still being written."""
    files, kept = set(store.parent.glob(f"{store.name}-index-*")), set()
    owners = {path.name.removeprefix(f"{store.name}-index-").partition("-")[0] for path in files}
    try:
        for owner in filter(str.isdecimal, owners):
            with reading(int(owner)) as tx:
                kept |= {path_of(tx, p.stamp) for p in recorded(tx) if not holds_erased(tx, p)}
    finally:
        for path in files - kept:
            path.unlink(missing_ok=True)


def remove_unrecorded(tx: Transaction) -> None:
    pattern = path_of(tx, "*")
    kept = {path_of(tx, part.stamp) for part in recorded(tx)}
    for path in set(pattern.parent.glob(pattern.name)) - kept:
        path.unlink(missing_ok=True)


def remove_all(store: Path) -> None:
    for path in store.parent.glob(f"{store.name}-index-*"):
        path.unlink(missing_ok=True)


def passages_in(tx: Transaction, span: Span, at_most: int = NO_END) -> int:
    return _count_passages(tx, span, at_most, 0, "changed")


def unsaved_passages(tx: Transaction, part: IndexPart) -> int | None:
    """How many of its span's passages a start reads from the store; None if nothing has changed."""
    sql = f"SELECT 1 FROM memories WHERE {IN_SPAN} AND changed > :change LIMIT 1"
    if not tx.row(sql, change=part.change, **part.span._asdict()):
        return None
    column = "rewritten" if part.span.of_conversations else "changed"
    added = max(passages_in(tx, part.span) - part.passages, 0)
    return added + _count_passages(tx, part.span, NO_END, part.change, column)


def _count_passages(tx: Transaction, span: Span, at_most: int, change: int, column: str) -> int:
    return int(
        tx.value(
            f"""SELECT count(*) FROM (
                    SELECT 1 FROM passages WHERE entity_id = :entity AND seq IN (
                        SELECT seq FROM memories WHERE {IN_SPAN} AND +{column} > :change)
                    LIMIT :limit) AS counted""",
            change=change,
            limit=at_most,
            **span._asdict(),
        )
    )


def is_being_embedded(tx: Transaction, span: Span) -> bool:
    sql = f"""SELECT 1 FROM embedding_jobs WHERE entity_id = :entity
              AND seq IN (SELECT seq FROM memories WHERE {IN_SPAN}) LIMIT 1"""
    return tx.row(sql, **span._asdict()) is not None


def leading(tx: Transaction, span: Span, passages: int) -> Span:
    """The start of a span: the fewest whole memories that have so many passages, or else all."""
    last = tx.value(
        f"""SELECT seq FROM passages WHERE entity_id = :entity
            AND seq IN (SELECT seq FROM memories WHERE {IN_SPAN})
            ORDER BY seq LIMIT 1 OFFSET :skipped""",
        skipped=passages - 1,
        **span._asdict(),
    )
    return span._replace(last=last or entities.changes(tx))
