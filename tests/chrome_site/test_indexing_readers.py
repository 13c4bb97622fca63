"""The migrations that index audiences give a stored log the rows that play would have given it."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django.utils import timezone

from campaigns.engine.models import EntryReader, RollReader
from posts.models import PostRow

readers = import_module("campaigns.engine.migrations.0008_index_readers")
posts = import_module("posts.migrations.0007_a_row_for_each_key")


def rows_of(model):
    return {str(row | {"id": 0}) for row in model.objects.values()}


def store_as_the_first_release_did():
    EntryReader.objects.all().delete()
    RollReader.objects.all().delete()
    PostRow.objects.update(at=timezone.now())
    for row in list(PostRow.objects.order_by("pk")):
        first = PostRow.objects.filter(entry=row.entry).earliest("pk")
        if first != row:
            PostRow.objects.filter(pk=first.pk).update(audience=first.audience + row.audience)
            row.delete()


def test_a_stored_log_is_indexed_as_play_indexes_it(cast, monkeypatch):
    cast.kit.say("For all [[1d6]]")
    cast.kit.say("Out of character", thread="ooc")
    cast.control.say("/w Kit: For one [[1d8]]")
    cast.control.do("roll", expression="1d20", visibility="secret")
    cast.control.do("start_scene", operators=[cast.mox.operator], cast_only=True)
    cast.mox.do("post", text="For the cast [[1d4]]", speaker=cast.mox.operator)
    models = (EntryReader, RollReader, PostRow)
    played = [rows_of(model) for model in models]
    store_as_the_first_release_did()
    assert PostRow.objects.count() == 4

    for migration in (readers, posts):
        monkeypatch.setattr(migration, "BATCH", 3)
    for step in (
        readers.index_entries,
        readers.index_rolls,
        posts.copy_times,
        posts.split_audiences,
    ):
        step(apps, SimpleNamespace(connection=connection))
    assert [rows_of(model) for model in models] == played
