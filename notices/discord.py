"""A campaign's webhook, in Discord's format. It is sent what a spectator would read."""

import json
import re
from contextlib import suppress
from datetime import datetime, timedelta

import httpcore
from django.urls import reverse
from django.utils import timezone

from accounts.links import site_link
from campaigns.engine.models import Entry
from campaigns.engine.projection.log import project_entry
from campaigns.engine.projection.viewer import Viewer
from notices import outbox
from notices.addresses import NotPublic, PublicOnly
from notices.models import Webhook, WebhookMessage, WebhookOut
from rulebook.seat import Role, Seat
from rulebook.tagged import Json

MOST_CHARACTERS = 2_000
MOST_AT_ONCE = 20
SUPPRESS_EMBEDS = 1 << 2
_TIMEOUTS = dict.fromkeys(("connect", "read", "write", "pool"), 5.0)
_MARKUP = re.compile(r"([\\*_~`|>#\[\]<-])")


def _length(text: str) -> int:
    """In UTF-16 units, which is never fewer than however the other side counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def inert(text: str) -> str:
    return _MARKUP.sub(r"\\\1", text).replace("@", "@\u200b")


def enqueue(webhook: Webhook, text: str, link: str, pings: list[str] | None = None) -> None:
    ending = f"\n<{site_link(link)}>"
    room = MOST_CHARACTERS - _length(ending)
    if _length(text) > room:
        text = (
            text.encode("utf-16-le", "replace")[: 2 * (room - 1)].decode("utf-16-le", "ignore")
            + "…"
        )
    WebhookMessage.objects.create(webhook=webhook, content=text + ending, pings=pings or [])
    outbox.expect(WebhookOut, webhook.pk, timezone.now())


def announce(webhook: Webhook, entry: Entry) -> None:
    if seen := project_entry(entry, Viewer(entry.game, Seat(Role.SPECTATOR))):
        heading = (
            f"**{inert(seen.author)}** {inert(seen.caption)}" + " (out of character)" * seen.ooc
        )
        lines = (inert(str(each.line)) for each in seen.events)
        link = reverse("permalink", args=[entry.game_id, entry.number])
        enqueue(webhook, "\n".join([heading.strip(), *lines]), link)


def ping(webhook: Webhook, discord_id: str, text: str) -> None:
    enqueue(
        webhook, f"<@{discord_id}> {inert(text)}", reverse("table", args=[webhook.pk]), [discord_id]
    )


def next_due(row: WebhookOut) -> datetime | None:
    return timezone.now() if WebhookMessage.objects.filter(webhook=row.pk).exists() else None


def send(row: WebhookOut) -> None:
    """As many of the oldest messages as fit in one, or a live fight would outrun the limit."""
    batch: list[WebhookMessage] = []
    for message in row.webhook.messages.order_by("pk")[:MOST_AT_ONCE]:
        if _length("\n\n".join(each.content for each in (*batch, message))) > MOST_CHARACTERS:
            break
        batch.append(message)
    if not batch:
        return
    payload = {
        "content": "\n\n".join(each.content for each in batch),
        "allowed_mentions": {
            "parse": [],
            "users": sorted({one for each in batch for one in each.pings}),
        },
        "flags": SUPPRESS_EMBEDS,
    }
    webhook = Webhook.objects.filter(pk=row.pk)
    try:
        fault = _post(row.webhook.url, payload)
    except outbox.Undelivered as undelivered:
        if undelivered.wait is None:
            webhook.update(fault=f"Not delivered yet: {undelivered}. It will be tried again.")
        raise
    webhook.update(fault=fault)
    WebhookMessage.objects.filter(pk__in=[each.pk for each in batch]).delete()


def _post(url: str, payload: Json) -> str:
    """Why it was refused for good, or nothing if it was taken. No redirect is followed."""
    headers = {"Content-Type": "application/json", "User-Agent": "ChromeTable"}
    request = {"content": json.dumps(payload).encode(), "extensions": {"timeout": _TIMEOUTS}}
    try:
        with (
            httpcore.ConnectionPool(network_backend=PublicOnly()) as pool,
            pool.stream("POST", url, headers=headers, **request) as reply,  # type: ignore[arg-type]
        ):
            if reply.status == 429:
                wait = _retry_after(next(iter(reply.iter_stream()), b""), reply.headers)
                raise outbox.Undelivered("it is rate limited", wait=wait)
            status = reply.status
    except NotPublic as refusal:
        return f"Refused: {refusal}."
    except (
        OSError,
        httpcore.NetworkError,
        httpcore.TimeoutException,
        httpcore.ProtocolError,
    ) as fault:
        raise outbox.Undelivered("its server could not be reached") from fault
    if status >= 500:
        raise outbox.Undelivered(f"its server answered {status}")
    return (
        ""
        if 200 <= status < 300
        else f"Its server answered {status}, and that message was dropped."
    )


def _retry_after(body: bytes, headers: list[tuple[bytes, bytes]]) -> timedelta:
    """Discord names the seconds in the body, and to the whole second in a header."""
    seconds = outbox.FIRST_RETRY.total_seconds()
    with suppress(ValueError, KeyError):
        seconds = float({name.lower(): value for name, value in headers}[b"retry-after"])
    with suppress(ValueError, KeyError, TypeError):
        seconds = float(json.loads(body)["retry_after"])
    return timedelta(seconds=min(max(0.1, seconds), 86_400))
