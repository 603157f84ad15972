"""The token vectors of the passages that searches have lately looked at."""

from collections.abc import Callable, Collection
from itertools import islice

_LIMIT_BYTES = 12 * 2**20
_ENTRY_BYTES = 130  # What Python needs for an entry, apart from its bits.


class TokenCache:
    """By slot, so it belongs to one table. Past its limit, the older half goes."""

    def __init__(self, limit: int = _LIMIT_BYTES) -> None:
        self.size = 0
        self._limit = limit
        self._bits: dict[int, bytes] = {}

    def get(self, slots: list[int], read: Callable[[list[int]], list[bytes]]) -> list[bytes]:
        """`read` gives those that are missing. An empty one is not kept: its bits may yet come."""
        if missing := [slot for slot in slots if slot not in self._bits]:
            added = {slot: bits for slot, bits in zip(missing, read(missing), strict=True) if bits}
            self._bits |= added
            self.size += _size(added.values())
        found = [self._bits.get(slot, b"") for slot in slots]
        while self.size > self._limit:
            older = list(islice(self._bits, len(self._bits) // 2 + 1))
            self.size -= _size([self._bits.pop(slot) for slot in older])
        return found


def _size(entries: Collection[bytes]) -> int:
    return sum(map(len, entries)) + _ENTRY_BYTES * len(entries)
