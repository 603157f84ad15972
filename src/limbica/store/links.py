"""Links between memories. Each is stored once and read from both ends."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from limbica.store.database import Transaction
from limbica.store.memories import visible

SOURCE = "source"  # The memory was derived from the other one.
MERGED = "merged"  # A duplicate that was merged into the memory was derived from the other one.
RELATED = "related"
DUPLICATE = "duplicate"
CONFLICT = "conflict"
_DIRECTED = (SOURCE, MERGED)


class Link(NamedTuple):
    seq: int
    other: int
    kind: str


class Neighbour(NamedTuple):
    """The far end of a link."""

    seq: int
    id: str
    type: str
    kind: str
    outgoing: bool

    @property
    def is_source(self) -> bool:
        return self.kind == SOURCE and self.outgoing

    @property
    def is_derived(self) -> bool:
        return self.kind == SOURCE and not self.outgoing


def add(tx: Transaction, links: Iterable[Link]) -> None:
    tx.run_many(
        """INSERT INTO links (entity_id, seq, other, kind) VALUES (:entity, :seq, :other, :kind)
           ON CONFLICT DO NOTHING""",
        (_oriented(link)._asdict() for link in links if link.seq != link.other),
    )


def _oriented(link: Link) -> Link:
    """An undirected link is stored from the newer memory to the older."""
    backwards = link.kind not in _DIRECTED and link.other > link.seq
    return Link(link.other, link.seq, link.kind) if backwards else link


def remove(tx: Transaction, link: Link) -> None:
    tx.run(
        """DELETE FROM links
           WHERE entity_id = :entity AND seq = :seq AND other = :other AND kind = :kind""",
        **_oriented(link)._asdict(),
    )


def remove_inferred(tx: Transaction, seq: int) -> None:
    """Drop the links that were judged from a memory's text."""
    for end in ("seq", "other"):
        tx.run(
            f"DELETE FROM links WHERE entity_id = :entity AND {end} = :seq AND kind NOT IN :kept",
            seq=seq,
            kept=_DIRECTED,
        )


def of(tx: Transaction, seq: int) -> list[Neighbour]:
    return neighbours(tx, [seq])[seq]


def neighbours(tx: Transaction, seqs: Sequence[int]) -> dict[int, list[Neighbour]]:
    found: dict[int, list[Neighbour]] = {seq: [] for seq in seqs}
    for near, far in (("seq", "other"), ("other", "seq")):
        # CROSS JOIN keeps SQLite from starting with the entity's memories.
        rows = tx.rows(
            f"""SELECT l.{near}, m.seq, m.id, m.type, l.kind FROM links l CROSS JOIN memories m
                WHERE l.entity_id = :entity AND l.{near} IN :seqs
                  AND m.entity_id = :entity AND m.seq = l.{far}{visible(tx)}""",
            seqs=list(seqs),
            hidden=tx.scope.hidden,
        )
        for seq, far_seq, far_id, far_type, kind in sorted(rows):
            found[seq].append(Neighbour(far_seq, far_id, far_type, kind, near == "seq"))
    return found
