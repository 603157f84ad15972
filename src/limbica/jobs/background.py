"""Which work a long-lived process does in the background, and for whom."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from limbica.domain.entities import EntityName
from limbica.domain.errors import LimbicaError
from limbica.domain.pacing import yielding
from limbica.domain.times import SECOND
from limbica.jobs.priority import lower_thread_priority
from limbica.jobs.scheduler import Scheduler
from limbica.operations.core.idempotency import drop_old_receipts
from limbica.operations.core.mind import Mind, Services
from limbica.operations.memory.embedding import embed_in_background
from limbica.operations.memory.index_keeping import refresh_index, save_index_if_due
from limbica.store import entities, schedule

_EMBEDDING = "embedding"
_DREAMING = "dreaming"
_EMBEDDING_SECONDS = 5
_ROUND_SECONDS = 60
_FIRST_DREAM_SECONDS = 3
_POLL_SECONDS = 10
_SLICE_SECONDS = 1  # How long one entity's backlog may keep the others waiting.
_TURNS_AT_ONCE = 8
_DREAM_SLICE_SECONDS = 15  # Of each round. Only a first dream, or one after an import, needs more.


class EntityJobs:
    """The work of a process that serves one entity."""

    def __init__(
        self, scheduler: Scheduler, services: Callable[[], Services], entity: EntityName
    ) -> None:
        self._scheduler = scheduler
        scheduler.every(
            _EMBEDDING_SECONDS,
            _EMBEDDING,
            lambda: embed_gently(services(), entity, scheduler.stopping),
        )
        scheduler.every(
            _POLL_SECONDS,
            "upkeep of the index",
            lambda: _keep_index(Mind(services(), entity), scheduler.stopping),
            _FIRST_DREAM_SECONDS,
        )
        scheduler.every(
            _ROUND_SECONDS,
            _DREAMING,
            lambda: _visit(Mind(services(), entity), scheduler.stopping),
            _FIRST_DREAM_SECONDS,
        )

    def wrote(self, entity: EntityName) -> None:
        self._scheduler.wake(_EMBEDDING)


class StoreJobs:
    """A server's work: its share of that of every entity in the store."""

    def __init__(self, scheduler: Scheduler, services: Services) -> None:
        self._scheduler = scheduler
        self._services = services
        self._lock = threading.Lock()
        self._to_embed: set[EntityName] = set()
        self._seen: set[int] = set()
        self._failing: set[EntityName] = set()  # Left alone until the next search for backlogs.
        scheduler.every(_EMBEDDING_SECONDS, _EMBEDDING, self._embed)
        scheduler.every(_EMBEDDING_SECONDS, "search for backlogs", self._find_backlogs)
        scheduler.every(_POLL_SECONDS, "rounds", self._make_rounds, _FIRST_DREAM_SECONDS)

    def wrote(self, entity: EntityName) -> None:
        with self._lock:
            self._to_embed.add(entity)
        self._scheduler.wake(_EMBEDDING)

    def _find_backlogs(self) -> None:
        """Other processes write too, and a job that failed comes due again.

        Each entity is also looked at once with no backlog, as its vectors may be another model's.
        """
        with self._services.database.read() as tx:
            waiting, every = set(schedule.awaiting_vectors(tx)), entities.every(tx)
        failed, self._failing = self._failing, set()
        for entity in every:
            if entity.id in waiting or entity.id not in self._seen or entity.name in failed:
                self.wrote(entity.name)
        self._seen = {entity.id for entity in every}

    def _embed(self) -> None:
        with self._lock:
            names, self._to_embed = self._to_embed, set()
        for name in names - self._failing:
            task = partial(self._embed_slice, name)
            if not self._scheduler.attempt(f"{_EMBEDDING} for {name}", task):
                self._failing.add(name)

    def _embed_slice(self, name: EntityName) -> None:
        end = time.monotonic() + _SLICE_SECONDS
        embed_in_background(
            Mind(self._services, name), lambda: self._scheduler.stopping() or time.monotonic() > end
        )
        if time.monotonic() > end:
            self.wrote(name)

    def _make_rounds(self) -> None:
        """Visit the entities whose turn has come. Each visit falls to one server."""
        services = self._services
        cached = set(services.caches)
        with services.database.write() as tx:
            schedule.enrol(tx, _DREAMING)
            names = {entity.id: entity.name for entity in entities.every(tx)}
        for deleted in cached - names.keys():
            services.caches.pop(deleted, None)
            services.indexes.drop(deleted)
        while not self._scheduler.stopping() and (claimed := self._claim_turns()):
            for name in filter(None, map(names.get, claimed)):
                self._scheduler.attempt(f"{_DREAMING} for {name}", partial(self._visit, name))

    def _claim_turns(self) -> list[int]:
        with self._services.database.write() as tx:
            now = self._services.clock()
            return schedule.claim(tx, _DREAMING, now, _ROUND_SECONDS * SECOND, _TURNS_AT_ONCE)

    def _visit(self, name: EntityName) -> None:
        _visit(Mind(self._services, name), self._scheduler.stopping)


def warm_up(services: Services, entity: EntityName) -> None:
    """Load the model and the index side by side, before a search waits for them."""
    loading = threading.Thread(target=_quietly, args=[services.query_embedder().load], daemon=True)
    loading.start()
    refresh_index(Mind(services, entity))


def tidy_up(services: Services, entity: EntityName) -> None:
    """After a client has left: embed what it wrote, and have the index ready for the next."""
    embed = partial(embed_gently, services, entity, lambda: False)
    # On a thread of its own: at low priority, this one would hold the index's lock for too long.
    embedding = threading.Thread(target=_quietly, args=[embed], daemon=True)
    embedding.start()
    embedding.join()
    mind = Mind(services, entity)
    refresh_index(mind)
    save_index_if_due(mind)


def _keep_index(mind: Mind, should_stop: Callable[[], bool]) -> None:
    save_index_if_due(mind, should_stop)
    if mind.entity and mind.index.is_loaded:
        refresh_index(mind)


def _quietly(task: Callable[[], None]) -> None:
    with suppress(LimbicaError), yielding():  # The next client that needs the result is told why.
        task()


def embed_gently(services: Services, entity: EntityName, should_stop: Callable[[], bool]) -> None:
    """Work off the backlog. The calling thread keeps its low priority afterwards."""
    lower_thread_priority()
    embed_in_background(Mind(services, entity), should_stop)


def _visit(mind: Mind, should_stop: Callable[[], bool]) -> None:
    from limbica.operations.learning.lessons import learn_backlog
    from limbica.operations.memory.redacting import check_backlog
    from limbica.operations.traces.dreams import dream_if_due

    drop_old_receipts(mind)
    check_backlog(mind, should_stop)
    learn_backlog(mind, should_stop)
    lower_thread_priority()
    end = time.monotonic() + _DREAM_SLICE_SECONDS
    dream_if_due(mind, lambda: should_stop() or time.monotonic() > end)
