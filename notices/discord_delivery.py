"""Sending a webhook its waiting messages, and acting on Discord's answer."""

from datetime import datetime

from django.utils import timezone
from django.utils.text import Truncator

from notices import discord_http
from notices.addresses import NotPublic
from notices.discord_http import Reply
from notices.discord_text import MOST_CHARACTERS, length
from notices.models import Webhook, WebhookMessage, WebhookOut
from notices.outbox import Undelivered
from rulebook.tagged import Json

MOST_AT_ONCE = 20
SUPPRESS_EMBEDS = 1 << 2
LONGEST_THREAD_NAME = 100

# Discord's error codes.
FORUM_NEEDS_A_THREAD = 220001
THREAD_IS_GONE = (10003, 160005)  # It is unknown, or locked.
CHANNEL_REFUSES_ALL = (*THREAD_IS_GONE, 40058, 40067, 50024, 50083, 200001, *range(220001, 220005))


def next_due(row: WebhookOut) -> datetime | None:
    return timezone.now() if WebhookMessage.objects.filter(webhook=row.pk).exists() else None


def send(row: WebhookOut) -> None:
    webhook = row.webhook
    if webhook.gone:  # A command was queueing a message as it went.
        webhook.messages.all().delete()
    if not (batch := _next_batch(webhook)):
        return
    try:
        reply = _post(webhook, _payload(batch))
    except NotPublic as refusal:
        _update(webhook, fault=f"Refused: {refusal}.")
        raise Undelivered(str(refusal)) from None
    except Undelivered as fault:
        _note_delay(webhook, fault)
        raise
    _settle(webhook, batch, reply)
    if reply.pause:
        raise Undelivered("its rate limit is used up", wait=reply.pause)


def _next_batch(webhook: Webhook) -> list[WebhookMessage]:
    """As many of the oldest messages as fit in one, or a live fight would outrun the limit."""
    batch: list[WebhookMessage] = []
    for message in webhook.messages.order_by("pk")[:MOST_AT_ONCE]:
        if length(_content([*batch, message])) > MOST_CHARACTERS:
            break
        batch.append(message)
        if message.alone:
            break
    return batch


def _content(batch: list[WebhookMessage]) -> str:
    return "\n\n".join(message.content for message in batch)


def _payload(batch: list[WebhookMessage]) -> Json:
    pings = sorted({user for message in batch for user in message.pings})
    return {
        "content": _content(batch),
        "allowed_mentions": {"parse": [], "users": pings},
        "flags": SUPPRESS_EMBEDS,
    }


def _post(webhook: Webhook, payload: Json) -> Reply:
    """A forum channel takes messages only in threads, so the campaign starts one and keeps it."""
    reply = discord_http.post(webhook.url, payload, webhook.thread_id)
    lost_its_thread = webhook.thread_id and reply.code in THREAD_IS_GONE
    if reply.code == FORUM_NEEDS_A_THREAD or lost_its_thread:
        name = Truncator(webhook.campaign.name).chars(LONGEST_THREAD_NAME)
        reply = discord_http.post(webhook.url, payload | {"thread_name": name}, "")
        _update(webhook, thread_id=reply.thread_id if reply.is_taken else "")
    return reply


def _settle(webhook: Webhook, batch: list[WebhookMessage], reply: Reply) -> None:
    messages = WebhookMessage.objects.filter(pk__in=[message.pk for message in batch])
    if reply.is_taken:
        messages.delete()
        _update(webhook, fault="")
    elif reply.status == 429:
        raise Undelivered("it is rate limited", wait=reply.retry_after)
    elif reply.status in (401, 404):  # Discord restricts an address that goes on trying these.
        advice = "Nothing more is sent until you give a new URL."
        _update(webhook, gone=True, fault=f"Its server answered {reply}. {advice}")
        WebhookMessage.objects.filter(webhook=webhook, webhook__gone=True).delete()
    elif not _refuses_the_message(reply):
        fault = Undelivered(f"its server answered {reply}")
        _note_delay(webhook, fault)
        raise fault
    elif len(batch) > 1:
        messages.update(alone=True)
    else:
        messages.delete()
        _update(webhook, fault=f"Its server answered {reply}, and that message was dropped.")


def _refuses_the_message(reply: Reply) -> bool:
    is_final = reply.status in (400, 413) or 300 <= reply.status < 400
    return is_final and reply.code not in CHANNEL_REFUSES_ALL


def _note_delay(webhook: Webhook, fault: Undelivered) -> None:
    _update(webhook, fault=f"Not delivered yet: {fault}. It will be tried again.")


def _update(webhook: Webhook, **fields: object) -> None:
    """Control may have given a new URL while the old one was answering."""
    Webhook.objects.filter(pk=webhook.pk, url=webhook.url).update(**fields)
