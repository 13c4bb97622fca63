"""A person's devices. One stops getting pushes when its session is ended on purpose."""

from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from notices import push_http
from notices.addresses import may_be_public
from notices.models import Device

MOST_DEVICES = 10
SESSION_KEY = "device"
# Each names those after it too, so the first that is found is the true one.
_BROWSERS = {"Edg": "Edge", "Samsung": "Samsung Internet", "Firefox": "Firefox"} | {
    name: name for name in ("Chrome", "Safari")
}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=2000, validators=[URLValidator(["https"])])
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)

    def clean(self) -> None:
        if self.errors:
            return
        endpoint = self.cleaned_data["endpoint"]
        if not (may_be_public(endpoint) and push_http.can_sign_for(endpoint)):
            self.add_error("endpoint", "A push service needs a public address.")
        if not push_http.are_keys(self.cleaned_data["p256dh"], self.cleaned_data["auth"]):
            self.add_error("p256dh", "Those are not a subscription’s keys.")


def _name_of(agent: str) -> str:
    browser = next((name for sign, name in _BROWSERS.items() if sign in agent), "A browser")
    return next((f"{browser} on {system}" for system in _SYSTEMS if system in agent), browser)


def of(user: User) -> list[Device]:
    return list(Device.objects.filter(user=user).order_by("pk"))


@transaction.atomic
def add(request: HttpRequest, user: User, form: SubscriptionForm) -> None:
    """A browser has one subscription, which is for whoever made it last."""
    Device.objects.filter(endpoint=form.cleaned_data["endpoint"]).delete()
    forget_this_one(request=request, user=user)
    name = _name_of(request.headers.get("User-Agent", ""))
    device = Device.objects.create(
        user=user, name=name, added_at=timezone.now(), **form.cleaned_data
    )
    request.session[SESSION_KEY] = device.pk
    for oldest in of(user)[:-MOST_DEVICES]:
        oldest.delete()


def forget_this_one(request: HttpRequest, user: User | None, **signal: Any) -> None:
    if user:
        Device.objects.filter(user=user, pk=request.session.get(SESSION_KEY, 0)).delete()


def forget_the_others(request: HttpRequest, user: User, **signal: Any) -> None:
    """A new password signs them out, and may be because one was lost."""
    Device.objects.filter(user=user).exclude(pk=request.session.get(SESSION_KEY, 0)).delete()
