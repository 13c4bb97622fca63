"""Who stands where, and what follows from it. With no map, everyone is in reach of everyone."""

from collections.abc import Iterable
from typing import TypeVar

from rulebook.board.encounter import Encounter, change_combatant, combatant_of, encounter_of
from rulebook.figures import Figure, Operator
from rulebook.maps.grid import Grid, Routes, Square, Terrain
from rulebook.secrecy import in_sight
from rulebook.state import State
from rulebook.table import Table

NEARBY = 10
F = TypeVar("F", bound=Figure)


def place_on_map(state: State, figure: Figure) -> tuple[Grid, Square] | None:
    """The map that they are on, and their square."""
    encounter = encounter_of(state, figure.id)
    square = combatant_of(state, figure.id).square
    return (encounter.grid, square) if encounter and encounter.grid and square else None


def distance(state: State, one: Figure, other: Figure) -> int:
    """The distance is in squares, and is 0 unless both are on a map."""
    here, there = (combatant_of(state, figure.id).square for figure in (one, other))
    return here.distance(there) if here and there else 0


def next_to(state: State, one: Figure, other: Figure) -> bool:
    """Whether they could touch: a square apart at most, with no wall between them."""
    where = place_on_map(state, one)
    there = combatant_of(state, other.id).square
    if where is None or there is None:
        return True
    grid, here = where
    return grid.can_touch(here, there)


def not_in_one_fight(state: State, actor: Figure, other: Figure) -> str:
    """Why one cannot act on the other. From outside a fight it would cost no AP."""
    own, theirs = (encounter_of(state, figure.id) for figure in (actor, other))
    if own is theirs:
        return ""
    if own:
        return f"{other.handle} is not in this fight."
    return f"{other.handle} is in a fight, and {actor.handle} is not. Control can bring them in."


def by_distance(state: State, figure: Figure, others: Iterable[F]) -> list[F]:
    return sorted(others, key=lambda other: distance(state, figure, other))


def nearby(state: State, operator: Operator) -> list[Operator]:
    """The conscious allies who are near, with the nearest first."""
    awake = (ally for ally in state.allies(operator) if ally.conscious)
    near = (ally for ally in awake if distance(state, operator, ally) <= NEARBY)
    return by_distance(state, operator, near)


def others_in_the_fight(state: State, figure: Figure) -> list[Figure]:
    """The living whom they can see, nearest first."""
    encounter = encounter_of(state, figure.id)
    figures = encounter.figures(state) if encounter else []
    seen = (
        other
        for other in figures
        if other.id != figure.id and not other.dead and in_sight(state, other)
    )
    return by_distance(state, figure, seen)


def enemies(state: State, figure: Figure) -> list[Figure]:
    """The enemies who are still standing, with the nearest first."""
    encounter = encounter_of(state, figure.id)
    figures = encounter.figures(state) if encounter else []
    opposed = (other for other in figures if other.id != figure.id and figure.opposes(other))
    seen = (other for other in opposed if other.conscious and in_sight(state, other))
    return by_distance(state, figure, seen)


def occupants(state: State, encounter: Encounter) -> dict[Square, Figure]:
    """Who stands on each square. The dead are left out, since they can be stepped over."""
    pairs = zip(encounter.combatants, encounter.figures(state), strict=True)
    return {place.square: figure for place, figure in pairs if place.square and not figure.dead}


def in_the_way(state: State, mover: Figure) -> dict[Square, Figure]:
    """Whom the mover knows to be there. A route around a hidden NPC would give it away."""
    encounter = encounter_of(state, mover.id)
    return {
        square: figure
        for square, figure in (occupants(state, encounter) if encounter else {}).items()
        if figure.id != mover.id and (in_sight(state, figure) or not mover.with_squad)
    }


def blockers(state: State, mover: Figure) -> set[Square]:
    """Allies and the fallen can be passed, though nobody stops on them."""
    others = in_the_way(state, mover).items()
    return {square for square, other in others if other.conscious and mover.opposes(other)}


def routes_of(
    state: State, mover: Figure, most: int | None = None, goal: Square | None = None
) -> Routes:
    where = place_on_map(state, mover)
    return (
        where[0].routes([where[1]], blockers(state, mover), most, goal) if where else Routes({}, {})
    )


def find_room(table: Table, figure: Figure, near: Square | None = None) -> None:
    """Put them on the free square nearest to one, or else on their own side's part of the map."""
    encounter = encounter_of(table.state, figure.id)
    if not (encounter and (grid := encounter.grid)):
        return
    taken = {
        combatant.square
        for combatant in encounter.combatants
        if combatant.square and combatant.id != figure.id and not table.figure(combatant.id).dead
    }
    if near is None and figure.with_squad:
        starts = grid.all(Terrain.START) or [Square(0, grid.height // 2)]
        near = next((square for square in starts if square not in taken), starts[0])
    change_combatant(table, figure.id, square=grid.free_square(taken, near or grid.far_side))
