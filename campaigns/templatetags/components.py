"""Small parts that every template has: an icon, a face, and a game term that opens its rule."""

from functools import cache

import segno
from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from lucide.templatetags.lucide import lucide

from campaigns.engine.projection.faces import Face, face_named
from campaigns.face_views import address_of
from campaigns.templatetags.table import at

register = template.Library()
register.filter(face_named)

ICONS = (
    "arrow-up-to-line",
    "at-sign",
    "bell",
    "bold",
    "book-open",
    "brick-wall",
    "check-check",
    "chevron-down",
    "chevron-left",
    "chevron-right",
    "clapperboard",
    "clipboard-list",
    "crosshair",
    "dice-5",
    "dices",
    "door-open",
    "dot",
    "ellipsis",
    "eye",
    "eye-off",
    "flag",
    "footprints",
    "globe",
    "id-card",
    "image",
    "italic",
    "library",
    "locate-fixed",
    "lock",
    "map",
    "map-pin",
    "maximize-2",
    "menu",
    "message-square-text",
    "minus",
    "notebook-pen",
    "package",
    "pause",
    "pencil",
    "play",
    "plus",
    "redo-2",
    "ruler",
    "scan",
    "search",
    "shield",
    "swords",
    "undo-2",
    "user",
    "users",
    "x",
    "zap",
)
"""Each page holds these once, and refers to them."""


@register.simple_tag
@cache
def icon_definitions() -> SafeString:
    icons = format_html_join(
        "", "{}", ((lucide(name, size=None, id=f"i-{name}"),) for name in ICONS)
    )
    return format_html('<svg class="unseen" aria-hidden="true"><defs>{}</defs></svg>', icons)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    if name not in ICONS:
        raise ValueError(f"Add {name} to ICONS.")
    return format_html(
        '<svg class="i" viewBox="0 0 24 24" aria-hidden="true"><use href="#i-{}"/></svg>', name
    )


@register.simple_tag(takes_context=True)
def face_url(context: Context, shown: Face) -> str:
    return address_of(shown, context.get("campaign_id"))


@register.simple_tag(takes_context=True)
def face(context: Context, shown: Face) -> SafeString:
    """A name always stands beside it, so it has no words of its own."""
    address = face_url(context, shown)
    return format_html('<img class="face c{}" src="{}" alt="">', shown.color, address)


@register.simple_tag(takes_context=True)
def explains(context: Context, key: str) -> SafeString:
    """The attributes that make a link show a rule in place."""
    return format_html(
        'href="{}#{}" hx-get="{}" hx-target="#dialog-body"',
        at(context, "rules"),
        key,
        at(context, "rule", key),
    )


@register.simple_tag(takes_context=True)
def previews(context: Context, page_id: object) -> SafeString:
    """The attributes that make a link show one of the World's pages in place."""
    return previewing(context["campaign_id"], page_id)


def previewing(campaign_id: object, page_id: object) -> SafeString:
    address = reverse("page", args=[campaign_id, page_id])
    return format_html('href="{0}" hx-get="{0}preview/" hx-target="#dialog-body"', address)


@register.simple_tag
def qr_code(text: str, label: str) -> SafeString:
    """Black on white in either theme, since not every camera reads the inverse."""
    code = segno.make_qr(text).svg_inline(light="#fff", omitsize=True)
    return format_html(
        '<div class="qr" role="img" aria-label="{}">{}</div>', label, SafeString(code)
    )
