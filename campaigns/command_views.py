from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guards import is_htmx
from campaigns.access import Visit, for_members
from campaigns.command_forms import FORMS
from campaigns.engine import timers
from campaigns.engine.live.panels import render_log_page
from campaigns.replies import carry_out, echo, serve, status_of, toast
from rulebook.parsing import parse_command
from rulebook.refusal import Refusal


@require_POST
@for_members
def command(visit: Visit) -> HttpResponse:
    """A one-tap button, whose hidden fields are the command. A list's name ends in []."""
    sent = [values for values in visit.request.POST.lists() if values[0] != "csrfmiddlewaretoken"]
    fields = {
        name.removesuffix("[]"): values if name.endswith("[]") else values[-1]
        for name, values in sent
    }
    try:
        entry = carry_out(
            visit, parse_command(fields, from_form=True, settings=visit.viewer.settings)
        )
    except Refusal as refusal:
        override = sent if refusal.overridable and visit.seat.is_control else None
        return toast(visit, refusal=refusal, override=override, status=status_of(refusal))
    return echo(visit, entry) if is_htmx(visit.request) else redirect(visit.url("table"))


@for_members
def do(visit: Visit, name: str) -> HttpResponse:
    form = FORMS.get(name)
    if form is None:
        raise Http404
    if not (form.for_players and visit.seat.plays):
        visit.require_control()
    return serve(form(visit))


@for_members
def earlier(visit: Visit, before: int) -> HttpResponse:
    return HttpResponse(render_log_page(visit.viewer, visit.thread, before=min(before, 2**31 - 1)))


@for_members
def later(visit: Visit, after: int) -> HttpResponse:
    return HttpResponse(render_log_page(visit.viewer, visit.thread, after=min(after, 2**31 - 1)))


@require_POST
@for_members
def retry_timer(visit: Visit, timer_id: object) -> HttpResponse:
    visit.require_control()
    try:
        timers.retry(visit.campaign.pk, str(timer_id))
    except Refusal as refusal:
        return toast(visit, refusal=refusal, status=422)
    return toast(visit)
