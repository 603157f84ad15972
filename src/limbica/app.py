"""Reads the settings and picks the implementations. No other module does either."""

import os
import stat
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError, StoreError
from limbica.domain.records import Json
from limbica.domain.times import find_zone
from limbica.hosts.workspace import sync
from limbica.operations.mind import Mind, Services
from limbica.operations.registry import find_operation
from limbica.settings import Settings, load_settings
from limbica.store.database import Database

if TYPE_CHECKING:
    from limbica.jobs.scheduler import Scheduler
    from limbica.models.embedder import Embedder
    from limbica.models.llm import ChatClient

_STORE_FILE = "limbica.db"
_EMBEDDING = "embedding"
_EMBEDDING_INTERVAL = 5.0
_WORKSPACE_INTERVAL = 60.0


def system_clock() -> int:
    return time.time_ns() // 1_000


class App:
    """One process's way to a store. Nothing is opened or loaded until a call needs it."""

    def __init__(
        self,
        settings: Settings,
        *,
        progress: bool = False,
        clock: Callable[[], int] = system_clock,
    ) -> None:
        self.settings = settings
        self._progress = progress
        self._clock = clock
        self._scheduler: Scheduler | None = None

    @classmethod
    def configured(
        cls, flags: Mapping[str, object] | None = None, *, progress: bool = False
    ) -> Self:
        """The app that these flags, the environment and `config.toml` describe."""
        return cls(load_settings(flags), progress=progress)

    @property
    def entity(self) -> EntityName:
        return self.settings.entity or EntityName()

    @cached_property
    def services(self) -> Services:
        return Services(
            self._open_database(),
            clock=self._clock,
            redact=self.settings.redact,
            query_embedder=lambda: self.embedder,
            memory_embedder=lambda entity: self.embedder,
            chat=self._chat,
            machine_timezone=_machine_timezone,
            notify=_notify,
        )

    @cached_property
    def embedder(self) -> "Embedder":
        from limbica.models.local import LocalEmbedder

        return LocalEmbedder(self.settings.model, progress=self._progress)

    def call(
        self,
        name: str,
        arguments: Json,
        *,
        entity: EntityName | None = None,
        project: str | None = None,
    ) -> Json:
        """Run an operation. `project` is the one being worked in, for calls that name none."""
        operation = find_operation(name)
        if project and operation.takes_working_project and arguments.get("project") is None:
            arguments = {**arguments, "project": project}
        entity = entity or self.entity
        run = partial(self._run, entity)
        if not operation.mood:
            return run(name, arguments)
        with sync.kept_true(self.settings.home, entity, run, changes=operation.mood == "changes"):
            return run(name, arguments)

    def _run(self, entity: EntityName, name: str, arguments: Json) -> Json:
        operation = find_operation(name)
        result = operation.run(Mind(self.services, entity), arguments)
        if self._scheduler and operation.access != "read":
            self._scheduler.wake(_EMBEDDING)
        return result

    def start_jobs(self) -> None:
        """Do the entity's background work for as long as this process lives."""
        from limbica.jobs.scheduler import Scheduler
        from limbica.operations.embedding import embed_in_background

        if self._scheduler:
            return
        scheduler = self._scheduler = Scheduler()
        scheduler.every(
            _EMBEDDING_INTERVAL,
            _EMBEDDING,
            lambda: embed_in_background(Mind(self.services, self.entity), scheduler.stopping),
        )
        scheduler.every(
            _WORKSPACE_INTERVAL,
            "workspace refresh",
            lambda: sync.refresh(self.settings.home, self.entity, partial(self._run, self.entity)),
        )

    def close(self) -> None:
        if self._scheduler:
            self._scheduler.stop()
        if "services" in self.__dict__:
            self.services.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open_database(self) -> Database:
        from limbica.store.sqlite.database import SqliteDatabase

        path = self.settings.home / _STORE_FILE
        if not path.exists():
            make_private_folder(self.settings.home)
        return SqliteDatabase(path)

    def _chat(self) -> "ChatClient | None":
        if not (self.settings.llm_url and self.settings.llm_model):
            return None
        from limbica.models.llm import ChatClient

        return ChatClient(self.settings.llm_url, self.settings.llm_model, self.settings.llm_key)


def make_private_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(
            f"The data folder {folder} cannot be made: {error.strerror}. "
            "Set LIMBICA_HOME to a folder that you can write to."
        ) from error
    mode = folder.stat().st_mode
    # A folder that others share, such as /tmp, is not ours to close.
    if not mode & stat.S_ISVTX and str(folder) != os.path.expanduser("~"):
        with suppress(OSError):
            folder.chmod(mode & 0o700)


def _machine_timezone() -> str:
    import tzlocal

    with suppress(LookupError, ValueError, OSError, InvalidInputError):
        name = os.environ.get("TZ", "").lstrip(":") or tzlocal.get_localzone_name()
        if name:
            find_zone(name)
            return name
    return time.strftime("%z")


def _notify(message: str) -> None:
    print(f"limbica: {message}", file=sys.stderr)
