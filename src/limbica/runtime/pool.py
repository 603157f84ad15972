"""What is costly to have twice: open stores, indexes and models."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from limbica.store.database import Database

Item = TypeVar("Item")


class Pool:
    """An app has one to itself, except in the resident process, whose clients share one."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._items: dict[Hashable, Any] = {}

    def get(self, key: Hashable, make: Callable[[], Item]) -> Item:
        with self._lock:
            if key not in self._items:
                self._items[key] = make()
            item: Item = self._items[key]
            return item

    def databases(self) -> list[Database]:
        with self._lock:
            return [item for item in self._items.values() if isinstance(item, Database)]
