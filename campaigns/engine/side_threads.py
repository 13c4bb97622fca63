"""Slow work that a Celery task starts and does not wait for, so that its worker goes on.

A queue of its own would be plainer, but a site that is upgraded has no worker on a new queue.
"""

import logging
import threading
from collections.abc import Callable

from django.db import connection

logger = logging.getLogger(__name__)


class SideThreads:
    def __init__(self, most: int) -> None:
        self._free = threading.BoundedSemaphore(most)

    def start(self, work: Callable[[], None]) -> None:
        """If all are busy it does nothing, and beat asks again."""
        if self._free.acquire(blocking=False):
            threading.Thread(target=self._run, args=[work], name=work.__name__, daemon=True).start()

    def _run(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception:
            logger.exception("%s failed", work.__name__)
        finally:
            self._free.release()
            connection.close()
