"""A backup: a zip of `backup.json`, a file of JSON lines for each table, and `uploads/`."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import mkstemp
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import connections, models
from django.utils import timezone

from accounts.models import User
from campaigns.engine import games
from campaigns.engine.snapshot import one_moment
from chrome_site.backups import tables

FORMAT = 1
MANIFEST = "backup.json"
_UPLOAD = re.compile(r"uploads/[0-9a-f-]{36}/[0-9a-f]+\.webp")


def _file_of(model: type[models.Model]) -> str:
    return f"tables/{model._meta.db_table}.jsonl"


def new_path(occasion: str) -> Path:
    folder = Path(settings.DATA_DIR) / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{occasion}.zip"


def write(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    descriptor, draft = mkstemp(dir=path.parent, suffix=".part")
    try:
        with open(descriptor, "wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as backup:
                _write_tables(backup)
                _write_uploads(backup)  # Second, so that each one that the rows name is there.
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)  # Windows renames a file only once it is closed.
    finally:
        Path(draft).unlink(missing_ok=True)


def _write_tables(backup: ZipFile) -> None:
    connection = connections["default"]
    with one_moment():
        migrations = sorted(tables.applied_migrations(connection))
        backup.writestr(MANIFEST, json.dumps({"format": FORMAT, "migrations": migrations}))
        for model in tables.models_of(connection):
            with backup.open(_file_of(model), "w", force_zip64=True) as file:
                for row in tables.rows_in(connection)(model):
                    file.write(json.dumps(row, default=str).encode() + b"\n")


def _write_uploads(backup: ZipFile) -> None:
    for upload in Path(settings.MEDIA_ROOT).glob("*/*.webp"):
        with suppress(FileNotFoundError):
            backup.write(upload, f"uploads/{upload.parent.name}/{upload.name}", ZIP_STORED)


def check(backup: ZipFile) -> set[tables.Migration]:
    """Returns the migrations that its database had had."""
    if MANIFEST not in backup.namelist():
        raise CommandError("That is no backup. A campaign's archive is imported in the browser.")
    if damaged := backup.testzip():
        raise CommandError(f"The backup is damaged, at {damaged}.")
    manifest = json.loads(backup.read(MANIFEST))
    migrations = {(app, name) for app, name in manifest["migrations"]}
    if manifest["format"] > FORMAT or tables.is_of_a_later_version(migrations):
        raise CommandError("A later version made that backup. Upgrade this site first.")
    return migrations


def restore(backup: ZipFile, migrations: set[tables.Migration]) -> Path | None:
    """Returns a backup of the site as it was, unless it had no people.

    Nobody can write from the start of that backup to the end of the restore, so whatever the site
    has acknowledged is in one of the two.
    """

    def rows(model: type[models.Model]) -> Iterator[tables.Row]:
        with backup.open(_file_of(model)) as file:
            yield from map(json.loads, file)

    # An upload's name is never used twice, so adding these changes nothing that is there.
    for name in filter(_UPLOAD.fullmatch, backup.namelist()):
        path = Path(settings.MEDIA_ROOT) / name.removeprefix("uploads/")
        path.parent.mkdir(parents=True, exist_ok=True)
        with backup.open(name) as packed, path.open("wb") as file:
            shutil.copyfileobj(packed, file)
    connection = connections["default"]
    kept = None
    with tables.brought_up_to_date(rows, migrations) as source, tables.held(connection):
        if User.objects.exists():
            kept = new_path("before-restoring")
            write(kept)
        with games.restoring():
            tables.replace_all(connection, source)
    return kept
