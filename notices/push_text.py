"""Wording a push. It is done as it is sent, so that an edited post goes out as it stands."""

from collections.abc import Iterator
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from campaigns.engine.projection.log import project_entry
from campaigns.engine.projection.viewer import Viewer
from notices import mail_text
from notices.models import Notice
from notices.push_http import Message
from rulebook.markup.links import without_links
from rulebook.talk import Posted

MOST_CHARACTERS = 300
"""At 6 bytes of JSON each, a message is still well under the 3,993 that a push can hold."""
LONGEST_LIFE = timedelta(days=3)
SHORTEST_LIFE = timedelta(minutes=1)
SITE = "Chrome Table"
_OF_A_WAIT = (Notice.Kind.WAIT, Notice.Kind.MISSED, Notice.Kind.CALL)


def tag_of(notice: Notice) -> str:
    """Each campaign has two on a screen at most, so that news never hides whose turn it is."""
    return f"{notice.member.campaign_id} {'wait' if notice.kind in _OF_A_WAIT else 'news'}"


def _link(notice: Notice) -> str:
    """To the page that has its button."""
    campaign = [notice.member.campaign_id]
    if notice.kind == Notice.Kind.PROJECT:
        return reverse("downtime", args=campaign)
    if notice.kind != Notice.Kind.WAIT:
        return mail_text.link_of(notice)
    kind, *parts = notice.about.split(":")
    if kind == "turn":
        return f"{reverse('map_tab', args=campaign)}?orders={parts[0]}"
    if kind == "orders":
        return f"{reverse('map_tab', args=campaign)}?orders={parts[-1]}"
    return reverse("table", args=campaign)


def _in_plain_words(post: Posted) -> Iterator[str]:
    """A notification shows no Markdown, and cannot cover a spoiler."""
    covered = 0
    for block in post.parsed.tokens:
        for token in block.children or ():
            if token.type in ("spoiler_open", "spoiler_close"):
                covered += token.nesting
                yield "" if covered else "(spoiler)"
            elif covered:
                continue
            elif token.type == "page_link":
                yield without_links(token.markup)
            elif token.type == "roll" and token.meta.get("place") in range(len(post.totals)):
                yield f"{post.totals[token.meta['place']]} ({token.content})"
            else:
                yield " " if token.tag == "br" else token.content
        if block.children:
            yield " "


def _body(notice: Notice) -> str:
    member = notice.member
    lines = [notice.text]
    if notice.due:
        due = notice.due.astimezone(member.user.zone)
        lines.append(f"With no word by {due:%A %H:%M %Z}: {notice.otherwise}.")
    if notice.is_of_a_post and notice.entry:
        entry = project_entry(notice.entry, Viewer(member.campaign.game, member.seat))
        if entry and entry.post:
            lines.append("".join(_in_plain_words(entry.post)).strip())
    text = "\n".join(filter(None, lines))
    # Truncator does not count combining marks, of which there can be any number.
    return Truncator(text[: MOST_CHARACTERS + 1]).chars(MOST_CHARACTERS)


def compose(notice: Notice, *, bare: bool) -> Message:
    lasts = notice.due - timezone.now() if notice.due else LONGEST_LIFE
    nothing = "A game is waiting on you." if notice.kind in _OF_A_WAIT else "There is news for you."
    return Message(
        title=SITE if bare else notice.member.campaign.name,
        body=nothing if bare else _body(notice),
        url=_link(notice),
        tag=tag_of(notice),
        lasts=min(max(lasts, SHORTEST_LIFE), LONGEST_LIFE),
    )


def a_test() -> Message:
    body = "Pushes reach this device."
    return Message(title=SITE, body=body, url=reverse("notices"), tag="test", lasts=SHORTEST_LIFE)
