"""Deleting what nobody needs any more: expired sessions, old receipts and unused uploads."""

import json
import re
from datetime import datetime, timedelta
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.core.management import call_command
from django.db import connections

from campaigns import uploads
from campaigns.engine.models import Receipt
from campaigns.engine.snapshot import one_moment
from chrome_site.backups import tables
from world.models import Picture

KEPT_FOR = timedelta(days=30)
"""For a receipt, and for an upload that may so far be only in a draft on someone's device."""
BATCH = 500


def clear(now: datetime) -> None:
    call_command("clearsessions")
    old = Receipt.objects.filter(entry__at__lt=now - KEPT_FOR)
    while batch := list(old.values_list("pk", flat=True)[:BATCH]):
        Receipt.objects.filter(pk__in=batch).delete()
    for path in _unused_uploads(now):
        game_id = UUID(path.parent.name)
        Picture.objects.filter(game=game_id, name=path.stem).delete()
        uploads.unpacked_path_of(game_id, path.stem).unlink(missing_ok=True)
        path.unlink(missing_ok=True)


def _unused_uploads(now: datetime) -> list[Path]:
    """Those whose name is in no row at all, so that no undo, old version or draft loses one."""
    before = (now - KEPT_FOR).timestamp()
    every = Path(settings.MEDIA_ROOT).glob("????????-????-????-????-????????????/*.webp")
    old = [path for path in every if uploads.is_a_name(path.stem) and path.stat().st_mtime < before]
    unused = {path.stem for path in old}
    if not unused:
        return []
    a_name = re.compile(f"[0-9a-f]{{{min(map(len, unused))},}}")
    connection = connections["default"]
    with one_moment():
        for model in tables.models_of(connection):
            if model._meta.db_table != Picture._meta.db_table:  # It lists them, used or not.
                for row in tables.rows_in(connection)(model):
                    text = json.dumps(row, default=str, ensure_ascii=False)
                    unused.difference_update(a_name.findall(text))
    return [path for path in old if path.stem in unused]
