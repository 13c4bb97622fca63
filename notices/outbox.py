"""Getting each outbox row delivered: by one worker at a time, and again until it is."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from notices.models import Outbox

logger = logging.getLogger(__name__)
Out = TypeVar("Out", bound=Outbox)

HOLD = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=30)
LONGEST_RETRY = timedelta(hours=1)
BATCH = 20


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
    row, _ = kind._base_manager.select_for_update().get_or_create(pk=key, defaults={"due": due})
    if due < row.due and not row.failures:
        kind._base_manager.filter(pk=key).update(due=due)


def deliver(
    kind: type[Out], send: Callable[[Out], None], next_due: Callable[[Out], datetime | None]
) -> None:
    """`next_due` says when there is more for that recipient, if there is."""
    rows = kind._base_manager
    for key in list(rows.filter(_ready()).order_by("due").values_list("pk", flat=True)[:BATCH]):
        claimed = rows.filter(_ready(), pk=key).update(held_until=timezone.now() + HOLD)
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
                rows.filter(pk=key).update(due=due, failures=0, held_until=None)
            else:
                rows.filter(pk=key).delete()


def _ready() -> Q:
    now = timezone.now()
    return Q(due__lte=now) & (Q(held_until=None) | Q(held_until__lt=now))


def _back_off(row: Outbox, fault: Exception) -> None:
    wait = min(FIRST_RETRY * 2 ** min(row.failures, 10), LONGEST_RETRY)
    if isinstance(fault, Undelivered):
        wait = fault.wait or wait
    logger.warning("%s waits %s: %s", row, wait, fault, exc_info=not isinstance(fault, Undelivered))
    type(row)._base_manager.filter(pk=row.pk).update(
        due=timezone.now() + wait, failures=row.failures + 1, held_until=None
    )
