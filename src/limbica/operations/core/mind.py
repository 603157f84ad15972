"""What an operation works with: one entity, at one instant, and the process's services."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import tzinfo
from typing import TYPE_CHECKING

from limbica.domain.choices import Author, When
from limbica.domain.entities import Entity, EntityName
from limbica.domain.errors import ForbiddenError, LimbicaError
from limbica.domain.projects import scope_of
from limbica.domain.times import find_zone, parse_time
from limbica.lazy import cached_property
from limbica.operations.core.index_cache import IndexCache
from limbica.operations.core.standing_model import YieldingEmbedder
from limbica.store import chosen_model, entities, project_roots, remains, servers
from limbica.store.database import NO_ENTITY, Database, Transaction, scoped

if TYPE_CHECKING:
    from limbica.bounds import Bounds
    from limbica.models.embedder import Embedder, QueryEmbedding
    from limbica.models.llm import ChatClient
    from limbica.redaction.known import KnownSecrets
    from limbica.retrieval.index.entity_index import EntityIndex

_PATIENCE_SECONDS = 0.1


class EntityCache:
    """What a process keeps about an entity between calls. All of it can be rebuilt."""

    def __init__(self) -> None:
        self.embedding = threading.Lock()  # One thread at a time works on the entity's backlog.
        self.embedded_with: str | None = None
        # A model, and a change after which nothing was queued for it.
        self.all_embedded_at: tuple[str, int | None] | None = None
        self.saving_index = threading.Lock()
        self.index_checked: tuple[int, int] | None = None  # How many files, and the store's change.
        self.known_secrets: tuple[int, KnownSecrets] | None = None  # With how many there are.
        self.has_no_stale = False  # Once all passages of format 6 are gone, none can come back.


class Services:
    """What every call in a process shares. The models are behind functions, to load late."""

    def __init__(
        self,
        database: Database,
        *,
        clock: Callable[[], int],
        redact: bool,
        secret_key: Callable[[], str],
        learn: bool,
        query_embedder: Callable[[str | None], "Embedder"],  # Of the store's chosen model.
        memory_embedder: Callable[[EntityName, str | None], "Embedder"],
        chat: Callable[[], "ChatClient | None"],
        machine_timezone: Callable[[], str],
        notify: Callable[[str], None],
        indexes: IndexCache,
        caches: dict[int, EntityCache],
    ) -> None:
        self.database = database
        self.clock = clock
        self.redact = redact
        self.secret_key = secret_key
        self.learn = learn
        self._query_embedder = query_embedder
        self._memory_embedder = memory_embedder
        self.chat = chat
        self.machine_timezone = machine_timezone
        self.notify = notify
        self.caches = caches
        database.on_replaced = self._forget_store
        self.indexes = indexes

    def query_embedder(self) -> YieldingEmbedder:
        return YieldingEmbedder(self._query_embedder(self.chosen_model()), self._standing_model)

    def memory_embedder(self, entity: EntityName) -> "Embedder":
        embedder = self._memory_embedder(entity, self.chosen_model())
        return YieldingEmbedder(embedder, self._standing_model)

    def chosen_model(self) -> str | None:
        with self.database.read() as tx:
            return chosen_model.get(tx)

    def _forget_store(self) -> None:
        self.caches.clear()
        self.indexes.clear()

    def _standing_model(self) -> str | None:
        with self.database.read() as tx:
            return servers.standing_model(tx, self.clock())


class Mind:
    """One entity, for the length of one call. One that does not exist yet reads as empty."""

    def __init__(self, services: Services, name: EntityName) -> None:
        self.services = services
        self.name = name
        self.now = services.clock()
        self.creates_entity = False
        self.project: str | None = None  # The one being worked in.
        self.host: str | None = None  # The one whose hook asks what to tell.
        self.sees_all = True  # Whether private folders are open to it, as to background jobs.
        self.author: Author = "agent"  # "user" only in the portal and at a terminal.

    def work_in(self, project: str | None) -> None:
        """Make this a client's call, which sees no private folder but the one that it is in."""
        self.project, self.sees_all = project, False

    def refuse_if_private(self, reason: str) -> None:
        with self.reading() as tx:
            if tx.scope.private:
                raise ForbiddenError(f"{reason}, so it cannot be written from a private folder.")

    @cached_property
    def entity(self) -> Entity | None:
        with self.services.database.read() as tx:
            return entities.find(tx, self.name)

    @property
    def entity_id(self) -> int:
        return self.entity.id if self.entity else NO_ENTITY

    @cached_property
    def embedder(self) -> YieldingEmbedder:
        """The same for the whole call, though the store's model may be changed meanwhile."""
        return self.services.query_embedder()

    def embed_query(self, text: str) -> "QueryEmbedding":
        with self.services.database.read():  # One transaction for three look-ups.
            embedder, _ = self.embedder.allowed(), self.entity
        return embedder.embed_query(text)

    @cached_property
    def bounds(self) -> "Bounds":
        from limbica.models.fit import fit_of

        return fit_of(self.embedder.name).bounds

    @cached_property
    def timezone(self) -> str:
        return self.entity.timezone if self.entity else self.services.machine_timezone()

    @cached_property
    def zone(self) -> tzinfo:
        return find_zone(self.timezone)

    @property
    def cache(self) -> EntityCache:
        return self.services.caches.setdefault(self.entity_id, EntityCache())

    @property
    def index(self) -> "EntityIndex":
        return self.services.indexes.of(self.entity_id)

    def reading(self) -> AbstractContextManager[Transaction]:
        return self._scoped(self.services.database.read(self.entity_id))

    def writing(self) -> AbstractContextManager[Transaction]:
        if self.entity is None and self.creates_entity:
            self.create_entity()
        return self._scoped(self.services.database.write(self.entity_id))

    def write_without_waiting(self, task: Callable[[Transaction], None]) -> None:
        """For bookkeeping that a hook must not wait for. Behind a long write it is done on a
        thread of its own, and so is lost if this process ends first."""

        def write() -> None:
            with self.writing() as tx:
                task(tx)

        def write_later() -> None:
            with suppress(LimbicaError):
                write()

        if self.services.database.is_held(_PATIENCE_SECONDS):
            threading.Thread(target=write_later, name="bookkeeping", daemon=True).start()
        else:
            write()

    @contextmanager
    def _scoped(self, opening: AbstractContextManager[Transaction]) -> Iterator[Transaction]:
        with opening as tx:
            private = {} if self.sees_all else project_roots.private_projects(tx)
            with scoped(tx, scope_of(self.project, private)):
                yield tx

    def create_entity(self) -> None:
        timezone = self.services.machine_timezone()
        with self.services.database.write() as tx:
            created = entities.create(tx, self.name, timezone, self.now)
            self.entity = entities.find(tx, self.name)
            if created and self.entity:
                remains.inherit(tx, self.entity)
        if created:
            self.services.notify(f"Created the entity {self.name}.")

    def time(self, when: When | None, field: str = "date", *, end_of_day: bool = False) -> int:
        """The instant that an argument names; now, if it names none."""
        if not when:
            return self.now
        text = when if isinstance(when, str) else when.isoformat()
        return parse_time(text, self.zone, field, end_of_day=end_of_day)
