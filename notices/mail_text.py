"""Wording the mail that carries one campaign's notices to one person."""

from collections.abc import Iterator
from uuid import UUID
from zoneinfo import ZoneInfo

from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.text import Truncator

from accounts.links import site_link
from accounts.models import User
from campaigns.engine.projection.log import project_entry
from campaigns.engine.projection.viewer import Viewer
from notices.models import Notice
from rulebook.markup.parsed import without_spoilers
from rulebook.pace.recap import Recap
from rulebook.talk import Posted

EXCERPT = 1_500
NAME_IN_SUBJECT = 40
NOTICE_IN_SUBJECT = 100


def compose(user: User, notices: list[Notice], zone: ZoneInfo, unsubscribe: str) -> EmailMessage:
    """The notices come with what waits on the reader first, and otherwise oldest first."""
    last_of_entry = {notice.entry_id: notice for notice in notices}
    paragraphs = [
        _paragraph(notice, zone, with_recap=notice is last_of_entry[notice.entry_id])
        for notice in notices
    ]
    footer = (
        f"-- \nChoose when to be told: {site_link(reverse('notices'))}\n"
        f"Stop these mails: {unsubscribe}"
    )
    return EmailMessage(
        _subject(notices),
        "\n\n".join([*paragraphs, footer]),
        to=[user.email],
        headers=_headers(notices[0].member.campaign_id, unsubscribe),
    )


def _subject(notices: list[Notice]) -> str:
    waits_on_reader = notices[0].kind in (Notice.Kind.WAIT, Notice.Kind.CALL)
    lead = notices[0] if waits_on_reader else notices[-1]
    campaign = Truncator(lead.member.campaign.name).chars(NAME_IN_SUBJECT)
    subject = f"[{campaign}] {Truncator(lead.text).chars(NOTICE_IN_SUBJECT)}"
    if len(notices) > 1:
        subject += f" (and {len(notices) - 1} more)"
    # A mail program would decode a name that looks like an encoded word (RFC 2047).
    return " ".join(subject.split()).replace("=?", "=\N{WORD JOINER}?")


def _headers(campaign_id: UUID, unsubscribe: str) -> dict[str, str]:
    # No mail has this id. Every mail of the campaign replies to it, which makes them one thread.
    thread = f"<{campaign_id}@chrome-table.invalid>"
    headers = {
        "In-Reply-To": thread,
        "References": thread,
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{iri_to_uri(unsubscribe)}>",
    }
    if unsubscribe.startswith("https:"):  # RFC 8058 allows one click over HTTPS alone.
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return headers


def _paragraph(notice: Notice, zone: ZoneInfo, *, with_recap: bool) -> str:
    campaign = notice.member.campaign
    lines = [f"{campaign.name}: {notice.text}"]
    if notice.due:
        lines.append(
            f"With no word by {notice.due.astimezone(zone):%A %d %B, %H:%M %Z}: {notice.otherwise}."
        )
    # Read now, so that a post that has been edited or deleted goes out as it stands.
    viewer = Viewer(campaign.game, notice.member.seat)
    if entry := project_entry(notice.entry, viewer) if notice.entry else None:
        if with_recap and not entry.undone:
            recaps = (event.line for event in entry.events if isinstance(event.event, Recap))
            lines += [f"{entry.author}, in short: {recap.text}" for recap in recaps]
        if notice.is_of_a_post:
            lines += [f"> {line}" for post in entry.posts for line in _excerpt(post)]
    return "\n".join([*lines, site_link(link_of(notice))])


def _excerpt(post: Posted) -> Iterator[str]:
    """A post is quoted as typed, since Markdown reads well as plain text and keeps its links."""
    yield from Truncator(without_spoilers(post.text)).chars(EXCERPT).splitlines()
    for roll, total in zip(post.parsed.rolls, post.totals, strict=False):
        yield f"[[{roll}]] came to {total}."


def link_of(notice: Notice) -> str:
    if notice.entry:
        return reverse("permalink", args=[notice.member.campaign_id, notice.entry.number])
    return reverse("table", args=[notice.member.campaign_id])
