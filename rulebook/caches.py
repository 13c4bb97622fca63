"""Caches whose limit is in bytes. A limit on their count says nothing of the memory they hold."""

import sys
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")
MEGABYTE = 1024 * 1024


class BoundedCache(Generic[T]):
    """The values that were used last, for any thread."""

    def __init__(self, most_bytes: int, weigh: Callable[[T], int] = sys.getsizeof) -> None:
        self._weigh = weigh
        self._kept: LRUCache[Hashable, tuple[T, int]] = LRUCache(most_bytes, lambda kept: kept[1])
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], T], *, key_bytes: int = 500) -> T:
        with self._lock:
            kept = self._kept.get(key)
        if kept:
            return kept[0]
        value = make()
        weight = key_bytes + self._weigh(value)
        if weight <= self._kept.maxsize:
            with self._lock:
                self._kept[key] = (value, weight)
        return value
