"""Tags that every template has: live panels, commands as buttons, dialogs as links, and times."""

import json
from collections.abc import Hashable
from datetime import datetime
from functools import lru_cache
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.engine.live.fragments import render_fragment
from campaigns.engine.live.log_pages import render_log_page
from campaigns.engine.live.panels import render_panel
from campaigns.engine.projection.log import PAGE
from rulebook.economy.amounts import in_figures
from rulebook.parts import Words
from rulebook.settings import Settings
from rulebook.sheet.gear import Item
from rulebook.sheet.wares import Ware
from rulebook.tagged import Json

register = template.Library()


@lru_cache(maxsize=4096)
def _url(name: str, *args: object) -> str:
    """`reverse()` would otherwise be most of the time that a log card takes to render."""
    return reverse(name, args=args)


@register.simple_tag(takes_context=True)
def at(context: Context, name: str, *args: object) -> str:
    """The address of one of this campaign's pages."""
    return _url(name, context["campaign_id"], *args)


@register.simple_tag(takes_context=True)
def panel(context: Context, name: str, argument: object = "") -> SafeString:
    return render_panel(f"{name}:{argument}" if argument else name, context["visit"].viewer)


@register.simple_tag(takes_context=True)
def log(context: Context, reaching_back: int | None = None) -> SafeString:
    """The last page of the log, made longer if need be to reach back over so many entries."""
    visit = context["visit"]
    size = max(PAGE, reaching_back or 0)
    return render_log_page(visit.viewer, visit.thread, at=visit.number("at"), size=size)


@register.simple_tag(takes_context=True)
def fragment(context: Context, name: str, **values: Hashable) -> SafeString:
    """An include for a part that is repeated across viewers and revisions."""
    return render_fragment(name, campaign_id=context["campaign_id"], **values)


def _as_order(context: Context) -> Json:
    """Where a template sets `as_order` to a round, its actions go into that round's orders."""
    return {"as_order": context["as_order"]} if context.get("as_order") else {}


@register.simple_tag(takes_context=True)
def sends(context: Context, tag: str, fields: Json | None = None, **more: object) -> SafeString:
    """The attributes that make a button, or a form, send a command."""
    given = {"type": tag, **(fields or {}), **more}
    return format_html(
        'hx-post="{}" hx-vals="{}" hx-target="#notice"',
        at(context, "command") + f"?{urlencode(_as_order(context))}".rstrip("?"),
        json.dumps(
            {
                f"{name}[]" if isinstance(value, list) else name: value
                for name, value in given.items()
                if value is not None
            }
        ),
    )


@register.simple_tag(takes_context=True)
def opens(
    context: Context, route: str, *args: object, fields: Json | None = None, **more: object
) -> SafeString:
    """The attributes that make a link open a dialog. It keeps a real address."""
    given = {**(fields or {}), **more, **_as_order(context)}
    initial = urlencode(
        {name: value for name, value in given.items() if value is not None}, doseq=True
    )
    url = at(context, route, *args)
    if initial:
        url += f"?{initial}"
    return format_html('href="{0}" hx-get="{0}" hx-target="#dialog-body"', url)


@register.filter
def moment(when: datetime, style: str = "when") -> SafeString:
    """Fragments are shared between readers, so each browser words the time in its own zone."""
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>',
        when.isoformat(timespec="milliseconds"),
        style,
        f"{when:%d %b %H:%M} UTC",
    )


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


register.filter("cr", in_figures)


@register.filter
def said(text: str, words: Words) -> str:
    """A phrase of ours in the game's own words."""
    return words.say(text)


@register.filter
def points(count: int, words: Words) -> str:
    return words.ap(count)


@register.filter
def summary_in(thing: Item | Ware, settings: Settings) -> str:
    return settings.summary_of(thing)
