"""A database as plain rows, the same for SQLite and PostgreSQL.

The models come from the migrations that the database has had, and not from today's code. So a
database can be read before it is migrated, and old rows can be loaded and then migrated.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.color import no_style
from django.db import connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from campaigns.engine import append_only
from campaigns.engine.models import Game

BATCH = 500
Migration = tuple[str, str]
Row = dict[str, Any]
Source = Callable[[type[models.Model]], Iterable[Row]]


def known_migrations() -> set[Migration]:
    return set(MigrationLoader(None).graph.nodes)


def is_of_a_later_version(migrations: set[Migration]) -> bool:
    on_disk = MigrationLoader(None).disk_migrations
    squashed = (replaced for migration in on_disk.values() for replaced in migration.replaces)
    return not migrations <= {*on_disk, *squashed}


def applied_migrations(connection: BaseDatabaseWrapper) -> set[Migration]:
    return set(MigrationLoader(connection).applied_migrations or ())


def models_of(connection: BaseDatabaseWrapper) -> list[type[models.Model]]:
    applied = sorted(applied_migrations(connection) & known_migrations())
    apps = MigrationLoader(None).project_state(applied).apps
    return list(apps.get_models(include_auto_created=True))


def rows_in(connection: BaseDatabaseWrapper) -> Source:
    return lambda model: model._base_manager.using(connection.alias).values().iterator(BATCH)


@contextmanager
def held(connection: BaseDatabaseWrapper) -> Iterator[None]:
    """A transaction during which nobody else writes. On SQLite, any transaction is that."""
    with transaction.atomic(connection.alias):
        if connection.vendor == "postgresql":
            # Play locks its game before any other table. In the same order there is no deadlock.
            names = [
                Game._meta.db_table,
                *(model._meta.db_table for model in models_of(connection)),
            ]
            with connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {', '.join(map(connection.ops.quote_name, names))}")
        yield


def replace_all(connection: BaseDatabaseWrapper, source: Source) -> None:
    """In one transaction, so a site that is running sees the old rows and then the new."""
    every = models_of(connection)
    flush = connection.ops.sql_flush(no_style(), [model._meta.db_table for model in every])
    with transaction.atomic(connection.alias), connection.cursor() as cursor:
        append_only.remove(connection)
        for statement in flush:
            cursor.execute(statement)
        for model in every:
            _insert(connection, model, iter(source(model)))
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), every):
            cursor.execute(statement)
        append_only.install(connection)


def _insert(
    connection: BaseDatabaseWrapper, model: type[models.Model], rows: Iterator[Row]
) -> None:
    fields = model._meta.concrete_fields
    for field in fields:
        if isinstance(field, models.DateField):
            field.auto_now = field.auto_now_add = False
    while batch := list(islice(rows, BATCH)):
        model._base_manager.using(connection.alias).bulk_create(
            model(**{field.attname: field.to_python(row[field.attname]) for field in fields})
            for row in batch
        )


@contextmanager
def brought_up_to_date(source: Source, migrations: set[Migration]) -> Iterator[Source]:
    """Rows of an earlier version are migrated in a scratch database."""
    if migrations >= known_migrations():
        yield source
        return
    with TemporaryDirectory() as folder:
        sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{folder}/scratch.sqlite3"}
        connections.settings["scratch"] = connections.configure_settings({"default": sqlite})[
            "default"
        ]
        scratch = connections["scratch"]
        try:
            _migrate(scratch, migrations)
            replace_all(scratch, source)
            append_only.remove(scratch)
            _migrate(scratch, known_migrations())
            yield rows_in(scratch)
        finally:
            scratch.close()
            del connections["scratch"], connections.settings["scratch"]


def _migrate(connection: BaseDatabaseWrapper, wanted: set[Migration]) -> None:
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(
        None,
        [
            migration
            for migration in everything
            if (migration[0].app_label, migration[0].name) in wanted
        ],
    )
