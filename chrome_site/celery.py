"""The Celery app: for `celery -A chrome_site worker` and `beat`, or as threads of `up`."""

import os
import threading

from celery import Celery
from celery.beat import Service
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chrome_site.settings")

SWEEP_EVERY = 1.0

app = Celery("chrome_table", broker=settings.REDIS_URL or "memory://localhost/")
app.conf.update(
    task_ignore_result=True,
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
    beat_schedule={"sweep": {"task": "chrome_table.sweep", "schedule": SWEEP_EVERY}},
    # Read by Celery's Django support, which otherwise reconnects to the database for every task.
    CELERY_DB_REUSE_MAX=10_000,
)
app.set_default()
app.autodiscover_tasks(["campaigns.engine"])


def start_in_threads() -> None:
    """A real worker and beat. They may die with the process: timers are rows, not messages."""
    worker = app.WorkController(
        pool="solo", concurrency=1, without_heartbeat=True, without_mingle=True, without_gossip=True
    )
    threading.Thread(target=worker.start, name="celery-worker", daemon=True).start()
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)
    threading.Thread(target=beat.start, name="celery-beat", daemon=True).start()
