"""A stretch of the log as HTML, with the buttons that fetch more."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.engine.live.cards import render_cards
from campaigns.engine.projection.log import PAGE, EntryView, entries_after, entries_before
from campaigns.engine.projection.threads import Thread
from campaigns.engine.projection.viewer import Viewer

LEAD_IN = 3


def render_log_page(
    viewer: Viewer,
    thread: Thread,
    *,
    before: int | None = None,
    after: int | None = None,
    at: int | None = None,
    size: int = PAGE,
) -> SafeString:
    """The page before an entry, after one or around one. With none, the last."""
    entries: list[EntryView] = []
    earlier = later = False
    if after is None:
        entries, earlier = entries_before(viewer, at or before, LEAD_IN if at else size, thread)
    if after is not None or at:
        following, later = entries_after(viewer, at - 1 if at else after or 0, size, thread)
        entries += following
    context = {
        "campaign_id": viewer.game_id,
        "thread": thread,
        "entries": entries,
        "cards": render_cards(entries, viewer),
        "earlier": earlier,
        "later": later,
    }
    if viewer.by_proxy and entries:  # It pages by links, since a fragment would be Control's own.
        context |= {"by_proxy": True, "earlier_at": max(1, entries[0].number - PAGE)}
    return render_to_string("engine/log_page.html", context)
