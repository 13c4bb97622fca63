from datetime import datetime
from random import Random, SystemRandom
from uuid import UUID, uuid4

from campaigns.engine import games
from campaigns.engine.models import Entry, Game
from campaigns.engine.page_source import finder_for
from campaigns.engine.recording import record
from rulebook.dice.source import Dice
from rulebook.resolution import resolve
from rulebook.seat import Seat
from rulebook.table import Command, Occasion

chance: Random = SystemRandom()


def occasion(game_id: UUID, seat: Seat, now: datetime) -> Occasion:
    return Occasion(seat, now, new_id=lambda: str(uuid4()), find_page=finder_for(game_id))


def play(game: Game, seat: Seat, command: Command, now: datetime) -> Entry:
    """Give the rulebook real dice and the real time, and record its answer. `game` is locked."""
    state = games.state_of(game)
    resolution = resolve(state, command, Dice(chance, command.faces), occasion(game.id, seat, now))
    return record(game, seat, command, state, resolution, now)
