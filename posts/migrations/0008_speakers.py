from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from rulebook.markup.links import key_of


def name_the_speakers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    rows = apps.get_model("posts", "PostRow").objects.using(alias)
    keys_by_speaker: dict[str, list[int]] = {}
    heads = rows.values_list("pk", "entry__speaker", "entry__cover", "entry__role")
    for key, speaker, cover, role in heads.iterator():
        name = (cover[0] if cover else speaker) or ("Control" if role == "control" else "")
        keys_by_speaker.setdefault(name, []).append(key)
    for name, keys in keys_by_speaker.items():
        for start in range(0, len(keys), 500):
            rows.filter(pk__in=keys[start : start + 500]).update(speaker=key_of(name))


class Migration(migrations.Migration):
    dependencies = [("posts", "0007_a_row_for_each_key")]

    operations = [
        migrations.AddField("postrow", "speaker", models.TextField(blank=True, default="")),
        migrations.RunPython(name_the_speakers, migrations.RunPython.noop),
    ]
