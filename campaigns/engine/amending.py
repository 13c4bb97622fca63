"""Rewording an entry's first event, as for a post that is edited. Its rolls are never touched."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from campaigns.engine import games
from campaigns.engine.models import Entry
from rulebook.events import Event


@dataclass
class Amendment:
    entry: Entry
    event: Event
    """Replace this."""


@contextmanager
def amending(game_id: UUID, number: int, tag: str) -> Iterator[Amendment]:
    with games.locked(game_id) as game:
        entry = Entry.objects.get(game=game, number=number)
        told = next(each for each in entry.told if each["event"]["type"] == tag)
        amendment = Amendment(entry, Event.load(told["event"]))
        yield amendment
        told["event"] = amendment.event.dump()
        games.advance(game)
        entry.revision = game.revision
        entry.save(update_fields=["told", "revision"])
