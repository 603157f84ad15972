"""Sharing the server's threads, so that no tenant's load keeps another waiting.

Calls go in three lanes by their cost, and a lane never borrows another's threads. In each, a call
needs a turn of its entity, then of its workspace, then of the server. A workspace so has only a
few calls in the server's queue, however many it sends. A long call, or one of many at once, is
heavy work: it gives way to the others, as `pacing` describes.
"""

import random
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Literal, NamedTuple

import anyio

from limbica.domain import pacing
from limbica.domain.entities import EntityName
from limbica.domain.errors import RateLimitedError
from limbica.operations.core.registry import Operation
from limbica.surfaces.http.rate_limit import RateLimit

Lane = Literal["quick", "search", "long"]


class LaneLimits(NamedTuple):
    """How many calls an entity, a workspace and the server may have."""

    running: tuple[int, int, int]
    admitted: tuple[int, int, int]  # Running or waiting.
    wait_seconds: float
    retry_after: int


LANES: dict[Lane, LaneLimits] = {
    "quick": LaneLimits((4, 8, 16), (96, 192, 2048), wait_seconds=20, retry_after=1),
    "search": LaneLimits((2, 4, 12), (40, 80, 1024), wait_seconds=20, retry_after=1),
    "long": LaneLimits((1, 2, 6), (8, 16, 128), wait_seconds=60, retry_after=5),
}
THREADS = sum(bounds.running[-1] for bounds in LANES.values())
# Even a refusal takes work, so a workspace that ignores Retry-After gets its later ones slowly.
_PROMPT_REFUSALS_A_MINUTE = 240
_SLOW_REFUSAL_SECONDS = (0.3, 0.9)  # Spread out, or its callers would all come back at once.

LONG_CALLS = frozenset(
    {
        "check_health",
        "dream",
        "embed_pending",
        "import_exported",
        "import_memories",
        "rebuild_derived",
    }
)


def lane_of(operation: Operation) -> Lane:
    if operation.name in LONG_CALLS:
        return "long"
    return "search" if operation.uses_model else "quick"


class _Share:
    """One entity's, one workspace's or the server's part of a lane."""

    def __init__(self, running: int) -> None:
        self.turns = anyio.Semaphore(running, fast_acquire=True)
        self.admitted = 0


class Lanes:
    """Use it only from the event loop."""

    def __init__(self) -> None:
        self._shares: dict[tuple[str, ...], _Share] = {}  # Only those with a call.
        self._refusals = RateLimit(_PROMPT_REFUSALS_A_MINUTE, "")

    def admitted(self, lane: Lane) -> int:
        share = self._shares.get((lane,))
        return share.admitted if share else 0

    @asynccontextmanager
    async def turn(self, lane: Lane, entity: EntityName, call: object) -> AsyncIterator[None]:
        """Wait for a turn. If too many wait already, or it does not come, the call is refused."""
        bounds = LANES[lane]
        keys = [(lane, *entity), (lane, entity.workspace), (lane,)]
        for key, most in zip(keys, bounds.admitted, strict=True):
            if key in self._shares and self._shares[key].admitted >= most:
                pacing.end_urgent(call)
                try:
                    self._refusals.count(entity.workspace)
                except RateLimitedError:
                    await anyio.sleep(random.uniform(*_SLOW_REFUSAL_SECONDS))
                raise _busy(key, bounds)
        async with AsyncExitStack() as held:
            for key, running in zip(keys, bounds.running, strict=True):
                if key not in self._shares:
                    self._shares[key] = _Share(running)
                self._shares[key].admitted += 1
                held.callback(self._leave, key)
            of_entity, of_workspace, _ = (self._shares[key].admitted for key in keys)
            if lane == "long" or of_entity > 1 or of_workspace > bounds.running[1]:
                pacing.end_urgent(call)
                held.enter_context(pacing.yielding())
            with anyio.move_on_after(bounds.wait_seconds) as waiting:
                for key in keys:
                    await held.enter_async_context(self._shares[key].turns)
            if waiting.cancelled_caught:
                raise _busy(key, bounds)
            yield

    def _leave(self, key: tuple[str, ...]) -> None:
        self._shares[key].admitted -= 1
        if not self._shares[key].admitted:
            del self._shares[key]


def _busy(key: tuple[str, ...], bounds: LaneLimits) -> RateLimitedError:
    who = "/".join(key[1:]) or "The server"
    error = RateLimitedError(
        f"{who} has too many calls under way, so this one was not run. Try again shortly."
    )
    error.retry_after = bounds.retry_after
    return error
