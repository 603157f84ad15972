"""How reachable each trace is."""

import json
from collections.abc import Sequence

from limbica.domain.fading import ANCHORING_LINKS, FAINTEST, SURFACES_FROM, Use
from limbica.domain.records import Json
from limbica.store.database import Transaction
from limbica.store.links import RELATED


def save(tx: Transaction, uses: dict[int, Use]) -> None:
    tx.run_many(
        """INSERT INTO traces (entity_id, seq, accessibility, used, recalls)
           VALUES (:entity, :seq, :accessibility, :used, :recalls)
           ON CONFLICT (entity_id, seq) DO UPDATE SET accessibility = excluded.accessibility,
               used = excluded.used, recalls = excluded.recalls""",
        ({"seq": seq, **use._asdict()} for seq, use in uses.items()),
    )


def uses(tx: Transaction, seqs: Sequence[int]) -> dict[int, Use]:
    rows = tx.rows(
        """SELECT seq, accessibility, used, recalls FROM traces
           WHERE entity_id = :entity AND seq IN :seqs""",
        seqs=list(seqs),
    )
    return {seq: Use(*use) for seq, *use in rows}


def surfacing(tx: Transaction) -> list[int]:
    """The traces that a cue can still reach, the latest stored first."""
    rows = tx.rows(
        """SELECT seq FROM traces WHERE entity_id = :entity AND accessibility >= :least
           ORDER BY seq DESC""",
        least=SURFACES_FROM,
    )
    return [seq for (seq,) in rows]


def fading(tx: Transaction, unused_since: int) -> list[tuple[int, Use, Json]]:
    """The traces that lie unused and are not held by their links, each with its fields."""
    rows = tx.rows(
        """SELECT t.seq, accessibility, used, recalls, fields FROM traces t CROSS JOIN memories m
           WHERE t.entity_id = :entity AND used <= :since AND accessibility > :faintest
             AND m.entity_id = :entity AND m.seq = t.seq
             AND (SELECT count(*) FROM links
                  WHERE entity_id = :entity AND seq = t.seq AND kind = :related)
               + (SELECT count(*) FROM links
                  WHERE entity_id = :entity AND other = t.seq AND kind = :related) < :anchoring""",
        since=unused_since,
        faintest=FAINTEST,
        related=RELATED,
        anchoring=ANCHORING_LINKS,
    )
    return [(seq, Use(*use), json.loads(fields)) for seq, *use, fields in rows]
