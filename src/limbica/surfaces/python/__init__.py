"""The Python classes. Each operation that MCP offers is a method of both."""

import os
from typing import Any, Self

from limbica.domain.records import Json
from limbica.runtime.app import App
from limbica.surfaces.python.methods import AsyncMethods, Methods


class _Client:
    def __init__(self, app: App) -> None:
        self._app = app

    @classmethod
    def open(cls, home: str | os.PathLike[str] | None = None, entity: str | None = None) -> Self:
        """Use a local store. Whatever is not given comes from the settings."""
        return cls(App.configured({"home": home and os.fspath(home), "entity": entity, "url": ""}))

    @classmethod
    def connect(cls, url: str, token: str) -> Self:
        """Use a server. The token picks the entity."""
        return cls(App.configured({"url": url, "token": token, "entity": ""}))

    def _run(self, name: str, arguments: Json) -> Json:
        self._app.start_jobs()
        return self._app.call(name, arguments)


class Limbica(_Client, Methods):
    """One entity's memory and mood. Threads may share it. Failures raise `LimbicaError`.

    >>> with Limbica.open() as memory:
    ...     memory.add_moment("We agreed on three subscription tiers.")
    ...     memory.search_memories("the pricing call")
    """

    def call(self, name: str, arguments: Json | None = None, /, **more: Any) -> Json:
        """Run an operation by name."""
        return self._run(name, (arguments or {}) | more)

    def close(self) -> None:
        """Stop background work. What is left of it waits in the store for the next process."""
        self._app.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncLimbica(_Client, AsyncMethods):
    """`Limbica` for asyncio and trio. Each call runs on a worker thread.

    >>> async with AsyncLimbica.open() as memory:
    ...     await memory.search_memories("the pricing call")
    """

    async def call(self, name: str, arguments: Json | None = None, /, **more: Any) -> Json:
        """Run an operation by name. If it is cancelled, a write may still be stored."""
        from anyio import to_thread

        given = (arguments or {}) | more
        return await to_thread.run_sync(self._run, name, given, abandon_on_cancel=True)

    async def close(self) -> None:
        """Stop background work. What is left of it waits in the store for the next process."""
        from anyio import CancelScope, to_thread

        with CancelScope(shield=True):
            await to_thread.run_sync(self._app.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()
