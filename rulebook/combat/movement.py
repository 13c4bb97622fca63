"""Move and Flee."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rulebook.board.action_points import require_able, spend_ap
from rulebook.board.actions import Action
from rulebook.board.compulsions import compulsion_of
from rulebook.board.encounter import change_combatant, combatant_of, encounter_of
from rulebook.board.positions import (
    blockers,
    in_the_way,
    place_on_map,
    routes_of,
    square_of,
    ways_of,
)
from rulebook.board.scene_maps import map_in
from rulebook.checks.stacks import stack_edges
from rulebook.combat.encounters import leave
from rulebook.combat_system import ANY_DISTANCE
from rulebook.dice.edges import BOOST, Kind
from rulebook.exploring.doors import DOOR_AP, require_thaw
from rulebook.exploring.walks import Gait, Moved, doors_on, walk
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
    pace = state.settings.system.stride(state, figure)
    if pace == ANY_DISTANCE or not state.settings.has.edge_dice:
        return pace
    signs = {Kind.BOOST: 1, Kind.BOTHER: -1}
    boosts += sum(signs.get(edge.kind, 0) * edge.amount for edge in stack_edges(figure))
    return max(0, pace + BOOST * boosts)


def within_reach(state: State, figure: Figure, ap: int) -> dict[Square, int]:
    """The steps to each square on which they could stop for so many AP, their own included."""
    steps = routes_of(state, figure, most=stride(state, figure) * max(0, ap)).steps
    taken = in_the_way(state, figure)
    return {square: count for square, count in steps.items() if square not in taken or not count}


def cost_of(steps: int, stride: int) -> int:
    return 0 if stride == ANY_DISTANCE else MOVE_AP * -(-steps // stride)


def cost_of_route(state: State, figure: Figure, path: Sequence[Square], stride: int) -> int:
    """Only an NPC's route leads through closed doors."""
    shown = map_in(state, figure.scene)
    doors = doors_on(shown, path).values() if shown and isinstance(figure, Npc) else ()
    opening = state.settings.system.price(DOOR_AP) * sum(map(len, doors))
    return cost_of(len(path) - 1, stride) + opening


def brings_them_closer(state: State, figure: Figure, square: Square | None) -> bool:
    """Whether a square is nearer to the edge they must flee by, or to whom they must attack."""
    compulsion = compulsion_of(state, figure)
    where = ways_of(state, figure)
    if not (compulsion and where and square):
        return False
    grid, here = where
    quarry = square_of(state, compulsion.target)
    goals = grid.edge if compulsion.flee else filter(None, [quarry])
    left = grid.steps_to(goals, blockers(state, figure))
    return square in left and left[square] < left.get(here, len(grid.floor))


@dataclass(frozen=True)
class Walk:
    path: tuple[Square, ...]
    ap: int


class Move(Action, tag="move"):
    """Spends as many Moves as the route takes. Outside a fight, a walk on a map is free.

    `to` is for a map. A walk can stop short, and then costs only what was walked.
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
            return self.price(state)

    def describe(self, state: State) -> str:
        return f"Move to {self.to}" if self.to else "Move"

    def refuse_as_an_order(self, state: State) -> None:
        where = ways_of(state, state.get(Figure, self.combatant))
        require_floor(where[0] if where else None, self.to, "actions")

    def destination(self, state: State, ap: int) -> Square | None:
        where = ways_of(state, state.get(Figure, self.combatant))
        return self.to if where and self.to in where[0].floor else None

    def walk(self, state: State) -> Walk:
        figure = state.get(Figure, self.combatant)
        where = ways_of(state, figure)
        is_fighting = encounter_of(state, figure.id) is not None
        pace = stride(state, figure, self.boosts - self.bothers)
        if is_fighting and not pace:
            raise Refusal(f"Bothers leave {figure.handle} no squares to move.")
        if where is None:
            if self.to:
                raise Refusal("This fight has no map, so a Move names no square.", field="to")
            return Walk((), self.price(state))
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
        path = tuple(routes.path(self.to))
        return Walk(path, cost_of_route(state, figure, path, pace) if is_fighting else 0)

    def apply(self, table: Table) -> None:
        figure = table.figure(self.combatant)
        is_free = self.turn is None and not encounter_of(table.state, figure.id)
        if is_free and place_on_map(table.state, figure):
            self._stroll(table, figure)
            return
        self.begin(table, "moves")
        planned = self.walk(table.state)
        pace = stride(table.state, figure, self.boosts - self.bothers)
        on_the_way = brings_them_closer(table.state, figure, self.to)
        before = combatant_of(table.state, figure.id)
        spend_ap(table, figure, planned.ap, self.turn, on_the_way=on_the_way)
        notes = []
        if pace != table.settings.system.stride(table.state, figure):
            notes.append(f"{pace} squares a Move")
        if before.cover:
            notes.append("out of cover")
        change_combatant(table, figure.id, cover=False)
        if not planned.path:
            note = " · ".join(notes)
            table.tell(Moved(subject=figure.id, name=figure.handle, path=(), ap=MOVE_AP, note=note))
            return
        gait = Gait(lambda steps: cost_of(steps, pace), tuple(notes), table.settings.words.points)
        walked = walk(table, figure, planned.path, gait)
        spent = gait.cost(walked.steps) + table.settings.system.price(DOOR_AP) * walked.doors
        change_combatant(
            table, figure.id, ap=max(0, before.ap - spent), cover=before.cover and not walked.steps
        )

    def _stroll(self, table: Table, figure: Figure) -> None:
        table.head("moves", figure)
        require_thaw(table, figure)
        require_able(table, figure)
        walk(table, figure, self.walk(table.state).path, Gait())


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
