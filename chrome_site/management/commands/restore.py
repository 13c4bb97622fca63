from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError

from chrome_site.backups import files


class Command(BaseCommand):
    help = "Replace the whole site with a backup, from either kind of database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote")

    def handle(self, *args: str, **options: Any) -> None:
        path = options["file"]
        folder = Path(settings.DATA_DIR) / "backups"
        if not (path.is_file() or (path := folder / path).is_file()):
            raise CommandError(f"There is no file {options['file']}, here or in {folder}.")
        try:
            with ZipFile(path) as backup:
                migrations = files.check(backup)
                call_command("migrate", verbosity=0)
                kept = files.restore(backup, migrations)
        except BadZipFile:
            raise CommandError(f"{path} is cut short, or is no file that `backup` wrote.") from None
        except (OSError, DatabaseError, KeyError, ValueError) as fault:
            raise CommandError(f"Nothing was restored from {path}: {fault}") from None
        if kept:
            self.stdout.write(f"The site as it was is in {kept}")
        self.stdout.write("Restored.")
