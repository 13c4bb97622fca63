"""Each benchmark gets a new server, with its Celery workers inside it unless --redis is given."""

import os
from argparse import ArgumentParser
from tempfile import TemporaryDirectory

import django

parser = ArgumentParser(prog="python -m benchmarks.site", description=__doc__)
parser.add_argument("names", nargs="*", help="the benchmarks to run; all by default")
parser.add_argument("--database", default="", help="the URL of a throwaway PostgreSQL database")
parser.add_argument("--redis", default="", help="the URL of a throwaway Redis, for scaled mode")
options = parser.parse_args()
if options.redis and not options.database:
    parser.error("--redis needs --database.")

with TemporaryDirectory() as folder:
    for name in ("CHROME_TABLE_URL", "EMAIL_URL"):
        os.environ.pop(name, None)
    os.environ.update(
        CHROME_TABLE_DATA_DIR=folder,
        DATABASE_URL=options.database,
        REDIS_URL=options.redis,
        DJANGO_SETTINGS_MODULE="benchmarks.site.settings",
    )
    django.setup()

    from benchmarks.site import crowds, fights, forecasts, long_logs, maps, neighbours, rig, worlds

    every = (
        fights.attacks,
        fights.screens,
        fights.crowded_screens,
        fights.rounds,
        fights.reports_page,
        fights.table_page,
        forecasts.fight_rates,
        forecasts.during_a_forecast,
        maps.fog,
        maps.first_view,
        long_logs.long_logs,
        worlds.worlds,
        crowds.idle_streams,
        crowds.many_tables,
        crowds.many_timers,
        neighbours.neighbours,
    )
    benchmarks = {model.__name__: model for model in every}
    if unknown := set(options.names) - benchmarks.keys():
        parser.error(f"There is no {min(unknown)}. Choose from: {', '.join(benchmarks)}.")
    crowds.allow_many_files()
    for name in options.names or benchmarks:
        with rig.serving() as server:
            benchmarks[name](server)
