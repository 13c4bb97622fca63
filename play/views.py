from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.guards import signed_in, site_owner
from accounts.models import User
from campaigns.access import Visit, for_members
from campaigns.engine.projection.rolls import roll_page, rollers
from play import demo, inbox
from rulebook.reference import reference


@signed_in
def home(request: HttpRequest, user: User) -> HttpResponse:
    seats = inbox.seats_of(user)
    return render(
        request, "play/home.html", {"campaigns": seats, "tasks": inbox.most_pressing_first(seats)}
    )


@require_POST
@site_owner
def add_demo(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    return redirect("table", demo.story(request.user, players=[]).pk)


@for_members
def table(visit: Visit) -> HttpResponse:
    return visit.render("play/table.html")


@for_members
def rules(visit: Visit) -> HttpResponse:
    return visit.render("play/rules.html", chapters=reference(visit.viewer.table.settings))


class RollFilter(forms.Form):
    person = forms.CharField(required=False)
    before = forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1)


@for_members
def rolls(visit: Visit) -> HttpResponse:
    wanted = RollFilter(visit.request.GET)
    if not wanted.is_valid():
        return redirect(visit.url("rolls"))
    person, before = wanted.cleaned_data["person"], wanted.cleaned_data["before"] or 0
    page, more = roll_page(visit.viewer, before=before, person=person)
    members = visit.campaign.members.values_list("user__username", flat=True)
    people = sorted({*members, *rollers(visit.viewer)})
    return visit.render("play/rolls.html", rolls=page, more=more, person=person, people=people)


@for_members
def dashboard(visit: Visit) -> HttpResponse:
    visit.require_control()
    return visit.render("play/dashboard.html")
