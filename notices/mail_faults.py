"""The record of mail that did not go, which the site's owner reads on the Site page."""

import logging
from datetime import timedelta

from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from notices import smtp
from notices.models import MailFault, MailOut, ResetOut
from notices.outbox import Undelivered

logger = logging.getLogger(__name__)

SHOWN_FOR = timedelta(days=7)
MOST_SHOWN = 20


def send_or_record(user: User, message: EmailMessage) -> None:
    """It returns once the message is taken or given up, and raises if it is to be tried again."""
    try:
        smtp.send(message)
    except smtp.Rejected as rejection:
        logger.warning("A mail for %s is given up: %s", user.pk, rejection)
        _record(user, rejection, given_up=True)
    except Undelivered as fault:
        _record(user, fault, given_up=False)
        raise
    else:
        MailFault.objects.filter(user=user, given_up=False).delete()


def _record(user: User, fault: Exception, *, given_up: bool) -> None:
    fields = {"reason": str(fault), "given_up": given_up, "at": timezone.now()}
    MailFault.objects.update_or_create(user=user, defaults=fields)


def recent() -> QuerySet[MailFault]:
    faults = MailFault.objects.filter(at__gt=timezone.now() - SHOWN_FOR)
    return faults.select_related("user").order_by("-at")[:MOST_SHOWN]


def retry_now() -> None:
    now = timezone.now()
    for kind in (MailOut, ResetOut):
        kind.objects.filter(failures__gt=0).update(due=now, scheduled_at=now)
    MailFault.objects.filter(given_up=False).delete()
