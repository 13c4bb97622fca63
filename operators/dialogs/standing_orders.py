"""What happens when a player is not there: standing orders, and days away."""

from django import forms

from campaigns.command_forms import CommandEditor, served
from campaigns.editors import Values
from campaigns.engine.projection.figures import OperatorView
from campaigns.model_fields import form_field
from operators.fields.away import AwayFields
from rulebook.pace.arrangements import SetStandingOrders
from rulebook.standing_orders import DefaultTurn, Foresight
from rulebook.tagged import Json

_FORESIGHT = {
    Foresight.NEVER: "Keep them",
    Foresight.OWN: "Spend them on my own failures",
    Foresight.ANY: "Spend them on anyone’s",
}


class _OwnOperatorForm(CommandEditor):
    for_players = True
    operator = forms.CharField(widget=forms.HiddenInput)

    @property
    def subject(self) -> OperatorView | None:
        found = self.table.operator(self.data.get("operator") or self.initial.get("operator"))
        return found if found and found.yours else None


@served("set_standing_orders")
class StandingOrdersForm(_OwnOperatorForm):
    title = "Standing orders"
    intro = "They apply at a deadline, and at once while you are away. The log says when one did."
    turn = forms.ChoiceField(
        label="On my turn", choices=[(choice.value, choice.label) for choice in DefaultTurn]
    )
    reroll_below = form_field(
        SetStandingOrders.model_fields["reroll_below"],
        label="Spend Luck on an initiative under",
        help_text="Once a round, and even when you are here. 0 is never.",
    )
    prophecy = forms.ChoiceField(
        label="Prophecy dice", choices=[(key.value, label) for key, label in _FORESIGHT.items()]
    )
    auto_roll = forms.BooleanField(
        label="Make requested rolls for me at once, even when I am here", required=False
    )

    def prepare(self) -> None:
        has = self.table.settings.has
        self.offer(
            "turn",
            ((turn.value, turn.label) for turn in DefaultTurn if turn.as_played(has) is turn),
        )
        if (operator := self.subject) and operator.standing_orders:
            self.title = f"{operator.handle}: standing orders"
            if operator.base["late_core"]:
                label = "Add one of my largest Core dice after a roll"
                self.fields["late_core"] = forms.BooleanField(label=label, required=False)

    def stored(self) -> Values:
        orders = self.subject.standing_orders if self.subject else None
        if orders is None:
            return {}
        values = vars(orders) | {"turn": orders.turn.as_played(self.table.settings.has)}
        return {
            name: value
            for name, value in values.items()
            if name in self.fields or not self.is_on(name)
        }


@served("set_away")
class AwayForm(AwayFields, _OwnOperatorForm):
    title = "Days away"
    intro = "Nobody waits for you on these days. Leave both empty to say that you are back."

    @property
    def own_zone(self) -> str:
        return self.visit.member.user.time_zone

    def stored(self) -> Values:
        return self.days_of(self.subject) if self.subject else {}

    def payload(self) -> Json:
        return {"operator": self.cleaned_data["operator"], **self.absence()}
