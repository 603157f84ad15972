"""Open threads: work to come back to, from learning or from a recorded session."""

import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from limbica.domain.errors import InvalidInputError
from limbica.domain.filters import Filters
from limbica.domain.records import Memory
from limbica.domain.times import DAY, to_iso
from limbica.lazy import cached_property
from limbica.operations.core.arguments import Flag, Id
from limbica.operations.core.mind import Mind
from limbica.operations.core.registry import operation
from limbica.operations.memory.saving import require
from limbica.store import memories, messages
from limbica.store.database import Transaction

if TYPE_CHECKING:
    from limbica.types import ClosedThread

BRIEFED_FOR = 30 * DAY
CLOSED = "_closed"  # On a note: when it was closed.
_CLOSED_THREADS = "_closed_threads"  # On a session: a checksum of each closed one, with when.
_LOOKED_AT, _LATER_SESSIONS = 100, 20


class Thread(NamedTuple):
    memory: Memory
    text: str
    place: int = 0  # Among a recorded session's threads, from 1.

    @property
    def id(self) -> str:
        return f"{self.memory.id}#{self.place}" if self.place else self.memory.id

    @property
    def closed(self) -> int | None:
        fields = self.memory.fields
        at: int | None = (
            fields.get(_CLOSED_THREADS, {}).get(self._key) if self.place else fields.get(CLOSED)
        )
        return at

    def with_closed(self, memory: Memory, at: int | None) -> Memory:
        if self.place:
            change = {_CLOSED_THREADS: memory.fields.get(_CLOSED_THREADS, {}) | {self._key: at}}
            return memory._replace(fields=memory.fields | change)
        learned = memory.fields["learned"] | {"closed": at and to_iso(at)}
        return memory._replace(fields=memory.fields | {CLOSED: at, "learned": learned})

    @property
    def _key(self) -> str:
        """A checksum of the text, which stays the same when the session's list is reordered."""
        return str(zlib.crc32(self.text.encode()))


def threads_of(memory: Memory) -> Iterator[Thread]:
    if memory.type == "session":
        for place, text in enumerate(memory.fields["open_threads"] or (), 1):
            yield Thread(memory, text, place)
    elif memory.learned_kind == "thread":
        yield Thread(memory, memory.headline)


def open_threads(tx: Transaction, filters: Filters) -> list[Thread]:
    return [thread for thread in latest_threads(tx, filters) if not thread.closed]


def latest_threads(tx: Transaction, filters: Filters) -> list[Thread]:
    """The latest threads that pass the filters, whatever types those name."""
    filters = filters._replace(include_superseded=False)
    found = memories.newest(
        tx, filters._replace(types=("moment",), learned=("thread",)), _LOOKED_AT
    )
    found += memories.newest(tx, filters._replace(types=("session",)), _LOOKED_AT)
    found.sort(key=lambda memory: (memory.date, memory.seq), reverse=True)
    return [thread for memory in found for thread in threads_of(memory)]


def same_work(first: Memory, second: Memory) -> bool:
    from limbica.language.updates import Claims

    mine, theirs = (Claims(one.headline).work for one in (first, second))
    return len(mine & theirs) >= max(2, min(len(mine), len(theirs)) / 2)


class OpenThreads:
    """One project's open threads, for closing those that a later text says are done."""

    def __init__(self, tx: Transaction, project: str | None) -> None:
        self._tx = tx
        self._project = project

    @cached_property
    def _threads(self) -> list[Thread]:
        return open_threads(self._tx, Filters((), self._project or ""))

    def add(self, memory: Memory) -> None:
        known = {thread.id for thread in self._threads}
        self._threads.extend(one for one in threads_of(memory) if one.id not in known)

    def close_done(self, text: str, at: int, but: str = "") -> None:
        """Close the threads that a text reports as done, except those of the memory `but`."""
        earlier = [one for one in self._threads if one.memory.date <= at and one.memory.id != but]
        if not earlier:
            return
        from limbica.language.learning.threads import says_done
        from limbica.language.updates import Claims, finishes

        if done := " ".join(says_done(text)):
            for thread in earlier:
                if finishes(Claims(done), Claims(thread.text)):
                    self._threads.remove(thread)
                    _set_closed(self._tx, thread, at)

    def close_if_done_since(self, note: Memory, source: Memory) -> None:
        """Close a thread that a later session has finished. Sessions may be read out of order."""
        later = Filters(("conversation",), source.project or "", since=note.date)
        for talk in memories.newest(self._tx, later, _LATER_SESSIONS):
            if talk.seq != source.seq:
                for message in messages.latest(self._tx, talk.seq, _LOOKED_AT, 3_000):
                    self.close_done(message.text, message.date)


def _set_closed(tx: Transaction, thread: Thread, at: int | None) -> None:
    for memory in memories.by_seq(tx, [thread.memory.seq]):
        if at and not thread.place and memory.fields.get("pinned"):
            memory = memory._replace(fields=memory.fields | {"pinned": False})
        memories.update(tx, thread.with_closed(memory, at))


@operation("write")
def close_thread(mind: Mind, id: Id, reopen: Flag = False) -> "ClosedThread":
    """Mark an open thread of the briefing as done."""
    memory_id, _, place = id.partition("#")
    with mind.writing() as tx:
        memory = require(tx, memory_id)
        chosen = [one for one in threads_of(memory) if not place or str(one.place) == place]
        if not chosen:
            raise InvalidInputError(f"{id} is no thread. get_learned(kind='thread') lists them.")
        # A thread that several sessions recorded is one thread.
        texts = {thread.text.casefold() for thread in chosen}
        states = {thread.closed for thread in chosen} if reopen else {None}
        others = [
            one
            for one in latest_threads(tx, Filters((), memory.project or ""))
            if one.closed in states
        ]
        for thread in chosen + [one for one in others if one.text.casefold() in texts]:
            _set_closed(tx, thread, None if reopen else mind.now)
    return {"id": id, "closed": not reopen, "threads": [thread.text for thread in chosen]}
