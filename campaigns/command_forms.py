"""Dialogs that yield a command, and the fields that many of them share."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, TypeVar

from django import forms

from campaigns import uploads
from campaigns.editors import Editor, Values
from campaigns.engine.models import Entry
from campaigns.engine.projection.figures import FigureView
from campaigns.forms import Dialog
from campaigns.replies import carry_out
from rulebook.dice.source import read_faces
from rulebook.limits import NAME_LENGTH, REMARK_LENGTH
from rulebook.parsing import parse_command
from rulebook.refusal import Refusal
from rulebook.table import Command
from rulebook.tagged import Json

FORMS: dict[str, type["CommandForm"]] = {}


class CommandForm(Dialog):
    """By default its fields are the command's own."""

    tag: ClassVar[str]
    for_players: ClassVar[bool] = False
    rolls_dice: ClassVar[bool] = False
    has_odds: ClassVar[bool] = False
    is_optional: ClassVar[bool] = False
    """A fight action's button sends the command in one tap, though it has this dialog too."""

    def prepare(self) -> None:
        if self.visit.number("as_order"):
            self.submit = "Add to the orders"
        elif self.rolls_dice and (self.visit.seat.is_control or self.table.settings.physical_dice):
            self.fields["faces"] = FacesField()

    def payload(self) -> Json:
        return {name: value for name, value in self.cleaned_data.items() if value not in ("", None)}

    def command(self) -> Command:
        fields = {"type": self.tag, "override": "override" in self.data, **self.payload()}
        says = {"says": self.data.get("says") or None}
        if "meant_for[]" in self.visit.request.POST:
            fields["meant_for"] = self.visit.request.POST.getlist("meant_for[]")
        return parse_command(says | fields, from_form=True, settings=self.table.settings)

    def save(self) -> Entry | None:
        return carry_out(self.visit, self.command())

    def offer(self, name: str, choices: Iterable[tuple[Any, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices)

    def offer_figures(self, name: str, figures: Iterable[FigureView]) -> None:
        self.offer(name, ((figure.id, figure.handle) for figure in figures))

    def chosen_figures(self) -> list[str]:
        """Whom the link to this dialog names: an `operator`, `operators`, or a selection."""
        query = self.visit.request.GET
        return query.getlist("each[]") or query.getlist("operators") or query.getlist("operator")

    def offer_scenes(self, name: str = "scene") -> None:
        """The field is only shown when there is a choice to make."""
        self.offer(name, ((scene.id, scene.title) for scene in self.table.scenes))
        if len(self.table.scenes) == 1:
            self.fields[name].widget = forms.HiddenInput()
            self.initial[name] = self.table.scenes[0].id


class CommandEditor(Editor, CommandForm):
    """An editor that writes by a command. `payload()` sees the stored values and the edits."""

    def write(self, edits: Values) -> Entry | None:
        self.edits = edits
        return carry_out(self.visit, self.command())


class PictureCommandForm(CommandForm):
    """Its `picture` is stored, and the command is given the name."""

    _stored = ""

    def payload(self) -> Json:
        return super().payload() | {"picture": self._stored}

    def save(self) -> Entry | None:
        if picture := self.cleaned_data["picture"]:
            self._stored = uploads.keep(self.visit.campaign.pk, picture)
        try:
            return super().save()
        except Refusal:
            uploads.path_of(self.visit.campaign.pk, self._stored).unlink(missing_ok=True)
            raise


F = TypeVar("F", bound=type[CommandForm])


def served(tag: str, *, at: str = "") -> Callable[[F], F]:
    """Make a form the dialog for a command, at `do/<tag>/` unless it is given another name."""

    def register(form: F) -> F:
        form.tag = tag
        FORMS[at or tag] = form
        return form

    return register


class FacesField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label="Physical dice",
            required=False,
            max_length=2_000,
            help_text="Faces from a real table, in order, such as 7, 3. The server rolls the rest.",
        )

    def clean(self, value: object) -> list[int]:
        try:
            return read_faces(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


def hidden() -> forms.CharField:
    """A value that the link to the dialog gives. The command checks it."""
    return forms.CharField(widget=forms.HiddenInput, required=False)


def name_field(label: str, *, required: bool = True, help_text: str = "") -> forms.CharField:
    return forms.CharField(
        label=label, max_length=NAME_LENGTH, required=required, help_text=help_text
    )


def remark_field(label: str, *, required: bool = False) -> forms.CharField:
    return forms.CharField(label=label, max_length=REMARK_LENGTH, required=required)


def checkboxes(label: str, choices: Iterable[tuple[str, str]] = ()) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=list(choices), required=False, widget=forms.CheckboxSelectMultiple
    )
