"""Receipts for writes that carried an idempotency key, with the reply to give again."""

import json
from typing import NamedTuple

from limbica.domain.records import Json
from limbica.store.database import Transaction


class Receipt(NamedTuple):
    request: str  # A digest, to tell a retry from another request under the same key.
    reply: Json | None


def find(tx: Transaction, key: str) -> Receipt | None:
    sql = "SELECT request, reply FROM receipts WHERE entity_id = :entity AND key = :key"
    row = tx.row(sql, key=key)
    return Receipt(row[0], row[1] and json.loads(row[1])) if row else None


def save(tx: Transaction, key: str, receipt: Receipt, now: int) -> None:
    tx.run(
        """INSERT INTO receipts (entity_id, key, request, reply, created)
           VALUES (:entity, :key, :request, :reply, :now)
           ON CONFLICT (entity_id, key) DO UPDATE SET reply = excluded.reply""",
        key=key,
        request=receipt.request,
        reply=None if receipt.reply is None else json.dumps(receipt.reply, ensure_ascii=False),
        now=now,
    )


def remove(tx: Transaction, key: str) -> None:
    tx.run("DELETE FROM receipts WHERE entity_id = :entity AND key = :key", key=key)


def any_before(tx: Transaction, time: int) -> bool:
    sql = "SELECT 1 FROM receipts WHERE entity_id = :entity AND created < :time LIMIT 1"
    return tx.row(sql, time=time) is not None


def remove_before(tx: Transaction, time: int) -> None:
    tx.run("DELETE FROM receipts WHERE entity_id = :entity AND created < :time", time=time)


def forget_replies(tx: Transaction) -> None:
    """Replies quote memories, so they go when one is erased. A retry is still not stored twice."""
    tx.run("UPDATE receipts SET reply = NULL WHERE entity_id = :entity AND reply IS NOT NULL")
