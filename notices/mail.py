"""When a person is mailed the notices that they have not seen: one mail for each campaign."""

from collections import defaultdict
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.core import signing
from django.db.models import Case, QuerySet, When
from django.urls import reverse
from django.utils import timezone

from accounts.links import site_link
from accounts.models import User
from campaigns.models import Member
from notices import mail_faults, mail_text, outbox
from notices.models import MailOut, Notice, Reach
from notices.schedule import after_the_quiet, mail_time
from posts.catching_up import is_here

WHILE_AT_THE_TABLE = timedelta(minutes=5)
"""Someone who has the page open gets this long to see it there."""
MOST_AT_ONCE = 50
SIGNER = signing.Signer(salt="unsubscribe")
_WAITING_FIRST = Case(
    When(kind=Notice.Kind.WAIT, then=0), When(kind=Notice.Kind.CALL, then=1), default=2
)


def _wants_mail(user: User, reach: Reach) -> bool:
    return bool(
        settings.MAIL_IS_ON and user.is_active and user.email and reach.mail != Reach.Mail.OFF
    )


def _unseen(user_id: int) -> QuerySet[Notice]:
    unseen = Notice.objects.filter(member__user=user_id, read=False, mailed=False)
    return unseen.exclude(kind__in=Reach.of(user_id).not_by_mail)


def _due(user: User, moment: datetime) -> datetime | None:
    reach = Reach.of(user.pk)
    return mail_time(moment, reach, user.zone) if _wants_mail(user, reach) else None


def expect(user: User, member: Member | None = None) -> None:
    """`member` is where the notice arose."""
    if not (settings.MAIL_IS_ON and user.email):
        return
    moment = timezone.now()
    if member and is_here(member):
        moment += WHILE_AT_THE_TABLE
    if due := _due(user, moment):
        outbox.expect(MailOut, user.pk, due)


def reschedule(user: User) -> None:
    MailOut.objects.filter(pk=user.pk, held_until=None).delete()
    if _unseen(user.pk).exists():
        expect(user)


def next_due(row: MailOut) -> datetime | None:
    oldest = _unseen(row.user_id).order_by("at").first()
    now = timezone.now()
    # A notice is dated in the future if the clock has since been set back.
    due = _due(row.user, min(oldest.at, now)) if oldest else None
    return due and after_the_quiet(max(due, now), Reach.of(row.user_id), row.user.zone)


def send(row: MailOut) -> None:
    user = row.user
    reach = Reach.of(row.user_id)
    now = timezone.now()
    if not _wants_mail(user, reach) or after_the_quiet(now, reach, user.zone) > now:
        return
    unseen = _unseen(user.pk).select_related("member__campaign__game", "entry__person")
    by_campaign: dict[UUID, list[Notice]] = defaultdict(list)
    for notice in unseen.order_by(_WAITING_FIRST, "pk")[:MOST_AT_ONCE]:
        by_campaign[notice.member.campaign_id].append(notice)
    unsubscribe = site_link(reverse("unsubscribe", args=[SIGNER.sign(str(user.pk))]))
    for notices in by_campaign.values():
        message = mail_text.compose(user, notices, user.zone, unsubscribe)
        mail_faults.send_or_record(user, message)
        Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(mailed=True)
