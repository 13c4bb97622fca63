"""A planned Scene that was played under its own name is tied to that Scene."""

from typing import Any

from django.db import migrations


def tie_by_name(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    planned_scenes = apps.get_model("missions", "PlannedScene").objects.using(alias)
    scenes = apps.get_model("campaigns", "SceneRow").objects.using(alias)
    for scene in scenes.filter(standing__in=("live", "ended")).order_by("began"):
        of_that_name = planned_scenes.filter(
            plan__mission=scene.data["mission"], name=scene.data["name"], played_as=None
        )
        if planned := of_that_name.order_by("pk").first():
            planned_scenes.filter(pk=planned.pk).update(played_as=scene)


class Migration(migrations.Migration):
    dependencies = [("missions", "0002_played_as")]

    operations = [migrations.RunPython(tie_by_name, migrations.RunPython.noop)]
