"""The database triggers behind `AppendOnly`.

They are no part of any migration, because SQLite drops a table's triggers whenever a migration
rebuilds it. They come off before migrations run and go back on afterwards.
"""

from collections.abc import Iterator

from django.apps import apps
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from campaigns.engine.models import AppendOnly, Game

_GAMES = Game._meta.db_table
_REFUSAL = "This record is permanent"
_POSTGRESQL_FUNCTION = f"""
    CREATE OR REPLACE FUNCTION append_only() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF TG_OP = 'DELETE' THEN
            IF NOT EXISTS (SELECT 1 FROM {_GAMES} WHERE id = OLD.game_id) THEN RETURN OLD; END IF;
        END IF;
        RAISE EXCEPTION '{_REFUSAL}' USING ERRCODE = 'integrity_constraint_violation';
    END $$"""


def ledgers() -> list[type[AppendOnly]]:
    return [model for model in apps.get_models() if issubclass(model, AppendOnly)]


def _triggers(connection: BaseDatabaseWrapper) -> Iterator[tuple[str, str, str]]:
    """Each trigger's name, table and definition."""
    existing = connection.introspection.table_names()
    for table in (model._meta.db_table for model in ledgers()):
        if table not in existing:
            continue
        if connection.vendor == "sqlite":
            refuse = f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
            definitions = {
                "update": f"BEFORE UPDATE ON {table} {refuse}",
                "delete": f"BEFORE DELETE ON {table} "
                f"WHEN EXISTS (SELECT 1 FROM {_GAMES} WHERE id = OLD.game_id) {refuse}",
                # INSERT OR REPLACE deletes without firing the delete trigger.
                "replace": f"BEFORE INSERT ON {table} "
                f"WHEN EXISTS (SELECT 1 FROM {table} WHERE id = NEW.id) {refuse}",
            }
        else:
            refuse = "EXECUTE FUNCTION append_only()"
            definitions = {
                "change": f"BEFORE UPDATE OR DELETE ON {table} FOR EACH ROW {refuse}",
                "truncate": f"BEFORE TRUNCATE ON {table} {refuse}",
            }
        for name, definition in definitions.items():
            yield f"{table}_no_{name}", table, definition


def missing_triggers(connection: BaseDatabaseWrapper) -> list[str]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        else:
            cursor.execute("SELECT tgname FROM pg_trigger")
        installed = {name for (name,) in cursor.fetchall()}
    return [name for name, _, _ in _triggers(connection) if name not in installed]


def install(connection: BaseDatabaseWrapper) -> None:
    missing = missing_triggers(connection)
    with transaction.atomic(connection.alias), connection.cursor() as cursor:
        if missing and connection.vendor == "postgresql":
            cursor.execute(_POSTGRESQL_FUNCTION)
        for name, _, definition in _triggers(connection):
            if name in missing:
                cursor.execute(f"CREATE TRIGGER {name} {definition}")


def remove(connection: BaseDatabaseWrapper) -> None:
    with connection.cursor() as cursor:
        for name, table, _ in list(_triggers(connection)):
            where = "" if connection.vendor == "sqlite" else f" ON {table}"
            cursor.execute(f"DROP TRIGGER IF EXISTS {name}{where}")


def before_migrating(using: str, plan: list[object], **kwargs: object) -> None:
    if plan:
        remove(connections[using])


def after_migrating(using: str, **kwargs: object) -> None:
    install(connections[using])


@transaction.atomic
def delete_game(game: Game) -> None:
    """The one way out. The game goes first; foreign keys are only checked at the commit."""
    game_id = game.pk
    Game.objects.select_for_update().filter(pk=game_id).delete()
    for model in ledgers():
        model._base_manager.filter(game_id=game_id).delete()
