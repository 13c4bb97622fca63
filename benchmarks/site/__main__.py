"""python -m benchmarks.site [NAME...]: each benchmark gets a new server, on SQLite."""

import os
import sys
from tempfile import TemporaryDirectory

import django

with TemporaryDirectory() as folder:
    for name in ("DATABASE_URL", "REDIS_URL", "CHROME_TABLE_URL", "EMAIL_URL"):
        os.environ.pop(name, None)
    os.environ.update(
        CHROME_TABLE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="benchmarks.site.settings"
    )
    django.setup()

    from benchmarks.site import crowds, fights, long_logs, rig

    crowds.allow_many_files()
    for benchmark in (
        fights.attacks,
        fights.screens,
        fights.table_page,
        long_logs.long_logs,
        crowds.idle_streams,
        crowds.many_tables,
        crowds.many_timers,
    ):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with rig.serving() as server:
                benchmark(server)
