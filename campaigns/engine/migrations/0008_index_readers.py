from collections.abc import Iterable, Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import QuerySet

BATCH = 500


def _batches(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk")[:BATCH]):
        yield batch
        last = batch[-1].pk


def _fewest(keys: Iterable[str]) -> list[str]:
    audience = set(keys)
    return ["everyone"] if "everyone" in audience else sorted(audience)


def index_entries(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    reader = apps.get_model("engine", "EntryReader")
    for entries in _batches(apps.get_model("engine", "Entry").objects.using(alias)):
        reader.objects.using(alias).bulk_create(
            reader(
                entry_id=entry.pk,
                game_id=entry.game_id,
                key=key,
                ooc=entry.ooc,
                scene=entry.scene,
                number=entry.number,
            )
            for entry in entries
            for key in _fewest(key for told in entry.told for key in told["to"])
        )


def _keys_of(roll: Any) -> list[str]:
    saw_the_cover = roll.cover["to"] if roll.cover else []
    shown_later = [key for note in roll.notes.all() for key in note.audience]
    return _fewest([*roll.audience, *saw_the_cover, *shown_later])


def index_rolls(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    reader = apps.get_model("engine", "RollReader")
    by_people = apps.get_model("engine", "Roll").objects.using(alias).exclude(entry__person=None)
    for rolls in _batches(by_people.select_related("entry").prefetch_related("notes")):
        reader.objects.using(alias).bulk_create(
            reader(
                game_id=roll.game_id, key=key, roller_id=roll.entry.person_id, number=roll.number
            )
            for roll in rolls
            for key in _keys_of(roll)
        )


class Migration(migrations.Migration):
    dependencies = [("engine", "0007_readers")]

    operations = [
        migrations.RunPython(index_entries, migrations.RunPython.noop),
        migrations.RunPython(index_rolls, migrations.RunPython.noop),
    ]
