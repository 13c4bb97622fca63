"""The parts of a page that stay live. A page and its stream render them with the same function."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.engine.projection.log import EntryView, entries_before
from campaigns.engine.projection.viewer import Viewer

Context = Callable[[Viewer, str], Mapping[str, object]]


@dataclass(frozen=True)
class Panel:
    template: str
    context: Context | None
    control_only: bool


_PANELS: dict[str, Panel] = {}


def register(
    name: str, template: str, context: Context | None = None, *, control_only: bool = False
) -> None:
    """A page asks for a panel as `name` or `name:argument`; `context` is given the argument."""
    _PANELS[name] = Panel(template, context, control_only)


def is_known(spec: str) -> bool:
    return spec.partition(":")[0] in _PANELS


def render_panel(spec: str, viewer: Viewer) -> SafeString:
    name, _, argument = spec.partition(":")
    panel, html = _PANELS[name], SafeString("")
    if viewer.is_control or not panel.control_only:
        context = {"viewer": viewer, "table": viewer.table, "campaign_id": viewer.game_id}
        extra = panel.context(viewer, argument) if panel.context else {}
        html = render_to_string(panel.template, {**context, **extra})
    digest = hashlib.blake2s(html.encode(), digest_size=6).hexdigest()
    return format_html(
        '<div id="panel-{}" data-panel="{}" data-digest="{}">{}</div>', name, spec, digest, html
    )


def render_entry(entry: EntryView, viewer: Viewer) -> SafeString:
    return render_to_string("engine/entry.html", {"entry": entry, "campaign_id": viewer.game_id})


def render_log_page(viewer: Viewer, before: int | None = None) -> SafeString:
    entries, more = entries_before(viewer, before)
    return render_to_string(
        "engine/log_page.html",
        {"entries": entries, "more": more, "campaign_id": viewer.game_id},
    )
