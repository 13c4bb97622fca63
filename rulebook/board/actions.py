"""Spending Action Points, and the actions that need neither dice nor a route."""

from typing import ClassVar

from rulebook.board.encounter import Encounter, encounter_of
from rulebook.figures import Figure
from rulebook.limits import Id
from rulebook.refusal import Refusal
from rulebook.table import FigureCommand, Table


class Action(FigureCommand):
    speaks_for_itself: ClassVar[bool] = True

    combatant: Id
    turn: int | None = None
    """The encounter's `turn` as the sender saw it."""

    @property
    def actor(self) -> str:
        return self.combatant

    def begin(self, table: Table, caption: str) -> tuple[Figure, Encounter]:
        figure = table.figure(self.combatant)
        encounter = encounter_of(table.state, figure.id)
        if encounter is None:
            raise Refusal(f"{figure.handle} is not in an encounter.")
        table.head(caption, figure)
        return figure, encounter
