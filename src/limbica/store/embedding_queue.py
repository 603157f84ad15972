"""The durable queue of memories that wait for vectors."""

from collections.abc import Sequence
from typing import NamedTuple

from limbica.domain.records import Depth
from limbica.domain.times import MINUTE, SECOND
from limbica.store import entities
from limbica.store.database import Transaction
from limbica.store.memories import visible_seq

RETRIES = 3
RETRY_DELAY = MINUTE
LEASE = 20 * SECOND


class EmbeddingJob(NamedTuple):
    seq: int
    revision: int
    next_position: int
    failures: int
    depth: int  # The `Depth` of the passages that it is embedding now.


_FIRST = int(Depth.TOKENS)
_URGENCY = f"CASE WHEN type = 'conversation' THEN date ELSE {2**62} END"
_ENQUEUED_AGAIN = f"""ON CONFLICT (entity_id, seq) DO UPDATE
    SET revision = excluded.revision, next_position = 0, depth = {_FIRST}, failures = 0,
        retry_at = 0, leased_until = 0"""


def enqueue(tx: Transaction, seq: int) -> None:
    tx.run(
        f"""INSERT INTO embedding_jobs (entity_id, seq, revision, urgency)
            SELECT entity_id, seq, (SELECT changes FROM entities WHERE id = :entity), {_URGENCY}
            FROM memories WHERE entity_id = :entity AND seq = :seq
            {_ENQUEUED_AGAIN}""",
        seq=seq,
    )


def enqueue_from(tx: Transaction, seq: int, position: int) -> None:
    """Queue passages that were added at the end."""
    tx.run(
        f"""INSERT INTO embedding_jobs (entity_id, seq, revision, next_position, urgency)
            VALUES (:entity, :seq, (SELECT changes FROM entities WHERE id = :entity), :position,
                    (SELECT coalesce(max(date), 0) FROM passages
                     WHERE entity_id = :entity AND seq = :seq AND position >= :position))
            ON CONFLICT (entity_id, seq) DO UPDATE
            SET revision = excluded.revision, urgency = excluded.urgency, failures = 0,
                retry_at = 0, leased_until = 0, depth = {_FIRST},
                next_position = CASE WHEN embedding_jobs.depth = {_FIRST}
                    THEN embedding_jobs.next_position ELSE excluded.next_position END""",
        seq=seq,
        position=position,
    )


def enqueue_missing(tx: Transaction, model: str) -> None:
    """Queue every memory with a passage that this model has not embedded."""
    tx.run(
        f"""INSERT INTO embedding_jobs (entity_id, seq, revision, urgency)
            SELECT entity_id, seq, :revision, {_URGENCY} FROM memories
            WHERE entity_id = :entity AND seq IN (
                SELECT seq FROM passages p WHERE entity_id = :entity AND depth > 0 AND NOT EXISTS (
                    SELECT 1 FROM vectors v WHERE v.entity_id = :entity AND v.seq = p.seq
                       AND v.position = p.position AND v.model = :model))
            {_ENQUEUED_AGAIN}""",
        model=model,
        revision=entities.next_change(tx),
    )


def due(tx: Transaction, now: int, limit: int, *, leased_too: bool) -> list[EmbeddingJob]:
    """The jobs that may run now: notes, then the user's words, then the rest, each newest first."""
    # A time further ahead than any that we set must date from before the clock was set back.
    unleased = "" if leased_too else "AND leased_until NOT BETWEEN :soon AND :latest"
    rows = tx.rows(
        f"""SELECT seq, revision, next_position, failures, depth FROM embedding_jobs
            WHERE entity_id = :entity AND failures <= {RETRIES}
              AND retry_at NOT BETWEEN :soon AND :latest {unleased}
            ORDER BY depth DESC, urgency DESC, seq DESC LIMIT :limit""",
        soon=now + 1,
        latest=now + 2 * RETRY_DELAY,
        limit=limit,
    )
    return [EmbeddingJob(*row) for row in rows]


def lease(tx: Transaction, jobs: Sequence[EmbeddingJob], until: int) -> None:
    tx.run(
        """UPDATE embedding_jobs SET leased_until = :until
           WHERE entity_id = :entity AND seq IN :seqs""",
        until=until,
        seqs=[job.seq for job in jobs],
    )


def advance(tx: Transaction, job: EmbeddingJob, following: tuple[int, int] | None) -> bool:
    """Note a job's next depth and position, or with None its end. False if its memory changed."""
    depth, position = following or (None, None)
    change = (
        "DELETE FROM embedding_jobs"
        if following is None
        else """UPDATE embedding_jobs
                SET depth = :depth, next_position = :position, failures = 0, leased_until = 0"""
    )
    row = tx.row(
        f"{change} WHERE entity_id = :entity AND seq = :seq AND revision = :revision RETURNING seq",
        seq=job.seq,
        revision=job.revision,
        depth=depth,
        position=position,
    )
    return row is not None


def fail(tx: Transaction, jobs: Sequence[EmbeddingJob], now: int) -> None:
    tx.run(
        """UPDATE embedding_jobs SET failures = failures + 1, retry_at = :retry_at, leased_until = 0
           WHERE entity_id = :entity AND seq IN :seqs""",
        retry_at=now + RETRY_DELAY,
        seqs=[job.seq for job in jobs],
    )


def revive(tx: Transaction) -> None:
    """Give the jobs that used up their retries a new start."""
    tx.run(
        f"""UPDATE embedding_jobs SET failures = 0, retry_at = 0
            WHERE entity_id = :entity AND failures > {RETRIES}"""
    )


def has_jobs(tx: Transaction) -> bool:
    return tx.row("SELECT 1 FROM embedding_jobs WHERE entity_id = :entity LIMIT 1") is not None


def pending(tx: Transaction) -> int:
    sql = f"SELECT count(*) FROM embedding_jobs WHERE entity_id = :entity{visible_seq(tx)}"
    return int(tx.value(sql, hidden=tx.scope.hidden))


def passages_left(tx: Transaction, at_most: int) -> int:
    """Roughly how many passages wait, counted no further than `at_most`."""
    return int(
        tx.value(
            f"""SELECT count(*) FROM (
                    SELECT 1 FROM embedding_jobs j CROSS JOIN passages p
                    WHERE j.entity_id = :entity AND j.failures <= {RETRIES}
                      AND p.entity_id = :entity AND p.seq = j.seq
                      AND p.position >= j.next_position AND p.depth > 0
                    LIMIT :limit) AS waiting""",
            limit=at_most,
        )
    )
