"""The parts of a page that stay live. A page and its stream render them with the same function."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.engine.projection.log import PAGE, EntryView, entries_after, entries_before
from campaigns.engine.projection.threads import Thread
from campaigns.engine.projection.viewer import Viewer

LEAD_IN = 3
Context = Callable[[Viewer, str], Mapping[str, object]]


@dataclass(frozen=True)
class Panel:
    template: str
    context: Context | None
    control_only: bool
    personal: bool
    """It differs by person, and can change without the game: as they read, say."""


_PANELS: dict[str, Panel] = {}


def register(
    name: str,
    template: str,
    context: Context | None = None,
    *,
    control_only: bool = False,
    personal: bool = False,
) -> None:
    """A page asks for a panel as `name` or `name:argument`; `context` is given the argument."""
    _PANELS[name] = Panel(template, context, control_only, personal)


def names() -> list[str]:
    return sorted(_PANELS)


def is_personal(spec: str) -> bool:
    return _PANELS[spec.partition(":")[0]].personal


def is_known(spec: str) -> bool:
    return spec.partition(":")[0] in _PANELS


def render_panel(spec: str, viewer: Viewer) -> SafeString:
    name, _, argument = spec.partition(":")
    panel = _PANELS[name]
    html = SafeString("")
    if viewer.is_control or not panel.control_only:
        context = {"viewer": viewer, "table": viewer.table, "campaign_id": viewer.game_id}
        extra = panel.context(viewer, argument) if panel.context else {}
        html = render_to_string(panel.template, {**context, **extra})
    digest = hashlib.blake2s(html.encode(), digest_size=6).hexdigest()
    return format_html(
        '<div id="panel-{}" data-panel="{}" data-digest="{}">{}</div>', name, spec, digest, html
    )


def render_log_page(
    viewer: Viewer,
    thread: Thread,
    *,
    before: int | None = None,
    after: int | None = None,
    at: int | None = None,
) -> SafeString:
    """The page before an entry, after one or around one. With none, the last."""
    entries: list[EntryView] = []
    earlier = later = False
    if after is None:
        entries, earlier = entries_before(viewer, at or before, LEAD_IN if at else PAGE, thread)
    if after is not None or at:
        following, later = entries_after(viewer, at - 1 if at else after or 0, PAGE, thread)
        entries += following
    context = {"entries": entries, "earlier": earlier, "later": later, "thread": thread}
    if viewer.by_proxy and entries:  # It pages by links, since a fragment would be Control's own.
        context |= {"by_proxy": True, "earlier_at": max(1, entries[0].number - PAGE)}
    return render_to_string("engine/log_page.html", context | {"campaign_id": viewer.game_id})
