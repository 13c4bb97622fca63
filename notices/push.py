"""When a device is sent a push, and what becomes of one that its service does not take."""

from datetime import datetime
from http import HTTPStatus

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from notices import looking, outbox, public_http, push_http, push_text
from notices.addresses import NotPublic
from notices.models import Device, Notice, Push, PushOut, Reach
from notices.outbox import Undelivered
from notices.schedule import after_the_quiet

_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_BUSY = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def expect(notice: Notice) -> None:
    for device in Device.objects.filter(user=notice.member.user_id).order_by("pk"):
        Push.objects.create(device=device, notice=notice)
        outbox.expect(PushOut, device.pk, timezone.now())


@transaction.atomic
def send_a_test(device: Device) -> None:
    """It goes at once: in quiet hours, and to a service that was failing."""
    now = timezone.now()
    outbox.expect(PushOut, device.pk, now)
    PushOut.objects.filter(pk=device.pk).update(due=now)
    device.pushes.get_or_create(notice=None)


def reschedule(user: User) -> None:
    now = timezone.now()
    PushOut.objects.filter(device__user=user, failures=0).update(due=now, scheduled_at=now)


def _still_worth_sending(device: Device, reach: Reach) -> QuerySet[Push]:
    return device.pushes.filter(
        notice__member__user=device.user_id,
        notice__member__user__is_active=True,
        notice__read=False,
        notice__at__gt=timezone.now() - push_text.LONGEST_LIFE,
    ).exclude(notice__kind__in=reach.not_by_push)


def _due(member_id: int, user: User, reach: Reach, now: datetime) -> datetime:
    return after_the_quiet(looking.until(member_id) or now, reach, user.zone)


def next_due(row: PushOut) -> datetime | None:
    device = row.device
    reach = Reach.of(device.user_id)
    now = timezone.now()
    if device.pushes.filter(notice=None).exists():
        return now
    members = set(_still_worth_sending(device, reach).values_list("notice__member", flat=True))
    return min((_due(member, device.user, reach, now) for member in members), default=None)


def send(row: PushOut) -> None:
    """Of the notices that would replace each other on the screen, only the latest goes."""
    device = row.device
    reach = Reach.of(device.user_id)
    now = timezone.now()
    stale = set(device.pushes.exclude(notice=None).values_list("pk", flat=True))
    by_tag: dict[str, list[Push]] = {}
    for push in _still_worth_sending(device, reach).select_related("notice__member").order_by("pk"):
        assert push.notice
        stale.discard(push.pk)
        if _due(push.notice.member_id, device.user, reach, now) <= now:
            by_tag.setdefault(push_text.tag_of(push.notice), []).append(push)
    device.pushes.filter(pk__in=stale).delete()
    if tests := list(device.pushes.filter(notice=None)):
        by_tag["test"] = tests
    for pushes in by_tag.values():
        notice = pushes[-1].notice
        message = (
            push_text.compose(notice, bare=reach.bare_pushes) if notice else push_text.a_test()
        )
        if not _post(device, message):
            Device.objects.filter(pk=device.pk).delete()
            return
        device.pushes.filter(pk__in=[push.pk for push in pushes]).delete()


def _post(device: Device, message: push_http.Message) -> bool:
    """Says whether the subscription lives. It raises if the message is to be tried again."""
    try:
        answer = push_http.post(device, message)
    except (NotPublic, Undelivered) as fault:
        _note(device, str(fault))
        raise Undelivered(str(fault)) from None
    refusal = f"its push service answered {answer.status}"
    _note(device, "" if 200 <= answer.status < 300 else refusal)
    if answer.status in _BUSY or answer.status >= 500:
        raise Undelivered(refusal, wait=public_http.wait_named(answer.headers.get(b"retry-after")))
    return answer.status not in _GONE


def _note(device: Device, fault: str) -> None:
    Device.objects.filter(pk=device.pk).update(tried_at=timezone.now(), fault=fault)
