"""Log cards as HTML. They are most of a page and seldom change, so the latest are kept."""

from dataclasses import dataclass, field
from functools import lru_cache
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.engine.projection.log import EntryView

MOST_KEPT = 1_000


@dataclass(frozen=True)
class _Card:
    game_id: UUID
    looks: tuple[object, ...]
    entry: EntryView = field(compare=False)


def render_card(entry: EntryView, game_id: UUID) -> SafeString:
    # A restored backup uses revisions again, so all that can change in an entry is named here.
    posts = (each.model_dump_json() for each in entry.posts)
    looks = (entry.sight, entry.at, entry.person, entry.undone, *posts)
    return _rendered(_Card(game_id, looks, entry))


@lru_cache(maxsize=MOST_KEPT)
def _rendered(card: _Card) -> SafeString:
    return render_to_string("engine/entry.html", {"entry": card.entry, "campaign_id": card.game_id})
