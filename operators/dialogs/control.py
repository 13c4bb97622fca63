"""What Control does to an Operator or an NPC."""

from typing import ClassVar

from crispy_forms.layout import Layout
from django import forms

from campaigns.command_forms import CommandForm, checkboxes, remark_field, served
from campaigns.model_fields import form_field
from operators.dialogs.rolls import ODDS
from rulebook.figures import Wound
from rulebook.harm import Damage
from rulebook.nerve.traits import PANIC_ROWS


class _OperatorForm(CommandForm):
    npcs_too: ClassVar[bool] = False

    operator = forms.ChoiceField(label="Who")

    def prepare(self) -> None:
        figures = self.table.figures.values() if self.npcs_too else self.table.operators
        self.offer_figures("operator", (figure for figure in figures if figure.yours))
        super().prepare()


class _GroupForm(CommandForm):
    npcs_too: ClassVar[bool] = False
    operators = checkboxes("Who")
    amount = form_field(Damage.model_fields["amount"], label="Amount")

    def prepare(self) -> None:
        figures = self.table.figures.values() if self.npcs_too else self.table.operators
        living = [figure for figure in figures if figure.wound is not Wound.DEAD]
        self.offer_figures("operators", living)
        squad = [operator.id for operator in self.table.operators if operator.conscious]
        self.initial["operators"] = self.chosen_figures() or squad


@served("damage")
class DamageForm(_GroupForm):
    title = "Damage"
    submit = "Deal damage"
    intro = "It ignores armor."
    npcs_too = True

    cause = remark_field("From what")

    def prepare(self) -> None:
        super().prepare()
        if self.table.settings.has.nerve:
            self.intro += " Standard is 2, Massive 4, Deadly 6."


@served("heal")
class HealForm(_OperatorForm):
    amount = form_field(Damage.model_fields["amount"], label="Amount")
    title = "Heal"
    submit = "Heal"
    npcs_too = True

    cause = remark_field("By what")


@served("stress")
class StressForm(_GroupForm):
    title = "Stress"
    submit = "Give Stress"
    intro = "Each point lowers Conviction by 1."


@served("panic_check")
class PanicCheckForm(_OperatorForm):
    title = "Panic Check"
    submit = "Roll"
    intro = "A d20 at or above their Conviction Panics, and picks the row."
    for_players = rolls_dice = has_odds = True

    cause = remark_field("From what")

    def layout(self) -> Layout:
        return Layout("operator", ODDS)


@served("apply_panic")
class ApplyPanicForm(_OperatorForm):
    title = "Apply a Panic row"
    submit = "Apply"
    rolls_dice = True

    row = forms.TypedChoiceField(
        coerce=int,
        choices=[
            (row.faces[0], f"{'–'.join(map(str, row.faces))}: {row.name}")
            for row in PANIC_ROWS.values()
        ],
    )


@served("distort")
class DistortForm(_OperatorForm):
    title = "Inflict a Distortion"
    submit = "Roll the Distortion"
    intro = "It is permanent, and a 10 is Annihilation."
    rolls_dice = True

    cause = remark_field("From what")


@served("annul_distortion")
class AnnulForm(CommandForm):
    title = "Annul a Distortion"
    submit = "Annul"
    intro = (
        "This mends a mistake. The record keeps the Distortion, struck through, with your reason."
    )

    operator = forms.CharField(widget=forms.HiddenInput)
    distortion = forms.CharField(widget=forms.HiddenInput)
    reason = remark_field("Reason", required=True)
