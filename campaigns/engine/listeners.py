"""How the apps above hear of play. They all run inside the command's transaction."""

from collections.abc import Callable

from campaigns.engine.models import Entry, Game
from rulebook.seat import Seat
from rulebook.state import State
from rulebook.table import Command

guards: list[Callable[[Game, Seat, Command], None]] = []
"""Called before a person's command, which they can refuse."""

recorded: list[Callable[[Entry, State, State], None]] = []
"""Called with each new entry, and the states before and after it."""

undone: list[Callable[[Entry, list[int]], None]] = []
"""Called with an undo's own entry, and the primary keys of those that it has taken back."""
