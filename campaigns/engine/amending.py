"""Rewording one of an entry's events, as for a post that is edited. Its rolls are never touched."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from campaigns.engine import games
from campaigns.engine.models import Entry
from rulebook.events import Event
from rulebook.seat import Audience
from rulebook.state import State
from rulebook.tagged import Json


@dataclass(frozen=True)
class Amendment:
    entry: Entry
    state: State
    _told: Json

    @property
    def event(self) -> Event:
        return Event.load(self._told["event"])

    @property
    def audience(self) -> Audience:
        return frozenset(self._told["to"])

    def replace(self, event: Event) -> None:
        self._told["event"] = event.dump()


@contextmanager
def amending(game_id: UUID, number: int, tag: str, place: int = 0) -> Iterator[Amendment]:
    """`place` counts among the entry's events that have this tag."""
    with games.locked(game_id) as game:
        entry = Entry.objects.get(game=game, number=number)
        tagged = [told for told in entry.told if told["event"]["type"] == tag]
        yield Amendment(entry, games.state_of(game), tagged[place])
        games.advance(game)
        entry.revision = game.revision
        entry.save(update_fields=["told", "revision"])
