from celery import shared_task
from django.db import close_old_connections

from combat.forecasts import jobs, running


@shared_task(name=jobs.TASK)
def forecast() -> None:
    close_old_connections()
    running.run_all_that_wait()
