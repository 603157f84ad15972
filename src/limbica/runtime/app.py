"""Reads the settings and picks the implementations. No other module does either."""

import os
import sys
import threading
import time
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from limbica.data_folder import kept_secret, make_private_folder
from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError, StoreError, UnavailableError
from limbica.domain.records import Json
from limbica.domain.times import find_zone
from limbica.operations.core.caller import Caller
from limbica.operations.core.index_cache import IndexCache
from limbica.operations.core.mind import Services
from limbica.operations.core.registry import find_operation
from limbica.runtime.dispatch import Dispatcher
from limbica.runtime.pool import Pool
from limbica.settings import DEFAULT_MODEL, Settings, load_settings
from limbica.store.database import Database

if TYPE_CHECKING:
    from limbica.ingest.judges import CappedJudge
    from limbica.ingest.routing import Route
    from limbica.jobs.background import EntityJobs, StoreJobs
    from limbica.jobs.scheduler import Scheduler
    from limbica.models.embedder import Embedder
    from limbica.models.llm import ChatClient
    from limbica.operations.admin.local import LocalAdmin
    from limbica.operations.admin.openai_keys import OpenAIKeys
    from limbica.projects import Folder, Projects
    from limbica.runtime.remote.server import RemoteServer

STORE_FILE = "limbica.db"
_MOOD_FILES_SECONDS = 60


def system_clock() -> int:
    return time.time_ns() // 1_000


def _print_notice(message: str) -> None:
    print(f"limbica: {message}", file=sys.stderr)


class App:
    """One process's way to a store. Nothing is opened or loaded until a call needs it."""

    def __init__(
        self,
        settings: Settings,
        *,
        progress: bool = False,
        clock: Callable[[], int] = system_clock,
        notify: Callable[[str], None] = _print_notice,
        environment: Mapping[str, str] = os.environ,
        folder: str = ".",
        pool: Pool | None = None,
    ) -> None:
        self.settings = settings
        # The client's variables and working folder. In the resident process they are not its own.
        self.environment = environment
        self.folder = folder
        self._pool = pool or Pool()
        self._owns_pool = pool is None
        self._progress = progress
        self._clock = clock
        self._notify = notify
        self._lock = threading.Lock()
        self._services: Services | None = None
        self._scheduler: Scheduler | None = None
        self._jobs: EntityJobs | StoreJobs | None = None
        self._dispatcher = Dispatcher(
            settings,
            services=lambda: self.services,
            remote=lambda: self.remote,
            after_write=self._after_write,
        )
        # A key's embedder remembers that the key was refused, or told to slow down.
        self._openai_embedder = lru_cache(maxsize=1024)(self._new_openai_embedder)

    @classmethod
    def configured(
        cls, flags: Mapping[str, object] | None = None, *, progress: bool = False
    ) -> Self:
        """The app that these flags, the environment and `config.toml` describe."""
        return cls(load_settings(flags), progress=progress)

    @property
    def entity(self) -> EntityName:
        """The chosen entity. With a server and none chosen, it asks whose the token is."""
        return self.settings.entity or (self.remote.own_entity if self.remote else EntityName())

    @cached_property
    def remote(self) -> "RemoteServer | None":
        if not self.settings.url:
            return None
        from limbica.runtime.remote.server import RemoteServer

        return RemoteServer(self.settings.url, self.settings.token)

    @property
    def services(self) -> Services:
        """The store that this process opens itself. With a server there is none."""
        with self._lock:
            if self._services:
                return self._services
            limit, vectors = self.settings.index_memory_mb, (self.settings.store, self._model_key)
            self._services = Services(
                self._pool.get(("store", self.settings.store), self._open_database),
                clock=self._clock,
                redact=self.settings.redact,
                secret_key=lambda: self.settings.secret_key or kept_secret(self.settings.home),
                learn=self.settings.learn,
                query_embedder=self._query_embedder,
                memory_embedder=self._memory_embedder,
                chat=self._chat,
                machine_timezone=partial(_machine_timezone, self.environment),
                notify=self._notify,
                indexes=self._pool.get(("indexes", *vectors), partial(IndexCache, limit)),
                # With another key, jobs that failed deserve another try.
                caches=self._pool.get(("caches", *vectors, self.settings.openai_api_key), dict),
            )
            return self._services

    @cached_property
    def embedder(self) -> "Embedder":
        """What the settings name: a local model, or OpenAI under the platform's key."""
        if self.settings.embedder == "openai":
            return self._openai_embedder(self.settings.openai_api_key, "OPENAI_API_KEY")
        return self._local_embedder(self._local_model[0], self._model_key)

    @property
    def follows_store_model(self) -> bool:
        """Whether the settings leave the choice of model to the store."""
        return self.settings.embedder == "local" and self.settings.model == DEFAULT_MODEL

    @property
    def model(self) -> str:
        """The local model's hub name or folder. To find it out, no store is made."""
        has_store = self.settings.database_url or (self.settings.home / STORE_FILE).exists()
        if self.follows_store_model and has_store and not self.settings.url:
            with suppress(StoreError):  # Whatever needs the store next is told why.
                return self.services.chosen_model() or DEFAULT_MODEL
        return self._local_model[0]

    def load_model(self) -> None:
        self._query_embedder(self.model).load()

    def has_local_model(self) -> bool:
        """Whether it embeds with a model whose files are on this machine."""
        from limbica.models.local_files import present_files

        is_local = self.settings.embedder == "local"
        return is_local and present_files(self.model, self._local_model[1]) is not None

    def change_model(self, model: str) -> list[EntityName]:
        """Make this the store's model, once it has loaded. Returns the store's entities."""
        from limbica.operations.admin.model import change_model

        if self.settings.url:
            raise InvalidInputError("The server embeds. Change the model on its own machine.")
        if not self.follows_store_model:
            raise InvalidInputError(
                "LIMBICA_EMBEDDER or LIMBICA_MODEL names a model, and would overrule the choice. "
                "Take it out of the environment and config.toml first."
            )
        self._query_embedder(model).load()
        return change_model(self.services, model)

    def use_resident(self) -> None:
        """Have the resident process run the operations that need the model or the index."""
        self._dispatcher.uses_resident = True

    @property
    def admin(self) -> "LocalAdmin | RemoteServer":
        from limbica.operations.admin.local import LocalAdmin

        return self.remote or LocalAdmin(self.services)

    @property
    def openai_keys(self) -> "OpenAIKeys":
        from limbica.operations.admin.openai_keys import OpenAIKeys

        services = self.services
        return OpenAIKeys(services, services.secret_key, in_use=self.settings.embedder == "openai")

    def call(
        self,
        name: str,
        arguments: Json,
        *,
        entity: EntityName | None = None,
        project: str | None = None,
        idempotency_key: str | None = None,
        keep_files: bool = True,
        by_user: bool = False,
    ) -> Json:
        """Run an operation by name, for MCP, REST and `limbica call`. Code uses `caller`."""
        return self._dispatcher.call(
            entity or self.entity,
            name,
            arguments,
            project=project,
            idempotency_key=idempotency_key,
            keep_files=keep_files,
            by_user=by_user,
        )

    def caller(self, *, entity: EntityName | None = None, project: str | None = None) -> Caller:
        """Calls operations as typed functions. `project` is the one being worked in."""
        return Caller(partial(self.call, entity=entity, project=project))

    def caller_in(self, folder: "Folder", *, personal: bool = False) -> Caller:
        """Calls operations as work in a folder: with its rule, entity and project. None is a
        client with no folder. Each call looks again, so a new rule holds at once."""

        return Caller(partial(self.call_in, folder, personal=personal))

    def call_in(
        self,
        folder: "Folder",
        name: str,
        arguments: Json,
        *,
        personal: bool = False,
        key: str | None = None,
    ) -> Json:
        """One call of `caller_in`, with an idempotency key."""
        writing = find_operation(name).will_store(arguments)
        place = self.projects.place(folder, personal=personal, writing=writing)
        return self.call(
            name, arguments, entity=place.entity, project=place.project, idempotency_key=key
        )

    def routes(self) -> "list[Route]":
        """The passes over transcripts: this entity's, then one for each that a rule names."""
        from limbica.ingest.routing import Route

        others = sorted(self.projects.entities() - {self.entity})
        return [
            Route(self.caller(entity=one), self.projects, one, is_default=one == self.entity)
            for one in (self.entity, *others)
        ]

    @cached_property
    def projects(self) -> "Projects":
        from limbica.hosts.install.records import list_installs
        from limbica.projects import Projects

        home = self.settings.home
        return Projects(
            home,
            lambda entity: self.caller(entity=entity),
            lambda: [one.agent_folder for one in list_installs(home) if one.agent_folder],
            "~" if self.environment is os.environ else self.environment.get("HOME", "~"),
            self.folder,
        )

    def refresh_files(self, entity: EntityName) -> None:
        self._dispatcher.refresh_files(entity)

    def login_link(self, entity: EntityName, local_url: str) -> str | None:
        """A link that logs a browser in once. With a local store it leads to `local_url`, and is
        None while nothing listens there."""
        if self.remote:
            return self.remote.login_link(entity)
        from limbica.runtime.remote.login import owner_login_link

        return owner_login_link(self.services, entity, local_url)

    def judge(self, agent_id: str = "main") -> "CappedJudge | None":
        """The opt-in judge for one run of encoding. None leaves it to the local scorer."""
        from limbica.ingest.judges import CappedJudge, SubAgent

        settings = self.settings
        if settings.judge == "local":
            return None
        judge = SubAgent(agent_id) if settings.judge == "agent" else self._chat()
        if judge is None:
            raise InvalidInputError(
                "LIMBICA_JUDGE=llm needs LIMBICA_LLM_URL and LIMBICA_LLM_MODEL."
            )
        return CappedJudge(judge, self.caller(), settings.judge_run_cap, settings.judge_day_cap)

    def start_jobs(self) -> None:
        """Do the entity's background work for as long as this process lives."""
        from limbica.jobs.background import EntityJobs

        scheduler = self._new_scheduler(lambda: self.refresh_files(self.entity))
        if scheduler and not self.remote:
            self._jobs = EntityJobs(scheduler, lambda: self.services, self.entity)

    def start_server_jobs(self) -> None:
        """Do the background work of every entity in the store, with any other servers."""
        from limbica.jobs.background import StoreJobs

        if scheduler := self._new_scheduler(self._refresh_all_mood_files):
            self._jobs = StoreJobs(scheduler, self.services)

    def close(self) -> None:
        if self._scheduler:
            self._scheduler.stop()
        if self._services and self._owns_pool:
            self._services.database.close()
        if remote := self.__dict__.get("remote"):
            remote.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @cached_property
    def _local_model(self) -> tuple[str, Path]:
        """The model and the hub's cache, as the client's folder and variables place them."""
        from limbica.models import local_files
        from limbica.models.model_files import hub_cache

        model = local_files.as_seen_from(self.settings.model, self.folder, self.environment)
        return model, hub_cache(self.environment)

    @cached_property
    def _model_key(self) -> Hashable:
        """The same for the apps of one pool whose vectors are the same."""
        if self._owns_pool:
            return None
        if self.settings.embedder == "openai":
            return self.settings.openai_base_url
        from limbica.models.local_files import present_files

        if (present := present_files(*self._local_model)) is None:
            return self._local_model
        files = [file.stat() for file in present if file]
        return tuple((file.st_dev, file.st_ino, file.st_mtime_ns) for file in files)

    def _after_write(self, entity: EntityName) -> None:
        if self._jobs:
            self._jobs.wrote(entity)

    def _new_scheduler(self, refresh_files: Callable[[], None]) -> "Scheduler | None":
        """None if the jobs have been started already."""
        from limbica.jobs.scheduler import Scheduler

        with self._lock:
            if self._scheduler:
                return None
            self._scheduler = Scheduler()
        self._dispatcher.uses_resident = False  # This process keeps a model of its own.
        self._scheduler.every(_MOOD_FILES_SECONDS, "mood files refresh", refresh_files)
        return self._scheduler

    def _refresh_all_mood_files(self) -> None:
        from limbica.hosts.install.records import list_installs

        for entity in {one.entity for one in list_installs(self.settings.home) if one.agent_folder}:
            self.refresh_files(entity)

    def _open_database(self) -> Database:
        if self.settings.url:
            raise InvalidInputError("This needs the store itself. Run it without LIMBICA_URL.")
        if self.settings.database_url:
            return _open_postgres(self.settings.database_url)
        from limbica.store.sqlite.database import SqliteDatabase

        path = self.settings.home / STORE_FILE
        if not path.exists():
            make_private_folder(self.settings.home)
        return SqliteDatabase(path)

    def _query_embedder(self, chosen: str | None) -> "Embedder":
        with self._lock:  # Two threads must not each load a model.
            if chosen and chosen != DEFAULT_MODEL and self.follows_store_model:
                return self._local_embedder(chosen, (chosen, self._local_model[1]))
            return self.embedder

    def _local_embedder(self, model: str, key: Hashable) -> "Embedder":
        from limbica.models.local import LocalEmbedder

        make = partial(
            LocalEmbedder,
            model,
            progress=self._progress,
            cache=self._local_model[1],
            split_queries=not self._owns_pool,  # In the resident process.
        )
        return self._pool.get(("model", key), make)

    def _memory_embedder(self, entity: EntityName, chosen: str | None) -> "Embedder":
        if self.settings.embedder == "openai" and (
            key := self.openai_keys.reveal(entity.workspace)
        ):
            return self._openai_embedder(key, f"the key of the workspace {entity.workspace}")
        return self._query_embedder(chosen)

    def _new_openai_embedder(self, key: str | None, key_name: str) -> "Embedder":
        from limbica.models.openai import OpenAIEmbedder

        return OpenAIEmbedder(key, self.settings.openai_base_url, key_name=key_name)

    def _chat(self) -> "ChatClient | None":
        if not (self.settings.llm_url and self.settings.llm_model):
            return None
        from limbica.models.llm import ChatClient

        url, model = self.settings.llm_url, self.settings.llm_model
        return ChatClient(url, model, self.settings.llm_key, self.settings.llm_timeout)


def _open_postgres(url: str) -> Database:
    try:
        from limbica.store.postgres.database import PostgresDatabase
    except ImportError as error:
        raise UnavailableError(
            "LIMBICA_DATABASE_URL needs PostgreSQL's driver: pip install 'limbica[postgres]'."
        ) from error
    return PostgresDatabase(url)


def _machine_timezone(environment: Mapping[str, str]) -> str:
    import tzlocal

    with suppress(LookupError, ValueError, OSError, InvalidInputError):
        name = environment.get("TZ", "").lstrip(":") or tzlocal.get_localzone_name()
        if name:
            find_zone(name)
            return name
    return time.strftime("%z")
