"""Which Scene a prepared one became. They are tied by id, so either can be renamed."""

from uuid import UUID

from django.db.models import QuerySet

from campaigns.engine.commands import execute
from campaigns.engine.models import Entry, Standing
from campaigns.models import SceneRow
from missions.dossiers import PLAYED
from missions.models import Plan, PlannedScene
from rulebook.calendar.clocks import AddClock
from rulebook.seat import Seat
from rulebook.state import Scene, State


def still_to_come(game_id: UUID) -> QuerySet[PlannedScene]:
    """The running Mission's planned Scenes that have not been played, in their order."""
    scenes = PlannedScene.objects.filter(
        plan__campaign=game_id, plan__mission__standing=Standing.LIVE
    )
    return scenes.exclude(played_as__standing__in=PLAYED)


def begin(planned: PlannedScene, opened_by: Entry, seat: Seat) -> None:
    """Tie it to the Scene that has been opened for it, and start its alarm clock."""
    scene = SceneRow.objects.get(began=opened_by)
    PlannedScene.objects.filter(played_as=scene).update(played_as=None)
    PlannedScene.objects.filter(pk=planned.pk).update(played_as=scene)
    if planned.alarm:
        clock = AddClock(
            name=planned.alarm,
            segments=planned.alarm_segments,
            note=planned.alarm_note or None,
            lasts="scene",
            scene=str(scene.pk),
            alarm=True,
        )
        execute(opened_by.game_id, seat, clock, key=f"alarm of {scene.pk}")


def on_recorded(entry: Entry, before: State, after: State) -> None:
    """A Scene that is opened under a prepared one's name, as the API must, is that one."""
    for scene in after.all(Scene):
        scene_id = UUID(scene.id)
        if scene.id in before.entities or PlannedScene.objects.filter(played_as=scene_id).exists():
            continue
        if planned := still_to_come(entry.game_id).filter(name=scene.name).first():
            PlannedScene.objects.filter(pk=planned.pk).update(played_as=scene_id)


def tie_by_name(plan: Plan) -> None:
    """Match planned Scenes to played ones by name, for an archive that does not tie them."""
    played = SceneRow.objects.filter(
        game=plan.campaign_id, standing__in=PLAYED, data__mission=str(plan.mission_id)
    )
    for scene in played.order_by("began"):
        if planned := plan.scenes.filter(name=scene.data["name"], played_as=None).first():
            plan.scenes.filter(pk=planned.pk).update(played_as=scene)
