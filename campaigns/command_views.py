import json
from collections import defaultdict

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guards import is_htmx
from campaigns.access import Visit, for_members
from campaigns.command_forms import FORMS
from campaigns.engine import timers
from campaigns.engine.live.log_pages import render_log_page
from campaigns.engine.models import Entry
from campaigns.engine.projection.log import entry_numbered
from campaigns.replies import carry_out, echo, serve, status_of, toast
from rulebook.parsing import parse_command
from rulebook.refusal import Refusal
from rulebook.tagged import Json

MOST_AT_ONCE = 100


@require_POST
@for_members
def command(visit: Visit) -> HttpResponse:
    """A one-tap button, whose hidden fields are the command."""
    sent = [values for values in visit.request.POST.lists() if values[0] != "csrfmiddlewaretoken"]
    try:
        fields = _fields_of(sent)
        if "for_each" in fields:
            return _for_each(visit, fields)
        entry = _carry_out_fields(visit, fields)
    except Refusal as refusal:
        override = sent if refusal.overridable and visit.seat.is_control else None
        return toast(visit, refusal=refusal, override=override, status=status_of(refusal))
    return echo(visit, entry) if is_htmx(visit.request) else redirect(visit.url("table"))


def _fields_of(sent: list[tuple[str, list[str]]]) -> Json:
    """A list's name ends in [], that of JSON in {}, and `by.hp` is the key `hp` of an object."""
    fields: Json = {}
    objects: dict[str, Json] = defaultdict(dict)
    for name, values in sent:
        outer, _, inner = name.partition(".")
        if inner:
            objects[outer][inner] = values[-1]
        elif name.endswith("{}"):
            fields[name.removesuffix("{}")] = _from_json(values[-1])
        else:
            fields[name.removesuffix("[]")] = values if name.endswith("[]") else values[-1]
    return fields | objects


def _from_json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise Refusal("The page sent something that cannot be read. Reload it.") from None


def _carry_out_fields(visit: Visit, fields: Json) -> Entry:
    return carry_out(visit, parse_command(fields, from_form=True, settings=visit.viewer.settings))


def _for_each(visit: Visit, fields: Json) -> HttpResponse:
    """One command for each of the values in `each[]`, which goes in the field named `for_each`.

    A refusal of one does not stop the others, since the first can make a later one moot.
    """
    name = str(fields.pop("for_each"))
    fields.pop("each", None)
    values = list(dict.fromkeys(visit.request.POST.getlist("each[]")))
    if not 0 < len(values) <= MOST_AT_ONCE:
        refusal = Refusal(f"Choose from 1 to {MOST_AT_ONCE} to act on.")
        return toast(visit, refusal=refusal, status=422)
    refusals = []
    for value in values:
        try:
            _carry_out_fields(visit, fields | {name: value})
        except Refusal as refusal:
            refusals.append(refusal)
    if not refusals:
        return toast(visit)
    done = f"{len(values) - len(refusals)} of {len(values)} went through."
    reasons = " ".join(dict.fromkeys(refusal.message for refusal in refusals))
    return toast(visit, refusal=Refusal(f"{done} {reasons}"), status=status_of(refusals[0]))


@for_members
def do(visit: Visit, name: str) -> HttpResponse:
    form = FORMS.get(name)
    if form is None:
        raise Http404
    if not (form.for_players and visit.seat.plays):
        visit.require_control()
    if form.tag not in visit.viewer.table.commands:
        raise Http404
    return serve(form(visit))


@for_members
def earlier(visit: Visit, before: int) -> HttpResponse:
    return HttpResponse(render_log_page(visit.viewer, visit.thread, before=min(before, 2**31 - 1)))


@for_members
def later(visit: Visit, after: int) -> HttpResponse:
    return HttpResponse(render_log_page(visit.viewer, visit.thread, after=min(after, 2**31 - 1)))


@for_members
def details(visit: Visit, number: int) -> HttpResponse:
    """The lines of a long card, which are fetched when it is opened."""
    entry = entry_numbered(visit.viewer, min(number, 2**31 - 1))
    if entry is None:
        raise Http404
    return visit.render("engine/fold.html#lines", entry=entry)


@require_POST
@for_members
def retry_timer(visit: Visit, timer_id: object) -> HttpResponse:
    visit.require_control()
    try:
        timers.retry(visit.campaign.pk, str(timer_id))
    except Refusal as refusal:
        return toast(visit, refusal=refusal, status=422)
    return toast(visit)
