"""The parts of a page that stay live. A page and its stream render them with the same function."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.engine.projection.viewer import Viewer

Context = Callable[[Viewer, str], Mapping[str, object]]


@dataclass(frozen=True)
class Panel:
    template: str
    context: Context | None
    control_only: bool
    personal: bool
    """It differs by person, and can change without the game: as they read, say."""
    shows: tuple[str, ...] | None
    """The attributes of `TableView` that it reads. A command that changes none of them, and has
    no post, leaves it alone. With None, it is rendered after every change."""


_PANELS: dict[str, Panel] = {}


def register(
    name: str,
    template: str,
    context: Context | None = None,
    *,
    control_only: bool = False,
    personal: bool = False,
    shows: tuple[str, ...] | None = None,
) -> None:
    """A page asks for a panel as `name` or `name:argument`; `context` is given the argument."""
    _PANELS[name] = Panel(template, context, control_only, personal, shows)


def names() -> list[str]:
    return sorted(_PANELS)


def panel_of(spec: str) -> Panel:
    return _PANELS[spec.partition(":")[0]]


def is_known(spec: str) -> bool:
    return spec.partition(":")[0] in _PANELS


def render_panel(spec: str, viewer: Viewer) -> SafeString:
    name, _, argument = spec.partition(":")
    panel = _PANELS[name]
    html = SafeString("")
    if viewer.is_control or not panel.control_only:
        context = {"viewer": viewer, "table": viewer.table, "campaign_id": viewer.game_id}
        context |= {"has": viewer.settings.has, "words": viewer.settings.words}
        extra = panel.context(viewer, argument) if panel.context else {}
        html = render_to_string(panel.template, {**context, **extra})
    return format_html('<div id="panel-{}" data-panel="{}">{}</div>', name, spec, html)
