from functools import cached_property

from campaigns.engine import games
from campaigns.engine.models import Game
from campaigns.engine.projection.table import TableView, project
from rulebook.odds.forecasts import Forecast, forecast
from rulebook.seat import Audience, Seat
from rulebook.table import Command


class Viewer:
    """One person's sight of a game at one revision."""

    def __init__(self, game: Game, seat: Seat) -> None:
        self._state = games.state_of(game)
        self.game_id = game.id
        self.revision = game.revision
        self.seat = seat
        self.keys: Audience = self._state.keys_of(seat)

    @property
    def is_control(self) -> bool:
        return self.seat.is_control

    def forecast(self, command: Command) -> Forecast:
        return forecast(self._state, command, self.seat)

    @cached_property
    def table(self) -> TableView:
        return project(self._state, self.seat)
