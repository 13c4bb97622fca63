"""Once a night, or as soon after it as the site is running: a backup, and then the clearing."""

import logging
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.core.files import locks
from django.utils import timezone

from accounts.models import User
from chrome_site.upkeep import clearing, nightly

logger = logging.getLogger(__name__)

_FAULT = "backup-fault"
RETRY_SECONDS = 3600


def _record() -> Path:
    """It holds the night whose round was last made, and is locked while one is."""
    return Path(settings.DATA_DIR) / "upkeep"


def fault() -> str:
    """Why the last backup failed, until it is tried again."""
    return str(cache.get(_FAULT, ""))


def _night(now: datetime) -> str:
    owner = User.objects.filter(is_superuser=True).order_by("pk").first()
    return str(nightly.last_night(now, owner.zone if owner else UTC).date())


def make_the_round() -> None:
    now = timezone.now()
    with _record().open("a+") as record:
        if not locks.lock(record, locks.LOCK_EX | locks.LOCK_NB):
            return
        record.seek(0)
        night = _night(now)
        if record.read() == night or fault() or not User.objects.exists():
            return
        if settings.NIGHTLY_BACKUPS and not _back_up(now):
            return
        record.truncate(0)
        record.write(night)
        record.flush()
        clearing.clear(now)


def _back_up(now: datetime) -> bool:
    try:
        nightly.take(now)
    except Exception as cause:
        logger.exception("The nightly backup failed")
        words = cause.strerror if isinstance(cause, OSError) else "the site’s log says why"
        cache.set(_FAULT, words or str(cause), RETRY_SECONDS)
        return False
    return True
