from celery import shared_task
from django.db import close_old_connections

from campaigns.engine.side_threads import SideThreads
from campaigns.engine.tasks import wake_worker
from notices import discord_delivery, mail, outbox, push, reset_mail, wait_notices
from notices.models import MailOut, PushOut, ResetOut, WebhookOut

_PUSHERS = SideThreads(4)


def send_what_is_due() -> None:
    outbox.PULSE.beat()
    wait_notices.send_reminders()
    outbox.deliver(WebhookOut, discord_delivery.send, discord_delivery.next_due)
    outbox.deliver(ResetOut, reset_mail.send, reset_mail.next_due)
    outbox.deliver(MailOut, mail.send, mail.next_due)


@shared_task(name="chrome_table.deliver")
def deliver() -> None:
    """It has a queue and a worker of its own, so that a dead mail server delays no timer."""
    close_old_connections()
    send_what_is_due()


def push_what_is_due() -> None:
    outbox.deliver(PushOut, push.send, push.next_due, pulse=None)


@shared_task(name="chrome_table.push")
def start_pushing() -> None:
    """A slow push service holds up one thread, and no mail, timer or other device."""
    close_old_connections()
    if outbox.needs_delivering(PushOut):
        _PUSHERS.start(push_what_is_due)


def await_first_delivery() -> bool:
    """Says whether a worker looked at the outbox in time."""
    wake_worker(deliver.name)
    return outbox.PULSE.await_beat()
