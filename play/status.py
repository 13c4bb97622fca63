"""What the game is doing, and what it wants from this viewer."""

from datetime import timedelta

from campaigns.engine.projection.table import TableView, TimerView
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from combat.board import boards
from notices.models import Reminder
from posts.panels import statuses_of
from rulebook.figures import Stance, Wound
from rulebook.seat import Role
from rulebook.table import Command


def where_context(viewer: Viewer, argument: str) -> dict[str, object]:
    table = viewer.table
    mine = [each for each in table.operators if each.mine]
    scenes = [scene for scene in table.scenes if any(each.scene == scene.id for each in mine)]
    return {"scenes": scenes or table.scenes}


def call_context(viewer: Viewer, argument: str) -> dict[str, object]:
    table = viewer.table
    mine = {each.id for each in table.operators if each.mine}
    living = [each for each in table.operators if each.mine and each.wound is not Wound.DEAD]
    unplayed = {each.id for each in table.operators if each.player is None}
    theirs = [
        each for each in table.prompts if not (each.for_control or each.operator in mine | unplayed)
    ]
    waiting_on = {each.operator for each in theirs}
    return {
        "boards": boards(viewer, argument),
        "paused": [each for each in table.scenes if each.paused],
        "needs_operator": viewer.seat.plays and not viewer.is_control and not living,
        "away": [each for each in living if each.away],
        "has_had_one": bool(mine),
        "mine": [each for each in table.prompts if each not in theirs],
        "theirs": theirs,
        "waiting_on": [each.handle for each in table.operators if each.id in waiting_on],
    }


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


def _fighting(viewer: Viewer) -> set[str]:
    return {each.id for encounter in viewer.table.encounters for each in encounter.combatants}


def roster_context(viewer: Viewer, argument: str) -> dict[str, object]:
    players = Member.objects.filter(campaign=viewer.game_id, role=Role.PLAYER)
    seats = dict(players.values_list("user", "pk"))
    squad = [(each, seats.get(each.player or 0)) for each in viewer.table.squad]
    return {"fighting": _fighting(viewer), "squad": squad}


def _name_of(timer: TimerView, table: TableView) -> str:
    operator = table.operator(timer.operator)
    name = Command.family[timer.command].timer_label or timer.command
    return name.format(operator.handle if operator else "Someone")


def calendar_context(viewer: Viewer, argument: str) -> dict[str, object]:
    table, fighting = viewer.table, _fighting(viewer)
    # A player's deadline is under "Waiting on", beside their name.
    listed = {each.timer for each in table.waits if each.operator and not each.yours}
    timers = (each for each in table.timers if each.fault or each.id not in listed)
    return {
        "scenes": [
            {
                "scene": scene,
                "cast": [each for each in table.squad if each.scene == scene.id],
                "npcs": [
                    each
                    for each in table.npcs
                    if each.scene == scene.id and each.id not in fighting
                ],
                "has_fight": bool(table.fight_in(scene.id)),
                "bystanders": [
                    each
                    for each in table.figures.values()
                    if each.scene == scene.id and each.id not in fighting and each.conscious
                ],
            }
            for scene in table.scenes
        ],
        "stances": list(Stance),
        "timers": [
            (each, _name_of(each, table), str(timedelta(seconds=each.seconds_left or 0)))
            for each in timers
        ],
    }
