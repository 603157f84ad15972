"""Working off the queue of memories that wait for vectors."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Annotated

from limbica.domain.errors import EmbeddingError
from limbica.domain.records import Depth, Embedding
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.core.rules import NumberRule
from limbica.operations.memory import saving
from limbica.operations.memory.index_keeping import save_index_if_due
from limbica.store import embedding_queue, entities, memories, passages
from limbica.store.database import Transaction
from limbica.store.embedding_queue import EmbeddingJob

if TYPE_CHECKING:
    from limbica.models.embedder import Embedder
    from limbica.types import EmbeddingProgress

SEARCH_WAIT_SECONDS = 2.0
_BATCH_PASSAGES = 32
_MODEL = "embedding_model"

Batch = dict[EmbeddingJob, list[tuple[int, str, Depth]]]


@operation("write", "internal", uses_model=True)
def embed_pending(
    mind: Mind, seconds: Annotated[float, NumberRule(0, 60)] = 2
) -> "EmbeddingProgress":
    """Embed the backlog for up to so long. Call it until `pending` is 0 or `stalled` is true."""
    deadline = time.monotonic() + seconds
    pending = catch_up(mind, seconds)
    stalled = pending > 0 and time.monotonic() < deadline
    save_index_if_due(mind)
    return {"pending": pending, "stalled": stalled}


def catch_up(mind: Mind, seconds: float = SEARCH_WAIT_SECONDS) -> int:
    """Work off the queue, and return how many memories still have no vector."""
    work_off(mind, seconds)
    with mind.reading() as tx:
        return embedding_queue.pending(tx)


def work_off(mind: Mind, seconds: float = SEARCH_WAIT_SECONDS) -> None:
    """Embed for someone who is waiting.

    It takes jobs that other processes have leased too: their holder may be dead, and doing a job
    twice is harmless.
    """
    deadline = time.monotonic() + seconds
    split_stale(mind, lambda: time.monotonic() > deadline)
    if _has_work(mind, urgent=True):
        mind.services.memory_embedder(mind.name).load()
        while (left := deadline - time.monotonic()) > 0 and _step(mind, left, urgent=True):
            pass


def embed_in_background(mind: Mind, should_stop: Callable[[], bool]) -> None:
    """Embed until nothing is due."""
    split_stale(mind, should_stop)
    if _has_work(mind, urgent=False):
        mind.services.memory_embedder(mind.name).load()
        while not should_stop() and _step(mind, SEARCH_WAIT_SECONDS, urgent=False):
            pass


def split_stale(mind: Mind, should_stop: Callable[[], bool]) -> None:
    """Give the conversations of format 6 today's passages, the newest first."""
    while not mind.cache.has_no_stale and not should_stop():
        with mind.reading() as tx:
            mind.cache.has_no_stale = passages.next_stale(tx) is None
        if not mind.cache.has_no_stale:
            with _writing(mind) as tx:
                for conversation in memories.by_seq(tx, [passages.next_stale(tx) or 0]):
                    saving.reindex(tx, conversation)


def queue_for_model(tx: Transaction, model: str) -> None:
    """From now on the entity's vectors are this model's."""
    if entities.get_state(tx, _MODEL) != model:
        entities.set_state(tx, _MODEL, model)
        embedding_queue.enqueue_missing(tx, model)


def _writing(mind: Mind) -> AbstractContextManager[Transaction]:
    """A commit of its own, which is no part of the calling operation's write."""
    return mind.services.database.write(mind.entity_id)


def _has_work(mind: Mind, *, urgent: bool) -> bool:
    """Whether a job is due, after settling which model the entity's vectors are from."""
    if mind.entity is None:
        return False
    embedder = mind.services.memory_embedder(mind.name)
    with mind.reading() as tx:
        model = entities.get_state(tx, _MODEL)
        waiting = embedding_queue.has_jobs(tx)
    has_embedded = mind.cache.embedded_with == embedder.name
    if model != embedder.name:
        # Background workers do not take an entity back, or two would re-embed it for ever.
        if (model is None and not waiting) or (has_embedded and not urgent):
            return False
        embedder.load()  # A model that cannot be had must not displace one that works.
        with _writing(mind) as tx:
            queue_for_model(tx, embedder.name)
    elif waiting and not has_embedded:
        with _writing(mind) as tx:
            embedding_queue.revive(tx)
    mind.cache.embedded_with = embedder.name
    if model == embedder.name and not waiting:
        return False
    with mind.reading() as tx:
        return bool(embedding_queue.due(tx, mind.services.clock(), 1, leased_too=urgent))


def _step(mind: Mind, patience: float, *, urgent: bool) -> bool:
    """Embed one batch, and say whether there may be more."""
    if not mind.cache.embedding.acquire(timeout=patience):
        return False
    try:
        embedder = mind.services.memory_embedder(mind.name)
        with _writing(mind) as tx:
            batch = _claim(tx, embedder.name, mind.services.clock(), urgent=urgent)
        if batch:
            _embed(mind, embedder, batch)
        return bool(batch)
    finally:
        mind.cache.embedding.release()


def _claim(tx: Transaction, model: str, now: int, *, urgent: bool) -> Batch:
    if entities.get_state(tx, _MODEL) != model:
        return {}
    jobs = embedding_queue.due(tx, now, _BATCH_PASSAGES, leased_too=False)
    if urgent and not jobs:
        jobs = embedding_queue.due(tx, now, _BATCH_PASSAGES, leased_too=True)
    # One bad text fails its whole batch, so a job that failed before goes alone.
    jobs = [job for job in jobs if not job.failures] or jobs[:1]
    batch: Batch = {}
    for job in jobs:
        if sum(map(len, batch.values())) >= _BATCH_PASSAGES or job.depth != jobs[0].depth:
            break
        batch[job] = passages.without_vector(
            tx, job.seq, model, job.depth, job.next_position, _BATCH_PASSAGES
        )
    if batch:
        embedding_queue.lease(tx, list(batch), now + embedding_queue.LEASE)
    return batch


def _embed(mind: Mind, embedder: "Embedder", batch: Batch) -> None:
    try:
        embeddings = iter(embedder.embed([text for rows in batch.values() for _, text, _ in rows]))
    except EmbeddingError as error:
        with _writing(mind) as tx:
            embedding_queue.fail(tx, list(batch), mind.services.clock())
        mind.services.notify(f"Embedding failed: {error}")
        return
    with _writing(mind) as tx:
        for job, rows in batch.items():
            vectors = [(position, _kept(next(embeddings), depth)) for position, _, depth in rows]
            positions = [position for position, _ in vectors]
            if embedding_queue.advance(tx, job, _following(tx, embedder.name, job, positions)):
                passages.save_vectors(tx, job.seq, embedder.name, vectors)
        memories.touch(tx, [job.seq for job in batch])


def _following(
    tx: Transaction, model: str, job: EmbeddingJob, done: list[int]
) -> tuple[int, int] | None:
    """The depth and position at which a job goes on after these positions, if it does."""
    if len(done) == _BATCH_PASSAGES:
        return job.depth, done[-1] + 1
    if job.depth == Depth.TOKENS:
        for position, *_ in passages.without_vector(tx, job.seq, model, int(Depth.SENTENCE), 0, 1):
            return int(Depth.SENTENCE), position
    return None


def _kept(embedding: Embedding, depth: Depth) -> Embedding:
    return embedding if depth == Depth.TOKENS else embedding._replace(tokens=b"")
