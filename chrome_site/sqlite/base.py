"""SQLite with one first-come lock for every write in the process.

SQLite's own busy timeout is a polling lottery, in which a request can lose to a burst of timers
for seconds on end.
"""

import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from django.db.backends.sqlite3 import base


class FirstComeLock:
    """`threading.Lock` lets the thread that just released it take it again. This one queues."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._queue: deque[object] = deque()

    def acquire(self) -> None:
        ticket = object()
        with self._changed:
            self._queue.append(ticket)
            self._changed.wait_for(lambda: self._queue[0] is ticket)

    def release(self) -> None:
        with self._changed:
            self._queue.popleft()
            self._changed.notify_all()


_WRITES = FirstComeLock()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._writing = False
        self.execute_wrappers.append(self._queue_writes)

    def _queue_writes(self, execute: Callable[..., object], sql: str, *rest: object) -> object:
        if self._writing or not sql.lstrip()[:6].upper().startswith(_WRITE_WORDS):
            return execute(sql, *rest)
        _WRITES.acquire()
        self._writing = True
        try:
            return execute(sql, *rest)
        finally:
            if not self.connection.in_transaction:
                self._let_go()

    def _let_go(self) -> None:
        if self._writing:
            self._writing = False
            _WRITES.release()

    def commit(self) -> None:
        super().commit()  # If this fails, Django rolls back, which lets go.
        self._let_go()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._let_go()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._let_go()


_WRITE_WORDS = ("BEGIN", "INSERT", "UPDATE", "DELETE")
