import shutil
from datetime import UTC, datetime

from django import template
from django.conf import settings
from django.utils import timezone

import chrome_site
from chrome_site.installing import build
from chrome_site.upkeep import nightly, rounds
from notices.models import Device, Webhook

register = template.Library()
MOST_SHOWN = 20
LOW_BYTES = 2**30


@register.inclusion_tag("chrome_site/upkeep.html")
def upkeep() -> dict[str, object]:
    """The Site page's sections on the site's health."""
    backups = nightly.folder().parent
    every = [*backups.glob("*.zip"), *nightly.taken(timezone.now()).values()]
    last = max((path.stat() for path in every), key=lambda stat: stat.st_mtime, default=None)
    disk = shutil.disk_usage(settings.DATA_DIR)
    return {
        "version": chrome_site.__version__,
        "build": build(),
        "is_nightly": settings.NIGHTLY_BACKUPS,
        "backups": backups,
        "backed_up_at": last and datetime.fromtimestamp(last.st_mtime, UTC),
        "backup_size": last and last.st_size,
        "backup_fault": rounds.fault(),
        "disk": disk,
        "is_low": disk.free < LOW_BYTES,
        "devices": Device.objects.exclude(fault="")
        .select_related("user")
        .order_by("-tried_at")[:MOST_SHOWN],
        "webhooks": Webhook.objects.exclude(fault="").select_related("campaign")[:MOST_SHOWN],
    }
