import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("engine", "0006_speaker_id"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="EntryReader",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=36)),
                ("ooc", models.BooleanField()),
                ("scene", models.UUIDField(null=True)),
                ("number", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="RollReader",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=36)),
                ("number", models.PositiveIntegerField()),
            ],
        ),
        migrations.RemoveIndex(
            model_name="entry",
            name="engine_entr_game_id_d20fa3_idx",
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["game", "command", "number"], name="engine_entr_game_id_d823e4_idx"
            ),
        ),
        migrations.AddField(
            model_name="entryreader",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="engine.entry"
            ),
        ),
        migrations.AddField(
            model_name="entryreader",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="engine.game",
            ),
        ),
        migrations.AddField(
            model_name="rollreader",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="engine.game",
            ),
        ),
        migrations.AddField(
            model_name="rollreader",
            name="roller",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="entryreader",
            index=models.Index(
                fields=["game", "key", "ooc", "number"], name="engine_entr_game_id_63b897_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="entryreader",
            index=models.Index(
                fields=["game", "key", "ooc", "scene", "number"],
                name="engine_entr_game_id_d125cd_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="rollreader",
            index=models.Index(
                fields=["game", "key", "roller", "number"], name="engine_roll_game_id_36c7ad_idx"
            ),
        ),
    ]
