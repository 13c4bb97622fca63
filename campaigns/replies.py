"""Carrying out what a dialog or a one-tap button sends, and replying to it."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget

from accounts.guards import is_htmx
from campaigns.access import Visit
from campaigns.engine.commands import execute, fingerprint
from campaigns.engine.live.cards import render_card
from campaigns.engine.models import Entry
from campaigns.engine.projection.log import EntryView, project_entry
from campaigns.forms import Dialog
from rulebook.combat.encounters import EncounterEnded
from rulebook.pace.orders import AddOrder
from rulebook.refusal import NotYours, Refusal
from rulebook.squad.editing import EditRequested
from rulebook.table import Command, FigureCommand


def serve(form: Dialog) -> HttpResponse:
    visit = form.visit
    status = 200
    if form.is_bound:
        status = 422
        try:
            if form.is_valid():
                return _done(form, form.save())
        except Refusal as refusal:
            form.refused(refusal)
            status = status_of(refusal)
    if not is_htmx(visit.request):
        return visit.render(form.page_template, form=form, status=status)
    response = visit.render(f"{form.page_template}#form", form=form, status=status)
    return reswap(response, "outerHTML") if form.is_bound else response


def _done(form: Dialog, entry: Entry | None) -> HttpResponse:
    url = form.next_url()
    if not is_htmx(form.visit.request):
        return redirect(url or form.visit.url("table"))
    return HttpResponseClientRedirect(url) if url else echo(form.visit, entry)


def status_of(refusal: Refusal) -> int:
    return 403 if isinstance(refusal, NotYours) else 422


def carry_out(visit: Visit, command: Command) -> Entry:
    """Execute a command from a page.

    The page keeps its key until it gets a reply. Sending the same thing again is then a retry, and
    sending something else a new command. With `as_order`, it is added to that round's orders.
    """
    if (round_number := visit.number("as_order")) and isinstance(command, FigureCommand):
        command = AddOrder(combatant=command.actor, round=round_number, action=command.dump())
    key = visit.request.headers.get("Idempotency-Key", "")
    return execute(visit.campaign.pk, visit.seat, command, key=key and key + fingerprint(command))


def toast(visit: Visit, *, status: int = 200, **context: object) -> HttpResponse:
    response = visit.render("campaigns/notice.html", status=status, **context)
    # htmx looks a new target up from the sender, and a live update may have removed a button.
    if visit.request.headers.get("HX-Target") == "notice":
        return response
    return reswap(retarget(response, "#notice"), "innerHTML")


def echo(visit: Visit, entry: Entry | None) -> HttpResponse:
    """Show the sender their card at once, for when the log is off the screen."""
    shown = project_entry(entry, visit.viewer) if entry else None
    if shown and _worth_showing(shown):
        return toast(visit, card=render_card(shown, visit.viewer))
    return toast(visit)


def _worth_showing(entry: EntryView) -> bool:
    """Dice, an aftermath, or an edit that waits for Control. The rest shows by itself."""
    told = {event.what for event in entry.events}
    return entry.has_dice or not told.isdisjoint({EditRequested.tag, EncounterEnded.tag})
