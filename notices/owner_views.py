"""What the site's owner does about mail."""

from django.conf import settings
from django.contrib import messages
from django.core.mail import EmailMessage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guards import site_owner
from accounts.links import public_link
from notices import mail_faults, smtp
from notices.forms import TestMailForm
from notices.outbox import Undelivered


@require_POST
@site_owner
def send_test(request: HttpRequest) -> HttpResponse:
    """It skips the outbox, so that the owner sees the mail server's answer at once."""
    form = TestMailForm(request.POST)
    if not settings.MAIL_IS_ON:
        messages.error(request, "Mail is off. Set EMAIL_URL, and start the site again.")
    elif not form.is_valid():
        messages.error(request, "Give the e-mail address that the test should go to.")
    else:
        _send_test(request, form.cleaned_data["address"])
    return redirect("site")


def _send_test(request: HttpRequest, address: str) -> None:
    message = EmailMessage(
        "[Chrome Table] A test",
        f"Mail from {public_link(request, '/')} works.",
        to=[address],
        headers={"Auto-Submitted": "auto-generated"},
    )
    try:
        smtp.send(message)
    except (smtp.Rejected, Undelivered) as fault:
        messages.error(request, f"The test was not sent: {fault}.")
    else:
        mail_faults.retry_now()
        messages.success(request, f"The mail server took a test for {address}.")
