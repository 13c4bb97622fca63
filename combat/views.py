from contextlib import suppress
from uuid import UUID

from django.http import Http404, HttpResponse

from campaigns.access import Visit, for_members
from campaigns.engine.projection.log import entry_numbered
from combat.aiming import Aim
from combat.replay import replay_of
from rulebook.maps.grid import Square
from rulebook.refusal import Refusal


@for_members
def aim(visit: Visit, combatant_id: UUID) -> HttpResponse:
    """What the chosen square, weapon and target would come to. It changes nothing."""
    table = visit.viewer.table
    chosen = visit.request.GET
    figure = table.figures.get(str(combatant_id))
    encounter = table.encounter_of(str(combatant_id))
    if figure is None or not figure.yours or not (encounter or table.square_of(figure)):
        return HttpResponse(status=204)  # The board has moved on, and its update is on the way.
    square = None
    context = {}
    try:
        if typed := chosen.get("square", "").strip():
            square = Square.named(typed)
    except ValueError as fault:
        context["fault"] = f"{fault}."
    if encounter is None:
        walk = Aim(visit.viewer, figure, None, square=square).move
        return visit.render(
            "combat/walking.html#plan", status=200, walk=walk, figure=figure, **context
        )
    weapon = chosen.get("weapon", "")
    target = chosen.get("target", "")
    also = chosen.getlist("also")
    plan = Aim(visit.viewer, figure, encounter.turn, weapon, target, also, square)
    odds = None
    if encounter.pace == "orders":
        context["as_order"] = str(encounter.round)
    if plan.attack and not plan.attack.plan.why_not:
        with suppress(Refusal):
            odds = visit.viewer.forecast(plan.attack.command)
    return visit.render(
        "combat/plan.html", status=200, aim=plan, odds=odds, encounter=encounter, **context
    )


@for_members
def replay(visit: Visit, number: int) -> HttpResponse:
    entry = entry_numbered(visit.viewer, min(number, 2**31 - 1))
    played = replay_of(entry, visit.viewer) if entry else None
    if played is None:
        raise Http404
    return visit.render_dialog("combat/replay.html", entry=entry, replay=played)


@for_members
def library(visit: Visit) -> HttpResponse:
    visit.require_control()
    return visit.render("combat/library.html")


@for_members
def prepared(visit: Visit, prepared_id: UUID) -> HttpResponse:
    visit.require_control()
    found = next(
        (prepared for prepared in visit.viewer.table.prepared if prepared.id == str(prepared_id)),
        None,
    )
    if found is None:
        raise Http404
    return visit.render("combat/prepared.html", prepared=found)
