"""Who knows what. Whatever keeps a figure or its numbers from a player asks this module."""

from dataclasses import dataclass

from rulebook.dice.rolls import Attempt, Roll
from rulebook.figures import Figure, Operator
from rulebook.seat import CONTROL, EVERYONE, Audience, Seat, control_and, includes, overlap, reads
from rulebook.state import State


def in_sight(state: State, figure: Figure) -> bool:
    """Whether the Operators in a figure's Scene perceive it."""
    return not figure.unseen


def witnesses(state: State, figure: Figure) -> Audience:
    """Who perceives a figure, and so is told what it does."""
    return state.readers(figure.scene) if in_sight(state, figure) else CONTROL


def aware_of(state: State, figure: Figure) -> Audience:
    """Who may know that a figure exists. Everyone knows the squad, wherever it is."""
    return EVERYONE if isinstance(figure, Operator) else witnesses(state, figure)


def knows_of(state: State, seat: Seat, figure: Figure) -> bool:
    return seat.is_control or reads(state.keys_of(seat), aware_of(state, figure))


def knows_numbers(seat: Seat, figure: Figure) -> bool:
    """An NPC's numbers are Control's until they are shown."""
    return seat.is_control or figure.open_book


def who_knows(room: Audience, operator: Operator, key: str) -> Audience:
    """A private effect is for its player and Control, and for no more than are told its cause."""
    if any(effect.key == key and effect.private for effect in operator.effects):
        return overlap(control_and(operator.id), room)
    return room


@dataclass(frozen=True)
class Readers:
    """People who will read the same version of an event. They know only what all of them know."""

    state: State
    audience: Audience

    @property
    def are_control(self) -> bool:
        return self.audience == CONTROL

    def know_of(self, figure_id: str | None) -> bool:
        figure = self.state.find(Figure, figure_id)
        return figure is None or includes(aware_of(self.state, figure), self.audience)

    def know_numbers_of(self, figure_id: str | None) -> bool:
        figure = self.state.find(Figure, figure_id)
        return figure is None or figure.open_book or self.are_control

    def play(self, operator_id: str) -> bool:
        return includes(control_and(operator_id), self.audience)

    def view_of(self, roll: Roll, roller_id: str | None) -> Roll:
        """Where the roller's numbers are secret this is the total alone.

        Dice beside a total would give the bonus away.
        """
        if self.know_numbers_of(roller_id):
            return roll
        return Roll(roll.label, (Attempt((), roll.total),))
