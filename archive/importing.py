"""An import as the web server sees it: it starts another process, and waits for the outcome."""

import json
import logging
import os
import shutil
import subprocess
import sys
from datetime import timedelta
from tempfile import TemporaryFile
from typing import IO
from uuid import UUID, uuid4

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from archive import cleanup, unpacking
from archive.models import UnfinishedImport
from archive.unpacking import Imported
from archive.unzipping import opened
from campaigns.models import Campaign
from rulebook.refusal import Refusal

logger = logging.getLogger(__name__)

MOST_SECONDS = 30 * 60
MOVING_WITHIN = timedelta(minutes=1)


def run(file: IO[bytes], owner: User) -> Imported:
    with opened(file) as contents:
        contents.check()
    if not settings.IMPORT_IN_ANOTHER_PROCESS:
        return unpacking.read(file, owner)
    game_id = uuid4()
    try:
        outcome = json.loads(_unpack_apart(file, owner, game_id))
    except subprocess.SubprocessError as fault:
        logger.error("An import's process failed: %s", fault)
        cleanup.discard(game_id)
        if whole := Campaign.objects.filter(pk=game_id).first():  # It died after its last write.
            return Imported(whole, missing=[])
        raise Refusal(
            "The import was cut off, perhaps for lack of memory or time. Try again, or tell "
            "whoever runs the site."
        ) from None
    if "refusal" in outcome:
        raise Refusal(outcome["refusal"])
    return Imported(Campaign.objects.get(pk=game_id), outcome["missing"])


def _unpack_apart(file: IO[bytes], owner: User, game_id: UUID) -> bytes:
    command = [sys.executable, "-P", "-m", "django", "unpack_archive", str(owner.pk), str(game_id)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with TemporaryFile() as copy:  # It has no name, so no crash can leave it behind.
        file.seek(0)
        shutil.copyfileobj(file, copy)
        copy.seek(0)
        return subprocess.check_output(command, stdin=copy, env=environment, timeout=MOST_SECONDS)


def under_way(owner: User) -> UnfinishedImport | None:
    moving = UnfinishedImport.objects.filter(
        campaign__owner=owner, batches__isnull=False, moved_at__gt=timezone.now() - MOVING_WITHIN
    )
    return moving.select_related("campaign").order_by("moved_at").last()
