from celery import shared_task
from django.db import close_old_connections

from archive import cleanup
from archive.vaults import importing as vault_importing


@shared_task(name="chrome_table.sweep_imports")
def sweep_imports() -> None:
    close_old_connections()
    cleanup.sweep()
    vault_importing.sweep()
