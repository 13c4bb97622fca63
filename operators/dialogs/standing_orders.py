"""What happens when a player is not there: standing orders, and days away."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from accounts.zones import zone_names
from campaigns.command_forms import CommandEditor, served
from campaigns.editors import Values
from campaigns.engine.projection.figures import OperatorView
from campaigns.model_fields import form_field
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
        if (operator := self.subject) and operator.standing_orders:
            self.title = f"{operator.handle}: standing orders"
            if operator.base["late_core"]:
                label = "Add one of my largest Core dice after a roll"
                self.fields["late_core"] = forms.BooleanField(label=label, required=False)

    def stored(self) -> Values:
        orders = self.subject.standing_orders if self.subject else None
        values = vars(orders) if orders else {}
        return {name: value for name, value in values.items() if name in self.fields}


@served("set_away")
class AwayForm(_OwnOperatorForm):
    title = "Days away"
    intro = "Nobody waits for you on these days. Leave both empty to say that you are back."
    first = forms.DateField(
        label="First day", required=False, widget=forms.DateInput({"type": "date"})
    )
    last = forms.DateField(
        label="Last day", required=False, widget=forms.DateInput({"type": "date"})
    )
    zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-device-zone": True}))

    def _zone(self) -> ZoneInfo:
        name = self.visit.member.user.time_zone or self.data.get("zone")
        return ZoneInfo(name if name in zone_names() else "UTC")

    def stored(self) -> Values:
        operator = self.subject
        if operator is None:
            return {}
        if operator.away_until is None:
            return {"first": None, "last": None}
        return {
            "first": operator.away_from and self._day_from(operator.away_from),
            "last": self._day_from(operator.away_until) - timedelta(days=1),
        }

    def _day_from(self, midnight: datetime) -> date:
        """A device's zone is not known until it sends the form. This holds from UTC-10 to +13."""
        return (midnight.astimezone(self._zone()) + timedelta(hours=13)).date()

    def clean(self) -> None:
        first = self.cleaned_data.get("first")
        last = self.cleaned_data.get("last")
        today = timezone.now().astimezone(self._zone()).date()
        if first and not last and not self.errors:
            self.add_error("last", "Say when you will be back.")
        elif last and last < max(first or today, today):
            self.add_error("last", "The last day cannot be in the past, or before the first.")
        elif last and last.year > today.year + 1:
            self.add_error("last", "An absence can end a year from now at most.")

    def payload(self) -> Json:
        def midnight(day: date | None) -> datetime | None:
            return datetime.combine(day, time(), self._zone()) if day else None

        first = self.cleaned_data["first"]
        last = self.cleaned_data["last"]
        return {
            "operator": self.cleaned_data["operator"],
            "starts": midnight(first),
            "until": midnight(last and last + timedelta(days=1)),
        }
