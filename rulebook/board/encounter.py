"""An encounter's state: who is in it, in what order, and whose turn it is."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal, TypedDict, Unpack

from rulebook.copies import changed
from rulebook.figures import Entrance, Figure, Operator
from rulebook.maps.grid import Grid, Square
from rulebook.state import State
from rulebook.table import Table

ACTION_POINTS = 3
"""No turn has more, in any combat system."""
Pace = Literal["live", "orders"]


@dataclass(frozen=True, kw_only=True)
class Combatant:
    id: str
    """The id of the Operator or NPC."""
    square: Square | None = None
    initiative: int = 0
    ap: int = 0
    done: bool = False
    """Their turn this round has begun, or their place has passed."""
    cover: bool = False
    full_defense: bool = False
    knocked_down: bool = False
    jammed: bool = False
    rattled: bool = False
    steeled: bool = False
    """A Gutless Operator has made this fight's Save."""
    head_start: int = 0
    """Points more or fewer on their first turn."""


@dataclass(frozen=True, order=True)
class Precedence:
    """A place in the order of a round. The greater goes first."""

    initiative: int
    body: int
    is_operator: bool

    @classmethod
    def of(cls, state: State, combatant: Combatant) -> "Precedence":
        return cls(*_place_of(state, combatant))


def _place_of(state: State, combatant: Combatant) -> tuple[int, int, bool]:
    figure = state.get(Figure, combatant.id)
    return combatant.initiative, figure.body, isinstance(figure, Operator)


@dataclass(frozen=True, kw_only=True)
class Encounter:
    id: str
    scene: str
    pace: Pace = "live"
    next_pace: Pace | None = None
    since: datetime | None = None
    """When this turn, or this round of orders, began to wait."""
    missed: int = 0
    """How many turns in a row the clock has ended."""
    stalled: bool = False
    """This round's deadline found no orders."""
    held: bool = False
    round: int = 0
    turn: int = 0
    """Counts every turn begun, so that a command made for an earlier one can be refused."""
    active: str | None = None
    reached: Precedence | None = None
    """The lowest place at which a turn has begun in this round."""
    combatants: tuple[Combatant, ...] = ()
    """They are in the order in which they joined."""
    triggered: tuple[str, ...] = ()
    """The Operators who have had their one Panic trigger of this round."""
    haunted: tuple[str, ...] = ()
    """The Death Presences that have made their one check of this round."""

    grid: Grid | None = None
    entrances: tuple[Entrance, ...] = ()
    heated: tuple[str, ...] = ()
    """The Operators who have used CyberTech."""
    quick_skills: tuple[str, ...] = ()

    def figures(self, state: State) -> list[Figure]:
        return [state.get(Figure, combatant.id) for combatant in self.combatants]

    def combatant(self, figure_id: str | None) -> Combatant | None:
        return self._by_id.get(figure_id)

    @cached_property
    def _by_id(self) -> dict[str | None, Combatant]:
        return {combatant.id: combatant for combatant in self.combatants}

    def order(self, state: State) -> list[Combatant]:
        """Combatants who tie keep the order in which they joined."""
        return sorted(self.combatants, key=lambda one: _place_of(state, one), reverse=True)

    def lowest_reached(self, state: State) -> Precedence | None:
        """How far down the order this round has come. After a reroll, the turn can be higher."""
        if self.reached:
            return self.reached
        # A fight that was stored without `reached` still knows who has had their turn. The dead
        # are left out, since their initiative can be that of an earlier round.
        been = (combatant for combatant in self.combatants if combatant.done)
        living = (combatant for combatant in been if not state.get(Figure, combatant.id).dead)
        return min((Precedence.of(state, combatant) for combatant in living), default=None)


def encounter_of(state: State, figure_id: str) -> Encounter | None:
    for encounter in state.all(Encounter):
        if encounter.combatant(figure_id):
            return encounter
    return None


def encounter_in(state: State, scene_id: str | None) -> Encounter | None:
    for encounter in state.all(Encounter):
        if encounter.scene == scene_id:
            return encounter
    return None


def combatant_of(state: State, figure_id: str) -> Combatant:
    """A figure's place in their fight. Outside one, a place with nothing to it."""
    encounter = encounter_of(state, figure_id)
    return (encounter and encounter.combatant(figure_id)) or Combatant(id=figure_id)


def whole_turn_of(state: State, combatant: Combatant) -> int:
    """In points, before any are lost."""
    return state.settings.system.points + combatant.head_start


def points_of(state: State, combatant: Combatant) -> int:
    """What their next turn begins with."""
    return whole_turn_of(state, combatant) - combatant.knocked_down


class CombatantChanges(TypedDict, total=False):
    square: Square | None
    initiative: int
    ap: int
    done: bool
    cover: bool
    full_defense: bool
    knocked_down: bool
    jammed: bool
    rattled: bool
    steeled: bool
    head_start: int


def with_combatant(
    encounter: Encounter, figure_id: str, **changes: Unpack[CombatantChanges]
) -> Encounter:
    combatants = [
        changed(combatant, **changes) if combatant.id == figure_id else combatant
        for combatant in encounter.combatants
    ]
    return changed(encounter, combatants=tuple(combatants))


def change_combatant(table: Table, figure_id: str, **changes: Unpack[CombatantChanges]) -> None:
    """It does nothing to a figure who is in no fight."""
    if encounter := encounter_of(table.state, figure_id):
        table.put(with_combatant(encounter, figure_id, **changes))
