from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery

BATCH = 500


def split_audiences(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    model = apps.get_model("posts", "PostRow")
    rows = model.objects.using(schema_editor.connection.alias)
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk").values()[:BATCH]):
        last = batch[-1]["id"]
        shared = [row for row in batch if len(row["audience"]) > 1]
        rows.bulk_create(
            model(**row | {"id": None, "audience": [key]})
            for row in shared
            for key in (["everyone"] if "everyone" in row["audience"] else row["audience"])
        )
        rows.filter(pk__in=[row["id"] for row in shared]).delete()


def copy_times(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    entry = apps.get_model("engine", "Entry").objects.filter(pk=OuterRef("entry"))
    rows = apps.get_model("posts", "PostRow").objects.using(schema_editor.connection.alias)
    rows.update(at=Subquery(entry.values("at")))


class Migration(migrations.Migration):
    dependencies = [("posts", "0006_readers")]

    operations = [
        migrations.RunPython(copy_times, migrations.RunPython.noop),
        migrations.RunPython(split_audiences, migrations.RunPython.noop),
    ]
