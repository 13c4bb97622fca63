"""Forms that open over a live page, and the replies that they and the one-tap buttons get.

A dialog sits outside every live region, so no update disturbs what is being typed into it.
"""

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Fieldset, Layout
from django import forms
from django.forms.utils import pretty_name
from django.http import QueryDict

from accounts.models import digest
from campaigns.access import Visit
from campaigns.engine.models import Entry
from campaigns.skill_fields import SkillField, SkillsField, skill_choices
from rulebook.refusal import Invalid, Refusal


def side_by_side(*names: str) -> Div:
    return Div(*names, css_class="fields")


def folded(summary: str, *fields: Div | str, opened: bool) -> Fieldset:
    return Fieldset(
        summary, *fields, template="chrome/layout/details.html", css_class="open" if opened else ""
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
    page_template: str = "campaigns/dialog.html"
    """A page with a partial called `form`."""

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
        helper.form_tag = False
        helper.disable_csrf = True
        helper.render_unmentioned_fields = True
        helper.layout = self.layout()
        return helper


def by_itself(refusal: Refusal) -> str:
    """A refusal's message, for a place where its field is not shown."""
    if isinstance(refusal, Invalid) and refusal.field and not refusal.names_its_field:
        return f"{pretty_name(refusal.field)}: {refusal.message}"
    return refusal.message
