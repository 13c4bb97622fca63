"""The Celery app: for `celery -A chrome_site worker` and `beat`, or as threads of `up`."""

import os
import ssl
import threading
import time
from datetime import UTC, datetime, timedelta

from celery import Celery
from celery.beat import Service
from celery.schedules import schedule
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chrome_site.settings")

SWEEP_EVERY = 1.0
DELIVER_EVERY = 2.0
SWEEP_IMPORTS_EVERY = 60.0
UPKEEP_EVERY = 60.0
TIMERS = "celery"
OUTBOX = "outbox"
FORECASTS = "forecasts"


def _steady_now() -> datetime:
    """A time that never goes back. By the wall clock, beat would pause for as long as it did."""
    return datetime(2000, 1, 1, tzinfo=UTC) + timedelta(seconds=time.monotonic())


def _every(seconds: float) -> schedule:
    return schedule(timedelta(seconds=seconds), nowfun=_steady_now)


def _new_app() -> Celery:
    broker = settings.REDIS_URL or "memory://localhost/"
    new = Celery("chrome_table", broker=broker, set_as_current=False)
    new.conf.update(
        task_ignore_result=True,
        result_expires=None,  # Otherwise beat adds a clean-up task, which goes by the wall clock.
        task_routes={
            "chrome_table.deliver": {"queue": OUTBOX},
            # It can take many seconds, which no timer should wait for.
            "chrome_table.sweep_imports": {"queue": OUTBOX},
            "chrome_table.forecast": {"queue": FORECASTS},
        },
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options=(
            {"global_keyprefix": f"{settings.REDIS_PREFIX}:"}
            if settings.REDIS_URL
            else {"polling_interval": 0.1}
        ),
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        beat_scheduler="celery.beat:Scheduler",
        beat_schedule={
            "sweep": {"task": "chrome_table.sweep", "schedule": _every(SWEEP_EVERY)},
            "deliver": {"task": "chrome_table.deliver", "schedule": _every(DELIVER_EVERY)},
            "push": {"task": "chrome_table.push", "schedule": _every(DELIVER_EVERY)},
            "upkeep": {"task": "chrome_table.upkeep", "schedule": _every(UPKEEP_EVERY)},
            "sweep_imports": {
                "task": "chrome_table.sweep_imports",
                "schedule": _every(SWEEP_IMPORTS_EVERY),
            },
        },
        # Read by Celery's Django support, which otherwise reconnects to the database each task.
        CELERY_DB_REUSE_MAX=10_000,
    )
    if broker.startswith("rediss:"):
        # Celery would otherwise accept any certificate. Options in the URL still come first.
        new.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
    new.autodiscover_tasks(["archive", "campaigns.engine", "chrome_site", "combat", "notices"])
    return new


app = _new_app()
app.set_default()


def start_in_threads() -> None:
    """Real workers and beat. They may die with the process: what they work on is in rows."""
    # A worker's choice of queues is kept on its app, so two on one app would take the same queue.
    workers = {
        queue: own.WorkController(
            pool="solo",
            concurrency=1,
            queues=[queue],
            # With Redis, Celery would give them all the process's one event loop. They would then
            # take each other's tasks, and hang when two read the same socket.
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        for queue, own in ((FORECASTS, _new_app()), (OUTBOX, _new_app()), (TIMERS, app))
    }
    for queue, worker in workers.items():
        threading.Thread(target=worker.start, name=f"celery-{queue}", daemon=True).start()
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    threading.Thread(target=beat.start, name="celery-beat", daemon=True).start()
