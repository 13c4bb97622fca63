"""Log cards as HTML. They are most of a page and seldom change, so the latest are kept."""

from collections.abc import Mapping, Sequence
from hashlib import blake2s

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.engine.live.staging import Card, figures_shown
from campaigns.engine.page_source import Links, pages
from campaigns.engine.projection.faces import Face
from campaigns.engine.projection.log import EntryView
from campaigns.engine.projection.viewer import Viewer
from rulebook.caches import MEGABYTE, BoundedCache

_cards: BoundedCache[SafeString] = BoundedCache(16 * MEGABYTE)


def render_cards(entries: Sequence[EntryView], viewer: Viewer) -> list[SafeString]:
    """The faces and links of a whole page are looked up together."""
    shown = [figures_shown(entry) for entry in entries]
    known = viewer.faces({figure_id for ids in shown for figure_id in ids})
    linking = [entry.number for entry in entries if any(post.links for post in entry.posts)]
    links = pages().links_of_entries(viewer.game_id, viewer.keys, linking) if linking else {}
    cards = []
    for entry, ids in zip(entries, shown, strict=True):
        faces = {figure_id: known[figure_id] for figure_id in ids if figure_id in known}
        cards.append(_render(entry, viewer, faces, links.get(entry.number)))
    return cards


def render_card(entry: EntryView, viewer: Viewer) -> SafeString:
    return render_cards([entry], viewer)[0]


def _render(
    entry: EntryView, viewer: Viewer, faces: Mapping[str, Face], links: Links | None
) -> SafeString:
    author = None
    if entry.posts:
        author = faces.get(entry.speaker_id or "") or viewer.face_called(entry.author)
    card = Card(entry, faces, author, whole=viewer.by_proxy)
    # A restored backup uses revisions again, so all that can change in an entry is named here.
    posts = [post.model_dump_json() for post in entry.posts]
    looks = (viewer.game_id, entry.sight, entry.at, entry.person, entry.undone, posts)
    context = {"card": card, "entry": entry, "links": links, "campaign_id": viewer.game_id}
    return _cards.get(
        blake2s(repr((looks, faces, links, author, card.whole)).encode()).digest(),
        lambda: render_to_string("engine/entry.html", context),
    )
