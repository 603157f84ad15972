"""The one table of memories, with their tags, images and release markers."""

import json
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from limbica.domain.filters import Filters
from limbica.domain.records import LEARNED_AS, PROPOSED, Memory
from limbica.store import entities, sayings
from limbica.store.database import Row, Transaction

Position = tuple[int, int]  # A memory's date and seq: its place in a list.

LISTED = f"(learned IS NULL OR learned <> '{PROPOSED}')"
_SELECT = """SELECT id, type, date, fields, project, person, superseded_by, origin, seq
             FROM memories WHERE entity_id = :entity"""


def visible(tx: Transaction) -> str:
    """A condition that leaves out the hidden projects. It needs `hidden=tx.scope.hidden`."""
    return " AND (project IS NULL OR project NOT IN :hidden)" if tx.scope.hidden else ""


def visible_seq(tx: Transaction) -> str:
    """The same, for a table that has a memory's `seq`."""
    hidden = "SELECT seq FROM memories WHERE entity_id = :entity AND project IN :hidden"
    return f" AND seq NOT IN ({hidden})" if tx.scope.hidden else ""


def insert(tx: Transaction, memory: Memory) -> Memory:
    project = tx.scope.private or memory.project
    memory = memory._replace(seq=entities.next_change(tx), project=project)
    tx.run(
        """INSERT INTO memories (entity_id, seq, id, type, date, project, person, person_key,
                                 superseded_by, origin, changed, fields, learned, learned_from,
                                 pinned)
           VALUES (:entity, :seq, :id, :type, :date, :project, :person, :person_key,
                   :superseded_by, :origin, :seq, :fields, :learned, :learned_from, :pinned)""",
        **_columns(memory),
    )
    _insert_tags(tx, memory)
    return memory


def update(tx: Transaction, memory: Memory) -> None:
    tx.run(
        """UPDATE memories
           SET date = :date, project = :project, person = :person, person_key = :person_key,
               superseded_by = :superseded_by, fields = :fields, changed = :changed,
               rewritten = :changed, origin = :origin, learned = :learned, pinned = :pinned,
               learned_from = :learned_from
           WHERE entity_id = :entity AND seq = :seq""",
        changed=entities.next_change(tx),
        **_columns(memory),
    )
    tx.run("DELETE FROM tags WHERE entity_id = :entity AND seq = :seq", seq=memory.seq)
    _insert_tags(tx, memory)


def grow(tx: Transaction, memory: Memory) -> None:
    """Save the fields of a memory that has only gained passages."""
    tx.run(
        """UPDATE memories SET fields = :fields, changed = :changed
           WHERE entity_id = :entity AND seq = :seq""",
        changed=entities.next_change(tx),
        **_columns(memory),
    )


def touch(tx: Transaction, seqs: Sequence[int]) -> None:
    """Tell every process's index that these memories have new vectors."""
    tx.run(
        "UPDATE memories SET changed = :changed WHERE entity_id = :entity AND seq IN :seqs",
        changed=entities.next_change(tx),
        seqs=list(seqs),
    )


def delete(tx: Transaction, memory: Memory) -> None:
    """Remove a memory and every row that hangs from it, leaving a marker with no text."""
    tx.run("DELETE FROM memories WHERE entity_id = :entity AND seq = :seq", seq=memory.seq)
    tx.run(
        """INSERT INTO releases (entity_id, changed, seq, origin)
           VALUES (:entity, :changed, :seq, :origin)""",
        changed=entities.next_change(tx),
        seq=memory.seq,
        origin=memory.origin,
    )


def was_released(tx: Transaction, origin: str) -> bool:
    sql = "SELECT 1 FROM releases WHERE entity_id = :entity AND origin = :origin LIMIT 1"
    return tx.row(sql, origin=origin) is not None


def mark_forgotten(tx: Transaction, origin: str, now: int) -> None:
    """Record that the user erased this note itself, and not just its source."""
    sql = "UPDATE releases SET forgotten = :now WHERE entity_id = :entity AND origin = :origin"
    tx.run(sql, origin=origin, now=now)


def was_forgotten(tx: Transaction, origin: str, said_at: int) -> bool:
    """Whether the note was forgotten after this was said. Saying it later teaches it anew."""
    sql = """SELECT 1 FROM releases WHERE entity_id = :entity AND origin = :origin
             AND forgotten >= :said_at LIMIT 1"""
    return tx.row(sql, origin=origin, said_at=said_at) is not None


def find(tx: Transaction, memory_id: str) -> Memory | None:
    return next(iter(_select(tx, "AND id = :id", id=memory_id)), None)


def find_by_origin(tx: Transaction, origin: str) -> Memory | None:
    return next(iter(_select(tx, "AND origin = :origin", origin=origin)), None)


def by_seq(tx: Transaction, seqs: Sequence[int]) -> list[Memory]:
    """These memories, in the order asked for, without any that are gone."""
    found = {memory.seq: memory for memory in _select(tx, "AND seq IN :seqs", seqs=list(seqs))}
    return [found[seq] for seq in seqs if seq in found]


def stored_after(tx: Transaction, seq: int, limit: int) -> list[Memory]:
    """The next memories in the order of storing."""
    return _select(tx, "AND seq > :seq ORDER BY seq LIMIT :limit", seq=seq, limit=limit)


def raw_texts(tx: Transaction, size: int) -> Iterator[tuple[int, str]]:
    """Each memory's seq, with its fields as JSON, its person and its tags in one text.

    Hidden ones are included. It is for a look at all, without the cost of making records.
    """
    after = 0
    while rows := tx.rows(
        """SELECT seq, fields, person FROM memories WHERE entity_id = :entity AND seq > :after
           ORDER BY seq LIMIT :size""",
        after=after,
        size=size,
    ):
        texts = {seq: f"{fields} {person or ''}" for seq, fields, person in rows}
        sql = (
            "SELECT seq, tag FROM tags WHERE entity_id = :entity AND seq > :after AND seq <= :last"
        )
        for seq, tag in tx.rows(sql, after=after, last=rows[-1][0]):
            texts[seq] += f" {tag}"
        yield from texts.items()
        after = rows[-1][0]


def pages(tx: Transaction, size: int) -> Iterator[list[Memory]]:
    """Every memory in the order of storing, so many at a time."""
    seq = -1
    while page := stored_after(tx, seq, size):
        yield page
        seq = page[-1].seq


def learned_from(tx: Transaction, seq: int, message: int) -> list[Memory]:
    """The notes that a conversation's message gave."""
    return _select(tx, "AND learned_from = :source", source=f"{seq}:{message}")


def corrected_messages(tx: Transaction, seq: int) -> set[int]:
    """The numbers of a conversation's messages that state what was superseded or forgotten."""
    rows = tx.rows(
        """SELECT learned_from FROM memories WHERE entity_id = :entity
           AND learned_from > :first AND learned_from < :last
           AND superseded_by IS NOT NULL AND learned <> 'thread'""",
        first=f"{seq}:",
        last=f"{seq};",
    )
    forgotten = {n for _, n in sayings.withheld(tx, [seq])}
    return forgotten | {int(source.partition(":")[2]) for (source,) in rows}


def tagged(tx: Transaction, tag: str) -> list[int]:
    sql = "SELECT seq FROM tags WHERE entity_id = :entity AND folded = :tag"
    return [seq for (seq,) in tx.rows(sql, tag=tag.casefold())]


def predecessors(tx: Transaction, memory_id: str) -> list[Memory]:
    """The memories that this one supersedes."""
    return _select(tx, "AND superseded_by = :id", id=memory_id)


def newest(
    tx: Transaction, filters: Filters, limit: int, before: Position | None = None
) -> list[Memory]:
    """The latest memories that pass the filters."""
    # One walk down an index per type and project, rather than a sort of all that match.
    found = [
        memory
        for kind in filters.types
        for project in _projects_of(filters)
        for learned in _learned_as(kind, filters)
        for memory in _newest_of(
            tx, kind, filters._replace(project=project, learned=learned), limit, before
        )
    ]
    return sorted(found, key=lambda memory: (memory.date, memory.seq), reverse=True)[:limit]


def oldest(tx: Transaction, filters: Filters, limit: int) -> list[Memory]:
    """The first memories of one type and project."""
    where, parameters = _conditions(filters.types[0], filters)
    return _select(tx, f"{where} ORDER BY date, seq LIMIT :limit", limit=limit, **parameters)


def _learned_as(kind: str, filters: Filters) -> list[tuple[str, ...]]:
    wanted = [(one,) for one in filters.learned if LEARNED_AS.get(one, kind) == kind]
    return list(wanted) if filters.learned else [()]


def count(tx: Transaction, filters: Filters) -> int:
    """How many memories pass the filters."""
    total = 0
    for kind in filters.types:
        for project, learned in product(_projects_of(filters), _learned_as(kind, filters)):
            where, parameters = _conditions(
                kind, filters._replace(project=project, learned=learned)
            )
            sql = f"SELECT count(*) FROM memories WHERE entity_id = :entity{visible(tx)} {where}"
            total += tx.value(sql, hidden=tx.scope.hidden, **parameters)
    return total


def _projects_of(filters: Filters) -> list[str | None]:
    if filters.audience:
        return [*filters.audience.projects, ""]
    return [filters.project, *([""] if filters.project and filters.or_no_project else [])]


def count_by_type(tx: Transaction) -> dict[str, int]:
    sql = f"""SELECT type, count(*) FROM memories WHERE entity_id = :entity AND {LISTED}
              {visible(tx)} GROUP BY type"""
    return dict(tx.rows(sql, hidden=tx.scope.hidden))


def hidden_seqs(tx: Transaction) -> set[int]:
    sql = "SELECT seq FROM memories WHERE entity_id = :entity AND project IN :hidden"
    return {seq for (seq,) in tx.rows(sql, hidden=tx.scope.hidden)}


def save_image(tx: Transaction, seq: int, data: bytes) -> None:
    sql = "INSERT INTO images (entity_id, seq, data) VALUES (:entity, :seq, :data)"
    tx.run(sql, seq=seq, data=data)


def read_image(tx: Transaction, seq: int) -> bytes | None:
    data: bytes | None = tx.value(
        "SELECT data FROM images WHERE entity_id = :entity AND seq = :seq", seq=seq
    )
    return data


def _newest_of(
    tx: Transaction, kind: str, filters: Filters, limit: int, before: Position | None
) -> list[Memory]:
    where, parameters = _conditions(kind, filters, before)
    return _select(
        tx, f"{where} ORDER BY date DESC, seq DESC LIMIT :limit", limit=limit, **parameters
    )


def _conditions(
    kind: str, filters: Filters, before: Position | None = None
) -> tuple[str, dict[str, Any]]:
    learned = next(iter(filters.learned), None)
    folded = list({tag.casefold() for tag in filters.tags})
    told_after = filters.audience.no_project_after(kind) if filters.audience else 0
    clauses = {
        "seq > :told_after": bool(told_after) and filters.project == "",
        "project = :project": bool(filters.project),
        "project IS NULL": filters.project == "",
        "learned = :learned": bool(learned),
        "learned IS NULL": filters.learned == ("",),
        LISTED: not filters.learned,
        "seq NOT IN :loaded": bool(filters.audience and filters.audience.loaded),
        "pinned = 1": filters.pinned,
        """NOT EXISTS (SELECT 1 FROM tags t WHERE t.entity_id = :entity AND t.seq = memories.seq
                       AND t.folded = :without_tag)""": bool(filters.without_tag),
        "person_key = :person_key": filters.person is not None,
        "date >= :since": filters.since is not None,
        "date <= :until": filters.until is not None,
        "superseded_by IS NULL": not filters.include_superseded,
        "(date, seq) < (:before_date, :before_seq)": before is not None,
        """seq IN (SELECT seq FROM tags WHERE entity_id = :entity AND folded IN :tags
                   GROUP BY seq HAVING count(*) = :tag_count)""": bool(folded),
    }
    where = "".join(f" AND {clause}" for clause, applies in clauses.items() if applies)
    return f"AND type = :type{where}", {
        "type": kind,
        "learned": learned,
        "told_after": told_after,
        "loaded": list(filters.audience.loaded) if filters.audience else [],
        "without_tag": filters.without_tag,
        "project": filters.project,
        "person_key": filters.person and filters.person.casefold(),
        "since": filters.since,
        "until": filters.until,
        "before_date": before and before[0],
        "before_seq": before and before[1],
        "tags": folded,
        "tag_count": len(folded),
    }


def _select(tx: Transaction, clause: str, **parameters: Any) -> list[Memory]:
    rows = tx.rows(f"{_SELECT}{visible(tx)} {clause}", hidden=tx.scope.hidden, **parameters)
    if not rows:
        return []
    tags: dict[int, list[str]] = {row[-1]: [] for row in rows}
    for seq, _, tag in sorted(
        tx.rows(
            "SELECT seq, position, tag FROM tags WHERE entity_id = :entity AND seq IN :seqs",
            seqs=list(tags),
        )
    ):
        tags[seq].append(tag)
    return [_memory(row, tuple(tags[row[-1]])) for row in rows]


def _memory(row: Row, tags: tuple[str, ...]) -> Memory:
    memory_id, kind, date, fields, project, person, superseded_by, origin, seq = row
    return Memory(
        memory_id, kind, date, json.loads(fields), project, person, tags, superseded_by, origin, seq
    )


def _columns(memory: Memory) -> dict[str, Any]:
    columns = memory._asdict()
    del columns["tags"]
    return columns | {
        "fields": json.dumps(memory.fields, ensure_ascii=False),
        "learned": memory.listed_as,
        "learned_from": ":".join(map(str, memory.fields.get("_source", ()))) or None,
        "pinned": 1 if memory.fields.get("pinned") else None,
        "person_key": memory.person and memory.person.casefold(),
    }


def _insert_tags(tx: Transaction, memory: Memory) -> None:
    if memory.tags:
        tx.run_many(
            """INSERT INTO tags (entity_id, seq, folded, tag, position)
               VALUES (:entity, :seq, :folded, :tag, :position) ON CONFLICT DO NOTHING""",
            (
                {"seq": memory.seq, "folded": tag.casefold(), "tag": tag, "position": position}
                for position, tag in enumerate(memory.tags)
            ),
        )
