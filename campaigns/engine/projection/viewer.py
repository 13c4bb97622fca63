from functools import cached_property

from campaigns.engine import games
from campaigns.engine.models import Game
from campaigns.engine.projection.table import TableView, project
from rulebook.combat import options
from rulebook.combat.attack import Attack
from rulebook.combat.grid import Square
from rulebook.combat.movement import Move
from rulebook.figures import Figure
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

    def plan(self, command: Move | Attack) -> options.Plan:
        command.authorize(self._state, self.seat)
        return options.plan(self._state, command)

    def reach(self, figure_id: str) -> dict[Square, int]:
        Move(combatant=figure_id).authorize(self._state, self.seat)
        return options.reach(self._state, self._state.get(Figure, figure_id))

    @cached_property
    def table(self) -> TableView:
        return project(self._state, self.seat)
