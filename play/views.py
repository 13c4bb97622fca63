from uuid import UUID

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.guards import signed_in, site_owner
from accounts.models import User
from campaigns.access import Visit, for_members
from campaigns.engine.projection.rolls import roll_page, rollers
from campaigns.engine.projection.viewer import Viewer
from play import away, demo, first_steps, inbox, trying
from play.api import api
from play.openapi import command_schemas, described
from play.replies import reply_schemas
from posts.catching_up import news_for
from rulebook.figures import Stance
from rulebook.reference.chapters import reference
from rulebook.reference.rule import Rule
from rulebook.seat import Role
from rulebook.table import Command
from rulebook.tagged import Json
from world.access import readable_page
from world.search import shortlist_for


@signed_in
def home(request: HttpRequest, user: User) -> HttpResponse:
    seats = inbox.seats_of(user)
    context = {
        "campaigns": seats,
        "tasks": inbox.most_pressing_first(seats),
        "away": away.EverywhereForm(user, seats),
    }
    return render(request, "play/home.html", context)


def _with_fields(schemas: Json) -> list[str]:
    return [name for name, schema in schemas.items() if "properties" in schema]


def api_docs(request: HttpRequest) -> HttpResponse:
    commands = command_schemas()
    replies = reply_schemas()
    parts = [name for name in _with_fields(commands) if name not in Command.family]
    chapters = {
        "Commands": [described(name, commands) for name in sorted(Command.family)],
        "Their parts": [described(name, commands) for name in parts],
        "Replies": [described(name, replies) for name in _with_fields(replies)],
    }
    return render(
        request, "play/api.html", {"paths": api.get_openapi_schema()["paths"], "chapters": chapters}
    )


@require_POST
@site_owner
def add_demo(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    return redirect("table", demo.story(request.user, players=[]).pk)


@for_members
def table(visit: Visit, tab: str = "story") -> HttpResponse:
    """Every tab is on the one page. Its address says which of them a phone shows first."""
    return _table_page(visit, tab)


@for_members
def awaited(visit: Visit) -> JsonResponse:
    return JsonResponse({"calls": visit.viewer.table.call_to_you})


def _table_page(visit: Visit, tab: str) -> HttpResponse:
    return visit.render(
        "play/table.html",
        tab=tab,
        news=news_for(visit.member, visit.viewer),
        has_first_steps=first_steps.are_to_come(visit.viewer),
        can_try_as=trying.seat_on_offer(visit),
    )


@for_members
def as_player(visit: Visit, member_id: int) -> HttpResponse:
    visit.require_control()
    others = visit.campaign.members.exclude(role=Role.CONTROL)
    theirs = Visit(visit.request, get_object_or_404(others, pk=member_id))
    theirs.viewer = Viewer(visit.campaign.game, theirs.seat, by_proxy=True)
    return theirs.render("play/as_player.html", tab="story")


@for_members
def rules(visit: Visit) -> HttpResponse:
    return visit.render("play/rules.html", chapters=reference(visit.viewer.table.settings))


def _rules_by_key(visit: Visit) -> dict[str, Rule]:
    chapters = reference(visit.viewer.table.settings).values()
    return {rule.anchor: rule for chapter in chapters for rule in chapter}


@for_members
def rule(visit: Visit, key: str) -> HttpResponse:
    found = _rules_by_key(visit).get(key)
    if found is None:
        raise Http404
    return visit.render_dialog("play/rule.html", rule=found)


class RollFilter(forms.Form):
    person = forms.CharField(required=False)
    before = forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1)


@for_members
def rolls(visit: Visit) -> HttpResponse:
    wanted = RollFilter(visit.request.GET)
    if not wanted.is_valid():
        return redirect(visit.url("rolls"))
    person = wanted.cleaned_data["person"]
    before = wanted.cleaned_data["before"] or 0
    page, more = roll_page(visit.viewer, before=before, person=person)
    members = visit.campaign.members.values_list("user__username", flat=True)
    people = sorted({*members, *rollers(visit.viewer)})
    return visit.render("play/rolls.html", rolls=page, more=more, person=person, people=people)


@for_members
def dashboard(visit: Visit) -> HttpResponse:
    visit.require_control()
    return _table_page(visit, "me")


@for_members
def figure(visit: Visit, figure_id: UUID) -> HttpResponse:
    """Everything that the viewer can do to an Operator or an NPC."""
    table = visit.viewer.table
    shown = table.figures.get(str(figure_id))
    if shown is None:
        raise Http404
    if not shown.yours:
        raise PermissionDenied("Only their player and Control can act for them.")
    operator = table.operator(figure_id)
    fight = table.encounter_of(shown.id)
    places = (place for place in fight.combatants if place.id == shown.id) if fight else iter(())
    players = visit.campaign.members.filter(role=Role.PLAYER)
    square = table.square_of(shown)
    maps = (scene.map for scene in table.scenes if scene.id == shown.scene and scene.map)
    return visit.render_dialog(
        "play/figure.html",
        table=table,
        figure=shown,
        operator=operator,
        fight=fight,
        place=next(places, None),
        square=square,
        pins=[(one.id, pin.id) for one in maps for pin in one.pins if pin.square == square],
        player=players.filter(user=operator.player).first() if operator else None,
        stances=list(Stance),
        page=readable_page(visit.viewer, shown.page),
    )


@for_members
def palette(visit: Visit) -> HttpResponse:
    table = visit.viewer.table
    return visit.render_dialog(
        "play/palette.html",
        table=table,
        rules=_rules_by_key(visit),
        pages=shortlist_for(visit.viewer),
    )
