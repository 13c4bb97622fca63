"""Forms that open over a live page, and the replies that they and the one-tap buttons get.

A dialog sits outside every live region, so no update disturbs what is being typed into it.
"""

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Fieldset, Layout
from django import forms
from django.forms.utils import pretty_name
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget

from accounts.guards import is_htmx
from accounts.models import digest
from campaigns.access import Visit
from campaigns.engine.commands import execute, fingerprint
from campaigns.engine.models import Entry
from campaigns.engine.projection.log import EntryView, project_entry
from campaigns.skill_fields import SkillField, SkillsField, skill_choices
from rulebook.pace.orders import AddOrder
from rulebook.refusal import Invalid, NotYours, Refusal
from rulebook.table import Command, FigureCommand


def side_by_side(*names: str) -> Div:
    return Div(*names, css_class="fields")


def folded(summary: str, *fields: Div | str, opened: bool) -> Fieldset:
    return Fieldset(
        summary, *fields, template="chrome/layout/details.html", css_class="open" * opened
    )


_PLAIN_WORDS = {
    "min_value": "Give a number greater than or equal to %(limit_value)s.",
    "max_value": "Give a number less than or equal to %(limit_value)s.",
    "max_length": "This can have at most %(limit_value)s characters, and it has %(show_value)s.",
    "invalid_choice": "That is no longer on offer. Choose again.",
}


class Dialog(forms.Form):
    title: str
    submit: str = "Save"
    intro: str = ""

    def __init__(self, visit: Visit, data: QueryDict | None = None) -> None:
        request = visit.request
        posted = request.method == "POST"
        super().__init__(
            request.POST.copy() if posted else data,
            request.FILES if posted else None,
            initial=request.GET.dict(),
            auto_id="field-%s",
        )
        self.visit = visit
        self.table = visit.viewer.table
        self.overridable = False
        self.confirmation: tuple[str, str] | None = None
        self.prepare()
        for field in self.fields.values():
            if isinstance(field, SkillField | SkillsField) and not field.choices:
                field.choices = [*field.first, *skill_choices(self.table.settings)]
            field.error_messages.update(_PLAIN_WORDS)
            # The browser would silently cut pasted text short. Better to keep it and say so.
            field.widget.attrs.pop("maxlength", None)

    def prepare(self) -> None:
        """Fit the fields to the game as it stands."""

    def layout(self) -> Layout | None:
        return None

    def save(self) -> Entry | None:
        """Act on the valid form, or raise `Refusal`."""
        raise NotImplementedError

    def next_url(self) -> str | None:
        """Where to go afterwards. None stays on the page, which is live."""
        return None

    def ask_first(self, warning: str, button: str) -> None:
        """Refuse, unless this very warning has been answered with its button."""
        answer = digest(warning)
        if self.data.get("confirmed") != answer:
            self.confirmation = (answer, button)
            raise Refusal(warning)

    def refused(self, refusal: Refusal) -> None:
        if self._shows(refusal.field):
            self.add_error(refusal.field, refusal.message)
        else:
            self.add_error(None, by_itself(refusal))
        self.overridable = refusal.overridable and self.visit.seat.is_control

    def _shows(self, name: str) -> bool:
        return name in self.fields and not self[name].is_hidden

    @property
    def helper(self) -> FormHelper:
        helper = FormHelper()
        helper.form_tag, helper.disable_csrf, helper.render_unmentioned_fields = False, True, True
        helper.layout = self.layout()
        return helper


def serve(form: Dialog) -> HttpResponse:
    visit, status = form.visit, 200
    if form.is_bound:
        status = 422
        try:
            if form.is_valid():
                return _done(form, form.save())
        except Refusal as refusal:
            form.refused(refusal)
            status = status_of(refusal)
    if not is_htmx(visit.request):
        return visit.render("campaigns/dialog.html", form=form, status=status)
    response = visit.render("campaigns/dialog.html#form", form=form, status=status)
    return reswap(response, "outerHTML") if form.is_bound else response


def _done(form: Dialog, entry: Entry | None) -> HttpResponse:
    url = form.next_url()
    if not is_htmx(form.visit.request):
        return redirect(url or form.visit.url("table"))
    return HttpResponseClientRedirect(url) if url else echo(form.visit, entry)


def by_itself(refusal: Refusal) -> str:
    """Its message, for where no field is beside it."""
    if isinstance(refusal, Invalid) and refusal.field and not refusal.names_its_field:
        return f"{pretty_name(refusal.field)}: {refusal.message}"
    return refusal.message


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


def notice(visit: Visit, *, status: int = 200, **context: object) -> HttpResponse:
    response = visit.render("campaigns/notice.html", status=status, **context)
    # htmx looks a new target up from the sender, and a live update may have removed a button.
    if visit.request.headers.get("HX-Target") == "notice":
        return response
    return reswap(retarget(response, "#notice"), "innerHTML")


def echo(visit: Visit, entry: Entry | None) -> HttpResponse:
    """Show the sender their card at once, for when the log is off the screen."""
    shown = project_entry(entry, visit.viewer) if entry else None
    return notice(visit, entry=shown if shown and _worth_showing(shown) else None)


def _worth_showing(entry: EntryView) -> bool:
    """Dice, an aftermath, or an edit that waits for Control. The rest shows by itself."""
    told = {getattr(each.event, "what", "") for each in entry.events}
    return entry.has_dice or not told.isdisjoint({"edit_requested", "encounter_ended"})
