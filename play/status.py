"""What the game is doing, and whom it waits on."""

from datetime import timedelta

from campaigns.engine.projection.table import TableView, TimerView
from campaigns.engine.projection.viewer import Viewer
from notices.models import Reminder
from posts.panels import statuses_of
from rulebook.table import Command


def where_context(viewer: Viewer, argument: str) -> dict[str, object]:
    table = viewer.table
    mine = [operator for operator in table.operators if operator.mine]
    scenes = [
        scene for scene in table.scenes if any(operator.scene == scene.id for operator in mine)
    ]
    return {"scenes": scenes or table.scenes, "mine": mine}


def waiting_context(viewer: Viewer, argument: str) -> dict[str, object]:
    """A wait is late once its reminder has gone out. Control's own waits are in the bar above."""
    table = viewer.table
    waits = [wait for wait in table.waits if wait.operator and not wait.yours]
    reminded = Reminder.objects.filter(campaign=viewer.game_id, sent=True)
    late = set(reminded.values_list("wait", flat=True)) if waits else set()
    busy = {wait.scene for wait in table.waits if wait.holds_up}
    stories = statuses_of(viewer, [scene for scene in table.scenes if scene.id not in busy])
    return {
        "waits": [(wait, wait.key in late) for wait in waits],
        "stories": [story for story in stories if story.names],
    }


def roster_context(viewer: Viewer, argument: str) -> dict[str, object]:
    table = viewer.table
    scenes = [
        (scene, [npc for npc in table.npcs if npc.scene == scene.id]) for scene in table.scenes
    ]
    return {"npcs_by_scene": [(scene, npcs) for scene, npcs in scenes if npcs]}


def _name_of(timer: TimerView, table: TableView) -> str:
    operator = table.operator(timer.operator)
    name = Command.family[timer.command].timer_label or timer.command
    return name.format(operator.handle if operator else "Someone")


def calendar_context(viewer: Viewer, argument: str) -> dict[str, object]:
    table = viewer.table
    fighting = table.fighting
    # A player's deadline is under "Waiting on", beside their name.
    listed = {wait.timer for wait in table.waits if wait.operator and not wait.yours}
    timers = (timer for timer in table.timers if timer.fault or timer.id not in listed)
    return {
        "scenes": [
            {
                "scene": scene,
                "cast": [operator for operator in table.squad if operator.scene == scene.id],
                "has_fight": bool(table.fight_in(scene.id)),
                "bystanders": [
                    figure
                    for figure in table.figures.values()
                    if figure.scene == scene.id and figure.id not in fighting and figure.conscious
                ],
            }
            for scene in table.scenes
        ],
        "timers": [
            (timer, _name_of(timer, table), str(timedelta(seconds=timer.seconds_left or 0)))
            for timer in timers
        ],
    }
