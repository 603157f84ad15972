"""Runs an operation where it belongs: on a server, in the resident process, or in this one."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from limbica import guard_files
from limbica.domain.entities import EntityName
from limbica.domain.projects import OWNER
from limbica.domain.records import Json
from limbica.hosts.openclaw.workspace import sync
from limbica.operations.core.caller import Caller
from limbica.operations.core.mind import Mind, Services
from limbica.operations.core.registry import find_operation
from limbica.settings import Settings

if TYPE_CHECKING:
    from limbica.runtime.remote.server import RemoteServer


class Dispatcher:
    def __init__(
        self,
        settings: Settings,
        *,
        services: Callable[[], Services],
        remote: Callable[[], "RemoteServer | None"],
        after_write: Callable[[EntityName], None],
    ) -> None:
        self._settings = settings
        self._services = services
        self._remote = remote
        self._after_write = after_write
        self.uses_resident = False

    def call(
        self,
        entity: EntityName,
        name: str,
        arguments: Json,
        *,
        project: str | None = None,
        idempotency_key: str | None = None,
        keep_files: bool = True,
        by_user: bool = False,
    ) -> Json:
        """`project` is the one being worked in, for calls that name none. Only a call from a
        private folder's project sees that folder's memories.

        `keep_files` keeps OpenClaw's mood files in step with the entity.
        `by_user` says that a person makes the call, and no agent or script.
        """
        operation = find_operation(name)
        arguments = operation.without_nulls(arguments)
        is_default = operation.takes_working_project and arguments.get("project") is None
        if is_default and project not in (None, OWNER):
            arguments = {**arguments, "project": project}
        try:
            if not (operation.mood and keep_files):
                return self._run(entity, name, arguments, idempotency_key, project, by_user)
            home, store = self._settings.home, self._settings.store
            changes = operation.mood == "changes"
            with sync.sync_files(home, entity, self._caller(entity), store=store, changes=changes):
                return self._run(entity, name, arguments, idempotency_key, project, by_user)
        finally:
            if operation.access != "read":
                guard_files.drop(self._settings.home)

    def refresh_files(self, entity: EntityName) -> None:
        """Bring OpenClaw's mood files up to date, if the entity has any."""
        sync.refresh(self._settings.home, entity, self._caller(entity), store=self._settings.store)

    def _caller(self, entity: EntityName) -> Caller:
        return Caller(partial(self._run, entity))

    def _run(
        self,
        entity: EntityName,
        name: str,
        arguments: Json,
        key: str | None = None,
        project: str | None = None,
        by_user: bool = False,
    ) -> Json:
        if remote := self._remote():
            return remote.run(entity, name, arguments, project, by_user)
        operation = find_operation(name)
        if self.uses_resident and operation.uses_model:
            from limbica.runtime.resident import calls

            key = key or calls.new_key()  # It may die with the write stored but not answered.
            request = {"name": name, "arguments": arguments, "key": key, "project": project}
            # Embedding a backlog is no reason to start one: it may be a low-priority job's.
            start = name != "embed_pending"
            if (result := calls.call(self._settings, entity, request, start=start)) is not None:
                return result
        mind = Mind(self._services(), entity)
        if by_user or project == OWNER:
            mind.author = "user"
        if project != OWNER and not operation.all_projects:
            mind.work_in(project)
        if key is None:
            result = operation.run(mind, arguments)
        else:
            from limbica.operations.core.idempotency import run_once

            result = run_once(operation, mind, arguments, key)
        if operation.access != "read":
            self._after_write(entity)
        return result
