from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import connections

from chrome_site.backups import files, tables


class Command(migrate.Command):
    help = "Take a backup if the database is about to change, and then migrate it."

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        with _one_process_at_a_time():
            applied = tables.applied_migrations(connections["default"])
            if tables.is_of_a_later_version(applied):
                raise CommandError(
                    "A later version has migrated this database. Run that version, or restore "
                    "a backup into a new data folder or database."
                )
            if applied and tables.known_migrations() - applied:
                files.write(path := files.new_path("before-migrating"))
                self.stderr.write(f"Migrating. The site as it was is in {path}")
            super().handle(*args, **options)
            call_command("createcachetable", verbosity=0)


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    """A site's processes share its data folder, and may start together."""
    with (Path(settings.DATA_DIR) / "migrating.lock").open("w") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
