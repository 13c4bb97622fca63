"""Move and Flee."""

from dataclasses import dataclass
from typing import ClassVar

from rulebook.board.action_points import spend_ap
from rulebook.board.actions import Action
from rulebook.board.compulsions import compulsion_of
from rulebook.board.encounter import change_combatant, combatant_of, encounter_of
from rulebook.board.positions import (
    blockers,
    find_room,
    in_the_way,
    occupants,
    place_on_map,
    routes_of,
)
from rulebook.checks.stacks import stack_edges
from rulebook.combat.encounters import leave
from rulebook.combat.hiding import reveal
from rulebook.dice.edges import BOOST, Kind
from rulebook.events import Event, Line
from rulebook.figures import Figure, Npc
from rulebook.limits import Count
from rulebook.maps.grid import Square, require_floor
from rulebook.refusal import Refusal
from rulebook.state import State
from rulebook.table import Table

MOVE_AP = 1
FLEE_AP = 1


def stride(state: State, figure: Figure, boosts: int = 0) -> int:
    """The squares that one Move covers. `boosts` is net of Bothers."""
    signs = {Kind.BOOST: 1, Kind.BOTHER: -1}
    boosts += sum(signs.get(edge.kind, 0) * edge.amount for edge in stack_edges(figure))
    return max(0, state.settings.move_squares + BOOST * boosts)


def within_reach(state: State, figure: Figure, ap: int) -> dict[Square, int]:
    """The steps to each square on which they could stop for so many AP, their own included."""
    steps = routes_of(state, figure, most=stride(state, figure) * max(0, ap)).steps
    taken = in_the_way(state, figure)
    return {square: count for square, count in steps.items() if square not in taken or not count}


def cost_of(steps: int, stride: int) -> int:
    return MOVE_AP * -(-steps // stride)


def brings_them_closer(state: State, figure: Figure, square: Square | None) -> bool:
    """Whether a square is nearer to the edge they must flee by, or to whom they must attack."""
    compulsion = compulsion_of(state, figure)
    where = place_on_map(state, figure)
    if not (compulsion and where and square):
        return False
    grid, here = where
    quarry = combatant_of(state, compulsion.target or "").square
    goals = grid.edge if compulsion.flee else filter(None, [quarry])
    left = grid.steps_to(goals, blockers(state, figure))
    return square in left and left[square] < left.get(here, len(grid.floor))


class Moved(Event, tag="moved"):
    numbers_are_public: ClassVar[bool] = True

    subject: str
    name: str
    path: tuple[Square, ...]
    """It is empty if there is no map."""
    ap: int
    note: str = ""

    def line(self) -> Line:
        where = f" from {self.path[0]} to {self.path[-1]}" if self.path else ""
        cost = f"{self.ap} AP" if self.ap > MOVE_AP else ""
        note = " · ".join(filter(None, (cost, self.note)))
        return Line(text=f"{self.name} moves{where}.", note=note)


@dataclass(frozen=True)
class Walk:
    path: tuple[Square, ...]
    ap: int


class Move(Action, tag="move"):
    """Spends as many Moves as the route takes.

    `to` is for a map.
    """

    label: ClassVar[str] = "Move"
    is_routine: ClassVar[bool] = True
    least_ap: ClassVar[int] = MOVE_AP
    button_order: ClassVar[int | None] = 10

    to: Square | None = None
    boosts: Count = 0
    bothers: Count = 0

    @classmethod
    def is_offered_to(cls, state: State, figure: Figure) -> bool:
        """On a map, one moves by choosing a square."""
        return place_on_map(state, figure) is None

    def cost(self, state: State) -> int:
        try:
            return self.walk(state).ap
        except Refusal:  # The way may be open by the time that it is tried.
            return MOVE_AP

    def describe(self, state: State) -> str:
        return f"Move to {self.to}" if self.to else "Move"

    def refuse_as_an_order(self, state: State) -> None:
        encounter = encounter_of(state, self.combatant)
        require_floor(encounter.grid if encounter else None, self.to, "actions")

    def destination(self, state: State, ap: int) -> Square | None:
        where = place_on_map(state, state.get(Figure, self.combatant))
        return self.to if where and self.to in where[0].floor else None

    def walk(self, state: State) -> Walk:
        figure = state.get(Figure, self.combatant)
        where = place_on_map(state, figure)
        pace = stride(state, figure, self.boosts - self.bothers)
        if not pace:
            raise Refusal(f"Bothers leave {figure.handle} no squares to move.")
        if where is None:
            if self.to:
                raise Refusal("This fight has no map, so a Move names no square.", field="to")
            return Walk((), MOVE_AP)
        if self.to is None:
            raise Refusal("Say which square to move to.", field="to")
        routes = routes_of(state, figure, goal=self.to)
        other = in_the_way(state, figure).get(self.to)
        if objection := (
            where[0].objection(self.to)
            or (self.to == where[1] and f"{figure.handle} is already on {self.to}.")
            or (other and f"{other.handle} is on {self.to}.")
            or (self.to not in routes.steps and f"Walls or enemies block every way to {self.to}.")
        ):
            raise Refusal(objection, field="to")
        return Walk(tuple(routes.path(self.to)), cost_of(routes.steps[self.to], pace))

    def apply(self, table: Table) -> None:
        figure, encounter = self.begin(table, "moves")
        walk = self.walk(table.state)
        pace = stride(table.state, figure, self.boosts - self.bothers)
        on_the_way = brings_them_closer(table.state, figure, self.to)
        spend_ap(table, figure, walk.ap, self.turn, on_the_way=on_the_way)
        notes = []
        if pace != table.settings.move_squares:
            notes.append(f"{pace} squares a Move")
        if combatant_of(table.state, figure.id).cover:
            notes.append("out of cover")
        found = occupants(table.state, encounter).get(self.to) if self.to else None
        change_combatant(table, figure.id, square=self.to, cover=False)
        note = " · ".join(notes)
        table.tell(
            Moved(subject=figure.id, name=figure.handle, path=walk.path, ap=walk.ap, note=note)
        )
        if isinstance(found, Npc):
            find_room(table, found, self.to)
            reveal(table, found)


def not_at_the_edge(state: State, figure: Figure) -> str:
    where = place_on_map(state, figure)
    if where and where[1] not in where[0].edge:
        return "Reach the edge of the map first."
    return ""


class Flee(Action, tag="flee"):
    """Leaves the fight; on a map, from its edge."""

    label: ClassVar[str] = "Flee"
    least_ap: ClassVar[int] = FLEE_AP
    button_order: ClassVar[int | None] = 100
    confirm: ClassVar[str] = "Leave the fight?"
    is_flight: ClassVar[bool] = True

    @classmethod
    def why_not(cls, state: State, figure: Figure) -> str:
        return not_at_the_edge(state, figure)

    def apply(self, table: Table) -> None:
        figure, _ = self.begin(table, "flees")
        self.pay(table)
        table.forbid(not_at_the_edge(table.state, figure))
        leave(table, figure)
