"""Forms that open over a live page, and the replies that they and the one-tap buttons get.

A dialog sits outside every live region, so no update disturbs what is being typed into it.
"""

from crispy_forms.helper import FormHelper
from crispy_forms.layout import HTML, Div, Fieldset, Layout, LayoutObject
from django import forms
from django.forms.utils import pretty_name
from django.http import QueryDict

from accounts.models import digest
from campaigns.access import Visit
from campaigns.engine.models import Entry
from campaigns.skill_fields import SkillField, SkillsField, skill_choices
from rulebook.dice.edges import LADDER
from rulebook.parts import OF_ROLLS, OF_SHEETS, Needs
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


_NEEDS: dict[str, Needs] = {
    **OF_ROLLS,
    **OF_SHEETS,
    **{f"{dice}_{sides}": ("edge_dice",) for dice in ("wild", "core") for sides in LADDER},
    **dict.fromkeys(("wild_die", "condition"), ("edge_dice",)),
    **dict.fromkeys(("score", "bonus", "calms", "stress", "bulky", "prophecy"), ("nerve",)),
    **dict.fromkeys(("horror", "stranger"), ("nerve",)),
    **dict.fromkeys(("stance", "pace"), ("attacks",)),
    "reroll_below": ("luck",),
}
"""Most fields are named after what they fill in, in a command, on a sheet or in an item."""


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
        self._fit_to_the_game()
        for field in self.fields.values():
            if isinstance(field, SkillField | SkillsField) and not field.choices:
                field.choices = [*field.first, *skill_choices(self.table.settings)]
            field.error_messages.update(_PLAIN_WORDS)
            # The browser would silently cut pasted text short. Better to keep it and say so.
            field.widget.attrs.pop("maxlength", None)

    def prepare(self) -> None:
        """Fit the fields to the game as it stands."""

    def needs_of(self, name: str) -> Needs:
        """What the game must have for the field of this name to be shown."""
        return _NEEDS.get(name, ())

    def is_on(self, name: str) -> bool:
        return self.table.settings.has.include(self.needs_of(name))

    def _fit_to_the_game(self) -> None:
        say = self.table.settings.words.say
        self.fields = {name: field for name, field in self.fields.items() if self.is_on(name)}
        for name, field in self.fields.items():
            if name not in self.table.settings.extra_skills:
                field.label = field.label and say(str(field.label))
            field.help_text = say(str(field.help_text))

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
        if helper.layout:
            self._prune(helper.layout)
        return helper

    def _prune(self, group: LayoutObject) -> bool:
        """Takes out the fields that are off, and says whether that has left it with none."""
        kept = [
            part
            for part in group.fields
            if not (
                self._prune(part)
                if isinstance(part, LayoutObject)
                else isinstance(part, str) and not self.is_on(part)
            )
        ]
        has_lost_some = len(kept) < len(group.fields)
        group.fields = kept
        return has_lost_some and all(isinstance(part, HTML) for part in kept)


def by_itself(refusal: Refusal) -> str:
    """A refusal's message, for a place where its field is not shown."""
    if isinstance(refusal, Invalid) and refusal.field and not refusal.names_its_field:
        return f"{pretty_name(refusal.field)}: {refusal.message}"
    return refusal.message
