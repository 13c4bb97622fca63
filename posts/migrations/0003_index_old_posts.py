from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from rulebook.folding import fold


def index_posts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    rows = apps.get_model("posts", "PostRow").objects.using(alias)
    for entry in (
        apps.get_model("engine", "Entry").objects.using(alias).filter(command="post").iterator()
    ):
        for told in entry.told:
            post = told["event"]
            if post["type"] == "posted" and not post.get("deleted"):
                rows.create(
                    entry=entry,
                    game_id=entry.game_id,
                    number=entry.number,
                    ooc=False,
                    scene=entry.scene,
                    author_id=entry.person_id,
                    narration=entry.role == "control",
                    whisper=told["to"] != ["everyone"],
                    audience=told["to"],
                    words=fold(f"{(entry.cover or [entry.speaker])[0]} {post['text']}"),
                )


class Migration(migrations.Migration):
    dependencies = [("posts", "0002_play_by_post")]

    operations = [migrations.RunPython(index_posts, migrations.RunPython.noop)]
