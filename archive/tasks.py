from celery import shared_task
from django.db import close_old_connections

from archive import cleanup


@shared_task(name="chrome_table.sweep_imports")
def sweep_imports() -> None:
    close_old_connections()
    cleanup.sweep()
