from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connections

from chrome_site.backups import files, tables


class Command(BaseCommand):
    help = "Save the database and the uploads as one file. The site can be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="by default, in the data folder")

    def handle(self, *args: str, **options: Any) -> None:
        if not tables.applied_migrations(connections["default"]):
            raise CommandError(
                "The database is empty. Check CHROME_TABLE_DATA_DIR and DATABASE_URL."
            )
        path = options["file"] or files.new_path("backup")
        if path.exists():
            raise CommandError(f"{path} is there already. Name a new file.")
        try:
            files.write(path)
        except OSError as fault:
            raise CommandError(f"Cannot write {path}: {fault.strerror}.") from None
        self.stdout.write(str(path))
