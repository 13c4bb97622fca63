"""A new Control's way from an empty campaign to its first Scene."""

from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from missions.dossiers import played, unstarted
from rulebook.seat import Role


def are_to_come(viewer: Viewer) -> bool:
    return viewer.is_control and not viewer.table.mission and not played(viewer).exists()


def first_steps_context(viewer: Viewer, argument: str) -> dict[str, object]:
    if not are_to_come(viewer):
        return {}
    players = Member.objects.filter(campaign=viewer.game_id, role=Role.PLAYER)
    with_operators = {operator.player for operator in viewer.table.squad}
    people = list(players.select_related("user"))
    return {
        "are_to_come": True,
        "players": people,
        "without_operators": [one for one in people if one.user_id not in with_operators],
        "plan": unstarted(viewer).first(),
    }
