"""Control's dialog for a sheet field, and a player's for its value."""

from crispy_forms.layout import Div, Layout
from django import forms

from campaigns.command_forms import CommandEditor, hidden, remark_field, served
from campaigns.editors import Values
from campaigns.engine.models import Entry
from campaigns.forms import side_by_side
from campaigns.model_fields import form_field
from campaigns.replies import carry_out
from rulebook.refusal import Refusal
from rulebook.sheet.fields import FORMULA_LENGTH, LARGEST_VALUE, FieldKind, SheetField
from rulebook.squad.fields import DefineField, RemoveField
from rulebook.tagged import Json

_KINDS = {"number": "A number", "counter": "A counter", "roll": "A roll", "text": "Text"}


@served("define_field")
class FieldForm(CommandEditor):
    """`?replaces=` names the one to edit."""

    title = "A field for every sheet"

    replaces = hidden()
    name = forms.CharField(max_length=30)
    kind = forms.ChoiceField(choices=_KINDS, widget=forms.Select({"class": "field-kind"}))
    maximum = form_field(DefineField.model_fields["maximum"], label="Maximum", initial=10)
    formula = forms.CharField(
        required=False,
        max_length=FORMULA_LENGTH,
        help_text="Dice and names, such as 1d20 + Reflex.",
    )
    against = forms.ChoiceField(label="Rolled", required=False)

    @property
    def _old(self) -> SheetField | None:
        name = self.data.get("replaces") or self.initial.get("replaces", "")
        return self.table.settings.field_called(name)

    def prepare(self) -> None:
        numbers = [
            field.name
            for field in self.table.settings.sheet_fields
            if field.kind in (FieldKind.NUMBER, FieldKind.COUNTER)
        ]
        ways = [f"{way} {name}" for way in ("under", "over") for name in numbers]
        self.offer(
            "against", [("", "For its total"), *((way, way[0].upper() + way[1:]) for way in ways)]
        )
        if self._old:
            self.fields["removed"] = forms.BooleanField(
                label="Take it off the sheets", required=False
            )

    def layout(self) -> Layout:
        return Layout(
            side_by_side("name", "kind"),
            Div("maximum", css_class="for-counters"),
            Div("formula", "against", css_class="for-rolls"),
        )

    def stored(self) -> Values:
        old = self._old
        if old is None:
            return {}
        against = f"under {old.under}" if old.under else f"over {old.over}" if old.over else ""
        plain = {name: getattr(old, name) for name in ("name", "kind", "maximum", "formula")}
        return plain | {"against": against, "removed": False}

    def write(self, edits: Values) -> Entry | None:
        if self.cleaned_data.pop("removed", False):
            return carry_out(self.visit, RemoveField(field=self.cleaned_data["replaces"]))
        return super().write(edits)

    def payload(self) -> Json:
        fields = super().payload()
        way, _, name = fields.pop("against", "").partition(" ")
        return fields | {way: name} if way else fields

    def refused(self, refusal: Refusal) -> None:
        if refusal.field == "formula" and self.data.get("kind") != FieldKind.ROLL:
            refusal.field = ""  # It is another field's formula that would break.
        super().refused(refusal)


@served("set_field")
class FieldValueForm(CommandEditor):
    for_players = True

    operator = hidden()
    field = hidden()

    def _named(self, name: str) -> str:
        return str(self.data.get(name) or self.initial.get(name, ""))

    def prepare(self) -> None:
        field = self.table.settings.field_called(self._named("field"))
        operator = self.table.operator(self._named("operator"))
        self.title = f"{operator.handle}: {field.name}" if operator and field else "A sheet field"
        self.fields["value"] = remark_field("Value")
        if field and field.kind is not FieldKind.TEXT:
            self.fields["value"] = forms.IntegerField(
                min_value=-LARGEST_VALUE, max_value=LARGEST_VALUE
            )

    def stored(self) -> Values:
        field = self.table.settings.field_called(self._named("field"))
        operator = self.table.operator(self._named("operator"))
        return {"value": field.value_in(operator.fields)} if field and operator else {}
