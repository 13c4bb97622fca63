import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("engine", "0008_index_readers"),
        ("posts", "0005_places_and_drafts_set_aside"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="postrow",
            name="posts_postr_game_id_7ab401_idx",
        ),
        migrations.RemoveIndex(
            model_name="postrow",
            name="posts_postr_scene_1a4e78_idx",
        ),
        migrations.RemoveIndex(
            model_name="postrow",
            name="pinned_posts",
        ),
        migrations.RemoveIndex(
            model_name="postrow",
            name="handouts",
        ),
        migrations.AddField(
            model_name="postrow",
            name="at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddIndex(
            model_name="postrow",
            index=models.Index(
                fields=["game", "audience", "ooc", "number"], name="posts_postr_game_id_94c163_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="postrow",
            index=models.Index(
                fields=["game", "audience", "ooc", "scene", "whisper", "number"],
                name="posts_postr_game_id_e1faef_idx",
            ),
        ),
        migrations.AddIndex(
            model_name="postrow",
            index=models.Index(
                condition=models.Q(("pinned", True)),
                fields=["game", "audience", "number"],
                name="pinned_posts",
            ),
        ),
        migrations.AddIndex(
            model_name="postrow",
            index=models.Index(
                condition=models.Q(("handout", True)),
                fields=["game", "audience", "number"],
                name="handouts",
            ),
        ),
    ]
