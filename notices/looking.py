"""Who is looking at a campaign, and so needs no push. Each page says so once a minute."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from campaigns.models import Member
from notices.models import OpenPage, Push

BELIEVED_FOR = timedelta(seconds=75)


def _lately() -> Q:
    now = timezone.now()
    return Q(at__gt=now - BELIEVED_FOR, at__lt=now + BELIEVED_FOR)


@transaction.atomic
def note(member: Member, page: str, has_left: bool) -> None:
    """Either way they have had the table in sight until now, and have seen what was held back."""
    Push.objects.filter(notice__member=member).delete()
    OpenPage.objects.filter(Q(page=page) | ~_lately(), member=member).delete()
    if not has_left:
        OpenPage.objects.create(member=member, page=page, at=timezone.now())


def until(member_id: int) -> datetime | None:
    """A phone that is locked may not get to say so. Its pushes go once it has fallen silent."""
    latest = OpenPage.objects.filter(_lately(), member=member_id).aggregate(at=Max("at"))["at"]
    return latest + BELIEVED_FOR if latest else None
