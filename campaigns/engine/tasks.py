"""Celery's part: beat starts the sweep every second, and a timer that is due now rings for it."""

import logging
from datetime import datetime

from celery import current_app, shared_task
from django.db import close_old_connections, transaction
from kombu.exceptions import KombuError
from redis import RedisError

from campaigns.engine import timers
from rulebook.state import State

logger = logging.getLogger(__name__)

SWEEP = "chrome_table.sweep"
# The command has committed by the time it rings, so a dead broker must cost it next to nothing.
_IMPATIENT = {"max_retries": 0, "socket_timeout": 0.25, "socket_connect_timeout": 0.25}


@shared_task(name=SWEEP)
def sweep() -> None:
    close_old_connections()
    if timers.sweep():
        wake_worker()


def wake_worker(task: str = SWEEP) -> None:
    try:
        with current_app.connection_for_write(transport_options=_IMPATIENT) as connection:
            current_app.send_task(task, connection=connection, retry=False, ignore_result=True)
    except (KombuError, RedisError, OSError) as fault:
        logger.warning("The broker is out of reach, so %s waits for its next run: %s", task, fault)


def await_first_sweep() -> bool:
    """Says whether a worker swept in time."""
    wake_worker()
    return timers.PULSE.await_beat()


def wake_worker_if_due(state: State, now: datetime) -> None:
    if timers.overdue(state, now):
        transaction.on_commit(wake_worker, robust=True)
