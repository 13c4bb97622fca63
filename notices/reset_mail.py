"""Password reset mail. Its reader asked for it, so quiet hours and unsubscribing do not apply."""

from datetime import datetime, timedelta

from allauth.account.adapter import get_adapter
from django.utils import timezone

from accounts import resets
from accounts.models import User
from notices import mail_faults
from notices.models import ResetOut

WANTED_FOR = timedelta(days=1)


def enqueue(user: User, site_address: str) -> None:
    now = timezone.now()
    fields = {"due": now, "scheduled_at": now, "asked_at": now, "site_address": site_address}
    ResetOut.objects.update_or_create(user=user, defaults=fields)


def next_due(row: ResetOut) -> datetime | None:
    """One mail answers every request that was made before it went."""
    return None


def send(row: ResetOut) -> None:
    user = row.user
    if not (user.is_active and user.email) or timezone.now() - row.asked_at > WANTED_FOR:
        return
    message = get_adapter().render_mail(
        "account/email/password_reset_key",
        user.email,
        {"password_reset_url": row.site_address + resets.new_path(user), "username": user.username},
        headers={"Auto-Submitted": "auto-generated"},
    )
    mail_faults.send_or_record(user, message)
