"""One e-mail for all of a person's notices that they have not seen."""

import logging
import smtplib
from collections.abc import Iterator
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from accounts.links import site_link
from accounts.models import User
from campaigns.engine.projection.log import project_entry
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from notices import outbox
from notices.models import MailOut, Notice, Reach
from notices.schedule import after_the_quiet, mail_time
from posts.catching_up import is_here
from rulebook.markup.parsed import without_spoilers
from rulebook.pace.recap import Recap
from rulebook.talk import Posted

logger = logging.getLogger(__name__)

WHILE_AT_THE_TABLE = timedelta(minutes=5)
"""Someone who has the page open gets this long to see it there."""
MOST_IN_ONE_MAIL = 50
EXCERPT = 1_500
SIGNER = signing.Signer(salt="unsubscribe")


def _zone(user: User) -> ZoneInfo:
    return ZoneInfo(user.time_zone or "UTC")


def _wants_mail(user: User, reach: Reach) -> bool:
    return bool(
        settings.MAIL_IS_ON and user.is_active and user.email and reach.mail != Reach.Mail.OFF
    )


def _unseen(user_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(member__user=user_id, read=False, mailed=False)


def _due(user: User, moment: datetime) -> datetime | None:
    reach = Reach.of(user.pk)
    return mail_time(moment, reach, _zone(user)) if _wants_mail(user, reach) else None


def expect(user: User, member: Member | None = None) -> None:
    """`member` is where the notice arose."""
    if not (settings.MAIL_IS_ON and user.email):
        return
    if due := _due(user, timezone.now() + WHILE_AT_THE_TABLE * bool(member and is_here(member))):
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
    return due and after_the_quiet(max(due, now), Reach.of(row.user_id), _zone(row.user))


def send(row: MailOut) -> None:
    user, reach, now = row.user, Reach.of(row.user_id), timezone.now()
    unseen = _unseen(user.pk).select_related("member__campaign__game", "entry__person")
    notices = list(unseen.order_by("pk")[:MOST_IN_ONE_MAIL])
    if not (notices and _wants_mail(user, reach)) or after_the_quiet(now, reach, _zone(user)) > now:
        return
    try:
        _compose(user, notices).send()
    except smtplib.SMTPRecipientsRefused as refusal:
        if any(code < 500 for code, _ in refusal.recipients.values()):
            raise outbox.Undelivered("the mail server put the recipient off") from refusal
        logger.warning("The mail server refuses %s's address for good: %s", user, refusal)
    except OSError as fault:
        raise outbox.Undelivered(
            f"the mail server did not take it ({fault})", all_down=True
        ) from fault
    Notice.objects.filter(pk__in=[each.pk for each in notices]).update(mailed=True)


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
            recaps = (each.line for each in entry.events if isinstance(each.event, Recap))
            lines += [f"{entry.author}, in short: {each.text}" for each in recaps]
        if notice.is_of_a_post:
            lines += [f"> {line}" for post in entry.posts for line in _excerpt(post)]
    return "\n".join([*lines, site_link(link_of(notice))])


def _excerpt(post: Posted) -> Iterator[str]:
    """As it was typed: Markdown reads well as plain text, and keeps its links."""
    yield from Truncator(without_spoilers(post.text)).chars(EXCERPT).splitlines()
    for roll, total in zip(post.parsed.rolls, post.totals, strict=False):
        yield f"[[{roll}]] came to {total}."


def link_of(notice: Notice) -> str:
    if notice.entry:
        return reverse("permalink", args=[notice.member.campaign_id, notice.entry.number])
    return reverse("table", args=[notice.member.campaign_id])


def _compose(user: User, notices: list[Notice]) -> EmailMessage:
    latest, more = notices[-1], len(notices) - 1
    subject = " ".join(f"[{latest.member.campaign.name}] {latest.text}".split())
    unsubscribe = site_link(reverse("unsubscribe", args=[SIGNER.sign(str(user.pk))]))
    footer = f"-- \nChoose when to be told: {site_link(reverse('notices'))}\n"
    footer += f"Stop these mails: {unsubscribe}"
    last_of_entry = {each.entry_id: each for each in notices}
    paragraphs = [
        _paragraph(each, _zone(user), with_recap=each is last_of_entry[each.entry_id])
        for each in notices
    ]
    return EmailMessage(
        Truncator(subject).chars(120) + f" (and {more} more)" * bool(more),
        "\n\n".join([*paragraphs, footer]),
        to=[user.email],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
