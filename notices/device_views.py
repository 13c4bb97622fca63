"""Turning pushes on and off for a browser, and testing them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guards import signed_in
from accounts.models import User, digest
from notices import devices, push, push_http
from notices.models import Device


def _back() -> HttpResponse:
    return redirect(f"{reverse('notices')}#push")


@require_http_methods(["GET", "POST"])
@signed_in
def subscription(request: HttpRequest, user: User) -> HttpResponse:
    """It gives what a browser needs to subscribe, and to find itself among their devices."""
    if request.method == "POST":
        form = devices.SubscriptionForm(request.POST)
        if not form.is_valid():
            return JsonResponse(form.errors, status=422)
        devices.add(request, user, form)
    known = {digest(device.endpoint): device.pk for device in devices.of(user)}
    return JsonResponse({"key": push_http.public_key(), "devices": known})


@require_POST
@signed_in
def test_device(request: HttpRequest, user: User, device_id: int) -> HttpResponse:
    device = get_object_or_404(Device, user=user, pk=device_id)
    push.send_a_test(device)
    messages.success(request, f"A test is on its way to {device.name}.")
    return _back()


@require_POST
@signed_in
def remove_device(request: HttpRequest, user: User, device_id: int) -> HttpResponse:
    get_object_or_404(Device, user=user, pk=device_id).delete()
    return _back()
