"""The search indexes that a process keeps, within a limit on their memory."""

import threading
from collections import OrderedDict
from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from limbica.retrieval.index.entity_index import EntityIndex


class IndexCache:
    """Past the limit, the indexes that were used longest ago lose their token vectors. If that is
    not enough they are dropped, and built again on demand. The latest one always stays."""

    def __init__(self, megabytes: int) -> None:
        self.limit = megabytes * 2**20
        self.size = 0
        self._lock = threading.Lock()
        self._indexes: OrderedDict[int, EntityIndex] = OrderedDict()
        self._sizes: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self._indexes)

    def of(self, entity_id: int) -> "EntityIndex":
        from limbica.retrieval.index.entity_index import EntityIndex  # Loads numpy.

        with self._lock:
            if entity_id not in self._indexes:
                self._indexes[entity_id] = EntityIndex(partial(self._resized, entity_id))
            self._indexes.move_to_end(entity_id)
            return self._indexes[entity_id]

    def drop(self, entity_id: int) -> None:
        with self._lock:
            self._drop(entity_id)

    def clear(self) -> None:
        with self._lock:
            for entity_id in list(self._indexes):
                self._drop(entity_id)

    def _resized(self, entity_id: int, size: int) -> None:
        with self._lock:
            if entity_id not in self._indexes:  # It was dropped while it was being built.
                return
            self._indexes.move_to_end(entity_id)
            self._count(entity_id, size)
            for other, index in self._indexes.items():
                if self.size <= self.limit or other == entity_id:
                    break
                self._count(other, index.drop_tokens())
            while self.size > self.limit and len(self._indexes) > 1:
                self._drop(next(iter(self._indexes)))

    def _count(self, entity_id: int, size: int) -> None:
        self.size += size - self._sizes.get(entity_id, 0)
        self._sizes[entity_id] = size

    def _drop(self, entity_id: int) -> None:
        self._indexes.pop(entity_id, None)
        self.size -= self._sizes.pop(entity_id, 0)
