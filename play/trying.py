"""An owner who is alone in a campaign, as in the demo, can take a player's seat and give it back.

While they do, they really are a player: the same secrets are kept from them.
"""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import Visit, for_members
from campaigns.engine import games
from campaigns.engine.commands import execute
from campaigns.engine.projection.figures import OperatorView
from campaigns.models import Member
from campaigns.replies import toast
from operators.models import OperatorRow
from rulebook.board.encounter import Encounter
from rulebook.figures import Figure
from rulebook.pace.defaults import DefaultTheTurn
from rulebook.refusal import Refusal
from rulebook.seat import Role, Seat

MOST_TURNS = 20


def seat_on_offer(visit: Visit) -> OperatorView | None:
    """The Operator whose turn it is, or else the first who is standing."""
    table = visit.viewer.table
    free = [one for one in table.squad if one.conscious and one.player is None]
    if not (free and visit.seat.is_control and visit.owns_campaign):
        return None
    if visit.campaign.members.exclude(pk=visit.member.pk).exists():
        return None
    acting = {fight.active for fight in table.encounters}
    return next((one for one in free if one.id in acting), free[0])


@require_POST
@for_members
def take_a_seat(visit: Visit) -> HttpResponse:
    visit.require_owner()
    with games.revising(visit.campaign.pk):
        if operator := seat_on_offer(visit):
            Member.objects.filter(pk=visit.member.pk).update(role=Role.PLAYER)
            OperatorRow.objects.filter(pk=operator.id).update(player=visit.member.user_id)
        else:
            messages.error(visit.request, "That is for a campaign in which you are alone.")
    return redirect(visit.url("table"))


@require_POST
@for_members
def back_to_control(visit: Visit) -> HttpResponse:
    visit.require_owner()
    if visit.is_trying_a_seat:
        with games.revising(visit.campaign.pk):
            Member.objects.filter(pk=visit.member.pk).update(role=Role.CONTROL)
            theirs = OperatorRow.objects.filter(game=visit.campaign.pk, player=visit.member.user_id)
            theirs.update(player=None)
    return redirect(visit.url("table"))


@require_POST
@for_members
def play_the_others(visit: Visit) -> HttpResponse:
    """By their stances and standing orders, until it is the owner's own turn again."""
    visit.require_owner()
    game = visit.campaign.game
    control = Seat(Role.CONTROL, visit.member.user_id)
    try:
        if not visit.is_trying_a_seat:
            raise Refusal("You are Control, and can play them yourself.")
        for played in range(MOST_TURNS):
            game.refresh_from_db()
            state = games.state_of(game)
            fight = next((one for one in state.all(Encounter) if one.active), None)
            if fight is None or state.get(Figure, fight.active).is_played_by(visit.seat):
                if not played:
                    raise Refusal("It is your turn." if fight else "It is nobody’s turn.")
                break
            execute(game.pk, control, DefaultTheTurn(encounter=fight.id, turn=fight.turn))
    except Refusal as refusal:
        return toast(visit, status=422, refusal=refusal)
    return toast(visit)
