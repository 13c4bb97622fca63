from django.http import Http404, HttpResponse

from campaigns.access import Visit, for_members
from campaigns.command_forms import FORMS
from rulebook.refusal import Refusal


@for_members
def odds(visit: Visit, name: str) -> HttpResponse:
    """The odds of the roll that a form describes. It is its own request, so no roll waits on it."""
    kind = FORMS.get(name)
    if kind is None or not kind.has_odds:
        raise Http404
    if not visit.seat.plays:
        visit.require_control()
    data = visit.request.GET.copy()
    data.pop("faces", None)
    form = kind(visit, data)
    try:
        if form.is_valid():
            return visit.render("campaigns/odds.html", odds=visit.viewer.forecast(form.command()))
        field = next(iter(form.errors))
        label = form[field].label if field in form.fields else ""
        reason = f"{label}: {form.errors[field][0]}".removeprefix(": ")
    except Refusal as refusal:
        reason = refusal.message
    return visit.render("campaigns/odds.html", reason=reason)
