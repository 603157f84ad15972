"""The rows that the in-memory search index reads."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

from limbica.domain.filters import Filters
from limbica.store.database import Transaction
from limbica.store.index_files import IN_SPAN, Span

_PAGE_MEMORIES = 1_000
_PAGE_PASSAGES = 4_000
_KEYS = 64  # A statement always has so many, so that one prepared statement serves.
_NAMES = [(f"seq_{n}", f"position_{n}") for n in range(_KEYS)]
_WANTED = ", ".join(f"(CAST(:{s} AS BIGINT), CAST(:{p} AS BIGINT))" for s, p in _NAMES)
_VECTORS = "vectors WHERE model = :model AND"

PassageKey = tuple[int, int]  # A memory's seq, and the passage's position in it.


class MemoryRow(NamedTuple):
    seq: int
    type: str
    date: int
    project: str | None
    person: str | None
    superseded_by: str | None
    rewritten: int


class PassageRow(NamedTuple):
    seq: int
    position: int
    terms: bytes
    vector: bytes | None
    message: int
    date: int | None
    depth: int


_MEMORIES = f"SELECT {', '.join(MemoryRow._fields)} FROM memories"


def changed_since(tx: Transaction, change: int) -> list[MemoryRow]:
    sql = f"{_MEMORIES} WHERE entity_id = :entity AND changed > :change"
    return list(map(MemoryRow._make, tx.rows(sql, change=change)))


def changed_within(tx: Transaction, span: Span, change: int) -> list[MemoryRow]:
    sql = f"{_MEMORIES} WHERE {IN_SPAN} AND +changed > :change"  # The plus keeps it to the span.
    return list(map(MemoryRow._make, tx.rows(sql, change=change, **span._asdict())))


def released_since(tx: Transaction, change: int) -> list[int]:
    sql = "SELECT seq FROM releases WHERE entity_id = :entity AND changed > :change"
    return [seq for (seq,) in tx.rows(sql, change=change)]


def newest(tx: Transaction) -> tuple[int, str] | None:
    row = tx.row("SELECT seq, id FROM memories WHERE entity_id = :entity ORDER BY seq DESC LIMIT 1")
    return row and (row[0], row[1])


def was_stored(tx: Transaction, seq: int, memory_id: str) -> bool:
    """Whether this store has that memory, or has released it."""
    found = tx.value("SELECT id FROM memories WHERE entity_id = :entity AND seq = :seq", seq=seq)
    return bool(found == memory_id) if found else seq in released_since(tx, seq)


def passage_pages(
    tx: Transaction, seqs: Sequence[int], model: str, start: int = 0
) -> Iterator[list[PassageRow]]:
    """These memories' passages in order, with this model's vectors, a bounded page at a time.

    Those of the first memory begin at the position `start`.
    """
    waiting, after = sorted(seqs), start - 1
    while waiting:
        asked = waiting[:_PAGE_MEMORIES]
        rows = tx.rows(
            """SELECT p.seq, p.position, p.terms, v.vector, p.message, p.date, p.depth
               FROM passages p
               LEFT JOIN vectors v ON v.entity_id = :entity AND v.seq = p.seq
                                  AND v.position = p.position AND v.model = :model
               WHERE p.entity_id = :entity AND p.seq IN :seqs
                 AND (p.seq <> :first OR p.position > :after)
               ORDER BY p.seq, p.position LIMIT :limit""",
            seqs=asked,
            model=model,
            first=asked[0],
            after=after,
            limit=_PAGE_PASSAGES,
        )
        if rows:
            yield list(map(PassageRow._make, rows))
        if len(rows) == _PAGE_PASSAGES:
            waiting, after = waiting[asked.index(rows[-1][0]) :], rows[-1][1]
        else:
            waiting, after = waiting[len(asked) :], -1


def with_tags_and_person(tx: Transaction, filters: Filters) -> list[int] | None:
    """The memories that pass the two filters that the index leaves to the database, if set."""
    folded = list({tag.casefold() for tag in filters.tags})
    selects = {
        """SELECT seq FROM tags WHERE entity_id = :entity AND folded IN :tags
           GROUP BY seq HAVING count(*) = :count""": folded,
        "SELECT seq FROM memories WHERE entity_id = :entity AND person_key = :key": filters.person,
    }
    if sql := " INTERSECT ".join(select for select, applies in selects.items() if applies):
        key = filters.person and filters.person.casefold()
        return [seq for (seq,) in tx.rows(sql, tags=folded, count=len(folded), key=key)]
    return None


def token_bits(tx: Transaction, keys: Sequence[PassageKey], model: str) -> list[bytes]:
    """Each passage's token vectors; empty where this model gave it none."""
    found = _by_key(tx, "tokens", _VECTORS, keys, model=model)
    return [found.get(key, b"") for key in keys]


def vectors(tx: Transaction, seq: int, positions: Sequence[int], model: str) -> list[bytes | None]:
    """Of one memory's passages. It costs little for those that have none, as in a long backlog."""
    if not positions:
        return []
    rows = tx.rows(
        f"""SELECT position, vector FROM {_VECTORS} entity_id = :entity AND seq = :seq
            AND position BETWEEN :first AND :last""",
        seq=seq,
        model=model,
        first=min(positions),
        last=max(positions),
    )
    found: dict[int, bytes] = dict(rows)
    return list(map(found.get, positions))


def texts(tx: Transaction, keys: Sequence[PassageKey]) -> dict[PassageKey, str]:
    return _by_key(tx, "text", "passages WHERE", keys)


def _by_key(
    tx: Transaction, column: str, source: str, keys: Sequence[PassageKey], **parameters: str
) -> dict[PassageKey, Any]:
    # Most memories have one passage, and one look-up finds them all.
    select, rows = f"SELECT seq, position, {column} FROM", []
    if firsts := [seq for seq, position in keys if not position]:
        sql = f"{select} {source} entity_id = :entity AND seq IN :seqs AND position = 0"
        rows += tx.rows(sql, seqs=firsts, **parameters)
    later = [key for key in keys if key[1]]
    for start in range(0, len(later), _KEYS):
        padded = chain(*later[start : start + _KEYS], repeat(-1))
        rows += tx.rows(
            f"""{select} (VALUES {_WANTED}) AS wanted CROSS JOIN {source} entity_id = :entity
                AND seq = wanted.column1 AND position = wanted.column2""",
            **dict(zip(chain(*_NAMES), padded, strict=False)),
            **parameters,
        )
    return {(seq, position): value for seq, position, value in rows}
