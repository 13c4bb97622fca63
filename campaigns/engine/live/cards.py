"""Log cards as HTML. They are most of a page and seldom change, so the latest are kept."""

from hashlib import blake2s
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.engine.projection.log import EntryView
from rulebook.caches import MEGABYTE, BoundedCache

_cards: BoundedCache[SafeString] = BoundedCache(16 * MEGABYTE)


def render_card(entry: EntryView, game_id: UUID) -> SafeString:
    # A restored backup uses revisions again, so all that can change in an entry is named here.
    posts = [post.model_dump_json() for post in entry.posts]
    looks = repr((game_id, entry.sight, entry.at, entry.person, entry.undone, posts))
    return _cards.get(
        blake2s(looks.encode()).digest(),
        lambda: render_to_string("engine/entry.html", {"entry": entry, "campaign_id": game_id}),
    )
