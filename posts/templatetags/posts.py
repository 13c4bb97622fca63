import json

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from campaigns.access import Visit
from campaigns.engine.page_source import Links, pages
from posts import as_html
from posts.drafts import draft_of, left_in
from posts.models import Draft
from rulebook.markup import links
from rulebook.markup.parsed import without_spoilers
from rulebook.table import Command

register = template.Library()
register.simple_tag(as_html.of_post, name="prose")
register.simple_tag(as_html.of_unposted, name="unposted")
register.filter(without_spoilers)
register.filter(links.without_targets)
register.filter(links.without_links)


@register.simple_tag(takes_context=True)
def links_in(context: Context, text: str, *, by_control: bool = False) -> Links:
    """For a text whose links are looked up by name as it is read."""
    viewer = context.get("viewer") or context["visit"].viewer
    names = {links.key_of(found["name"]) for found in links.LINK.finditer(text)}
    return pages().links_by_name(viewer.game_id, viewer.keys, names, by_control=by_control)


@register.simple_tag(takes_context=True)
def linked(context: Context, text: str, *, by_control: bool = False) -> SafeString:
    return as_html.of_plain_text(text, links_in(context, text, by_control=by_control))


@register.simple_tag(takes_context=True)
def linked_name(context: Context, name: str) -> SafeString:
    """A name, which is a link if a page has it."""
    text = name if "[" in name or "|" in name or links.holds_dice(name) else f"[[{name}]]"
    return linked(context, text)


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
