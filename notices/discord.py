"""What a campaign's Discord webhook is sent: what a spectator would read, and pings."""

from django.urls import reverse
from django.utils import timezone

from accounts.links import site_link
from campaigns.engine.models import Entry
from campaigns.engine.projection.log import project_entry
from campaigns.engine.projection.viewer import Viewer
from notices import outbox
from notices.discord_text import MOST_CHARACTERS, inert, length, shortened
from notices.models import Webhook, WebhookMessage, WebhookOut
from rulebook.seat import Role, Seat


def enqueue(webhook: Webhook, text: str, link: str, pings: list[str] | None = None) -> None:
    if webhook.gone:
        return
    ending = f"\n<{site_link(link)}>"
    content = shortened(text, MOST_CHARACTERS - length(ending)) + ending
    WebhookMessage.objects.create(webhook=webhook, content=content, pings=pings or [])
    outbox.expect(WebhookOut, webhook.pk, timezone.now())


def announce(webhook: Webhook, entry: Entry) -> None:
    if seen := project_entry(entry, Viewer(entry.game, Seat(Role.SPECTATOR))):
        heading = f"**{inert(seen.author)}** {inert(seen.caption)}"
        if seen.ooc:
            heading += " (out of character)"
        lines = (inert(str(event.line)) for event in seen.events)
        link = reverse("permalink", args=[entry.game_id, entry.number])
        enqueue(webhook, "\n".join([heading.strip(), *lines]), link)


def ping(webhook: Webhook, discord_id: str, text: str) -> None:
    enqueue(
        webhook, f"<@{discord_id}> {inert(text)}", reverse("table", args=[webhook.pk]), [discord_id]
    )
