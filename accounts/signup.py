from django import forms
from django.http import HttpRequest

from accounts.models import User
from accounts.zones import zone_names


class ZoneForm(forms.Form):
    """Mixed into the sign-up form by allauth. The browser fills in its own time zone."""

    time_zone = forms.CharField(
        required=False, widget=forms.HiddenInput({"data-device-zone": True})
    )

    def signup(self, request: HttpRequest, user: User) -> None:
        if self.cleaned_data["time_zone"] in zone_names():
            user.time_zone = self.cleaned_data["time_zone"]
            user.save(update_fields=["time_zone"])
