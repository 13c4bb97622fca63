"""Getting each outbox row delivered: by one worker at a time, and again until it is."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaigns.engine.pulse import Pulse
from notices.models import Outbox

logger = logging.getLogger(__name__)
Out = TypeVar("Out", bound=Outbox)

HOLD = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=30)
LONGEST_RETRY = timedelta(hours=1)
BATCH = 20
CLOCKS_DIFFER_BY = timedelta(minutes=1)
"""The most that two machines of one site are expected to disagree about the time."""
PULSE = Pulse(row=2, alive_for=HOLD)


class Undelivered(Exception):
    """It can be tried again: after `wait` if the other side named one."""

    def __init__(
        self, reason: str, *, wait: timedelta | None = None, all_down: bool = False
    ) -> None:
        super().__init__(reason)
        self.wait = wait
        self.all_down = all_down


@transaction.atomic
def expect(kind: type[Outbox], key: object, due: datetime) -> None:
    """Have a row for this recipient, due by then unless it is backing off."""
    timing = {"due": due, "scheduled_at": timezone.now()}
    row, _ = kind._base_manager.select_for_update().get_or_create(pk=key, defaults=timing)
    if due < row.due and not row.failures:
        kind._base_manager.filter(pk=key).update(**timing)


def deliver(
    kind: type[Out],
    send: Callable[[Out], None],
    next_due: Callable[[Out], datetime | None],
    *,
    pulse: Pulse | None = PULSE,
) -> None:
    """`next_due` says when there is more for that recipient, if there is."""
    rows = kind._base_manager
    _follow_the_clock(kind, next_due)
    for key in list(rows.filter(_ready()).order_by("due").values_list("pk", flat=True)[:BATCH]):
        if pulse:
            pulse.beat()
        now = timezone.now()
        claimed = rows.filter(_ready(), pk=key).update(held_until=now + HOLD, scheduled_at=now)
        if not (row := rows.filter(pk=key).first() if claimed else None):
            continue
        try:
            send(row)
        except Exception as fault:
            _back_off(row, fault)
            if isinstance(fault, Undelivered) and fault.all_down:
                return
            continue
        # Under the row's lock, so that nothing written meanwhile is left with no row to send it.
        with transaction.atomic():
            if rows.select_for_update().filter(pk=key).first() and (due := next_due(row)):
                rows.filter(pk=key).update(
                    due=due, scheduled_at=timezone.now(), failures=0, held_until=None
                )
            else:
                rows.filter(pk=key).delete()


def needs_delivering(kind: type[Outbox]) -> bool:
    is_ahead = Q(scheduled_at__gt=timezone.now() + CLOCKS_DIFFER_BY)
    return kind._base_manager.filter(_ready() | is_ahead).exists()


def _follow_the_clock(kind: type[Out], next_due: Callable[[Out], datetime | None]) -> None:
    """A row that was scheduled before the clock was set back would wait that much too long."""
    now = timezone.now()
    ahead = kind._base_manager.filter(scheduled_at__gt=now + CLOCKS_DIFFER_BY)
    for row in ahead:
        ahead.filter(pk=row.pk).update(
            due=next_due(row) or now,
            held_until=now + HOLD if row.held_until else None,
            scheduled_at=now,
        )


def _ready() -> Q:
    now = timezone.now()
    return Q(due__lte=now) & (Q(held_until=None) | Q(held_until__lt=now))


def _back_off(row: Outbox, fault: Exception) -> None:
    wait = min(FIRST_RETRY * 2 ** min(row.failures, 10), LONGEST_RETRY)
    if isinstance(fault, Undelivered):
        wait = fault.wait or wait
    logger.warning("%s waits %s: %s", row, wait, fault, exc_info=not isinstance(fault, Undelivered))
    now = timezone.now()
    type(row)._base_manager.filter(pk=row.pk).update(
        due=now + wait, scheduled_at=now, failures=row.failures + 1, held_until=None
    )
