import json

from django import template

from campaigns.access import Visit
from posts import as_html
from posts.drafts import draft_of, left_in
from posts.models import Draft
from rulebook.markup.parsed import without_spoilers
from rulebook.table import Command

register = template.Library()
register.simple_tag(as_html.of_post, name="prose")
register.simple_tag(as_html.of_unposted, name="unposted")
register.filter(without_spoilers)


@register.simple_tag
def left_draft(visit: Visit) -> Draft | None:
    return left_in(visit)


@register.simple_tag
def draft(visit: Visit) -> str:
    return json.dumps(draft_of(visit))


@register.simple_tag
def story_actions() -> str:
    """The commands that the composer's post can go with."""
    return " ".join(tag for tag, kind in Command.family.items() if kind.takes_the_post)


@register.simple_tag
def usual_dice() -> tuple[str, ...]:
    """What the composer's dice button offers."""
    return ("1d6", "2d6", "1d10", "2d10", "1d20", "1d100")
