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
    mine = [operator for operator in table.operators if operator.mine]
    scenes = [
        scene for scene in table.scenes if any(operator.scene == scene.id for operator in mine)
    ]
    return {"scenes": scenes or table.scenes}


def call_context(viewer: Viewer, argument: str) -> dict[str, object]:
    table = viewer.table
    mine = {operator.id for operator in table.operators if operator.mine}
    living = [
        operator
        for operator in table.operators
        if operator.mine and operator.wound is not Wound.DEAD
    ]
    unplayed = {operator.id for operator in table.operators if operator.player is None}
    theirs = [
        prompt
        for prompt in table.prompts
        if not (prompt.for_control or prompt.operator in mine | unplayed)
    ]
    waiting_on = {item.operator for item in theirs}
    return {
        "boards": boards(viewer, argument),
        "paused": [scene for scene in table.scenes if scene.paused],
        "needs_operator": viewer.seat.plays and not viewer.is_control and not living,
        "away": [operator for operator in living if operator.away],
        "has_had_one": bool(mine),
        "mine": [prompt for prompt in table.prompts if prompt not in theirs],
        "theirs": theirs,
        "waiting_on": [
            operator.handle for operator in table.operators if operator.id in waiting_on
        ],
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
    return {place.id for encounter in viewer.table.encounters for place in encounter.combatants}


def roster_context(viewer: Viewer, argument: str) -> dict[str, object]:
    players = Member.objects.filter(campaign=viewer.game_id, role=Role.PLAYER)
    seats = dict(players.values_list("user", "pk"))
    squad = [(operator, seats.get(operator.player or 0)) for operator in viewer.table.squad]
    return {"fighting": _fighting(viewer), "squad": squad}


def _name_of(timer: TimerView, table: TableView) -> str:
    operator = table.operator(timer.operator)
    name = Command.family[timer.command].timer_label or timer.command
    return name.format(operator.handle if operator else "Someone")


def calendar_context(viewer: Viewer, argument: str) -> dict[str, object]:
    table = viewer.table
    fighting = _fighting(viewer)
    # A player's deadline is under "Waiting on", beside their name.
    listed = {wait.timer for wait in table.waits if wait.operator and not wait.yours}
    timers = (timer for timer in table.timers if timer.fault or timer.id not in listed)
    return {
        "scenes": [
            {
                "scene": scene,
                "cast": [operator for operator in table.squad if operator.scene == scene.id],
                "npcs": [
                    npc for npc in table.npcs if npc.scene == scene.id and npc.id not in fighting
                ],
                "has_fight": bool(table.fight_in(scene.id)),
                "bystanders": [
                    figure
                    for figure in table.figures.values()
                    if figure.scene == scene.id and figure.id not in fighting and figure.conscious
                ],
            }
            for scene in table.scenes
        ],
        "stances": list(Stance),
        "timers": [
            (timer, _name_of(timer, table), str(timedelta(seconds=timer.seconds_left or 0)))
            for timer in timers
        ],
    }
