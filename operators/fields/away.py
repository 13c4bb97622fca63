"""Days away, which start and end at midnight where the person is."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from accounts.zones import zone_names
from campaigns.editors import Values
from campaigns.engine.projection.figures import OperatorView
from rulebook.tagged import Json


class AwayFields(forms.Form):
    first = forms.DateField(
        label="First day", required=False, widget=forms.DateInput({"type": "date"})
    )
    last = forms.DateField(
        label="Last day", required=False, widget=forms.DateInput({"type": "date"})
    )
    zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-device-zone": True}))

    @property
    def own_zone(self) -> str:
        """The one in their account, if it has one."""
        raise NotImplementedError

    def _zone(self) -> ZoneInfo:
        name = self.own_zone or self.data.get("zone")
        return ZoneInfo(name if name in zone_names() else "UTC")

    def days_of(self, operator: OperatorView) -> Values:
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

    def absence(self) -> Json:
        """As `set_away` takes it."""

        def midnight(day: date | None) -> datetime | None:
            return datetime.combine(day, time(), self._zone()) if day else None

        first = self.cleaned_data["first"]
        last = self.cleaned_data["last"]
        return {
            "starts": midnight(first),
            "until": midnight(last and last + timedelta(days=1)),
        }
