"""Looking episodes up by their errors, and what is going badly in each conversation."""

import json
from collections.abc import Iterable, Sequence

from limbica.domain.records import Json
from limbica.store.database import Transaction


def set_anchors(tx: Transaction, seq: int, anchors: Iterable[str]) -> None:
    tx.run("DELETE FROM episodes WHERE entity_id = :entity AND seq = :seq", seq=seq)
    tx.run_many(
        "INSERT INTO episodes (entity_id, anchor, seq) VALUES (:entity, :anchor, :seq)",
        ({"anchor": anchor, "seq": seq} for anchor in sorted(set(anchors))),
    )


def anchored_in(tx: Transaction, words: Iterable[str], projects: Sequence[str] | None) -> list[int]:
    """The episodes that any of these words looks up, of these projects or of none."""
    told = "AND (project IS NULL OR project IN :projects)" if projects is not None else ""
    rows = tx.rows(
        f"""SELECT seq FROM memories WHERE entity_id = :entity {told} AND seq IN (
                SELECT seq FROM episodes WHERE entity_id = :entity AND anchor IN :words)""",
        words=list(words),
        projects=list(projects or ()),
    )
    return [seq for (seq,) in rows]


def struggle_in(tx: Transaction, conversation: str) -> Json:
    sql = "SELECT state FROM struggles WHERE entity_id = :entity AND conversation = :conversation"
    return dict(json.loads(tx.value(sql, conversation=conversation) or "{}"))


def save_struggle(tx: Transaction, conversation: str, state: Json) -> None:
    tx.run(
        """INSERT INTO struggles (entity_id, conversation, state)
           VALUES (:entity, :conversation, :state)
           ON CONFLICT (entity_id, conversation) DO UPDATE SET state = excluded.state""",
        conversation=conversation,
        state=json.dumps(state),
    )
