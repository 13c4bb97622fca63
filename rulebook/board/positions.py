"""Who stands where, and what follows from it. With no map, everyone is in reach of everyone."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from rulebook.board.encounter import Encounter, change_combatant, encounter_in, encounter_of
from rulebook.board.scene_maps import SceneMap, known_map, map_in, situation_in
from rulebook.figures import Figure, Npc, Operator
from rulebook.maps.grid import Grid, Routes, Square, Terrain
from rulebook.secrecy import in_sight
from rulebook.state import State
from rulebook.table import Table

NEARBY = 10
F = TypeVar("F", bound=Figure)


def square_of(state: State, figure_id: str | None) -> Square | None:
    for fight in state.all(Encounter):
        if place := fight.combatant(figure_id):
            return place.square
    figure = state.find(Figure, figure_id)
    if figure is None:
        return None
    situation = situation_in(state, figure.scene)
    return situation.tokens.get(figure.id) if situation else None


def squares_in(state: State, scene_id: str | None) -> dict[str, Square]:
    """Where everyone on a Scene's map stands, by id. Combatants are in their order of joining."""
    fight = encounter_in(state, scene_id)
    situation = situation_in(state, scene_id)
    squares = {one.id: one.square for one in (fight.combatants if fight else ()) if one.square}
    for figure_id, square in situation.tokens.items() if situation else ():
        figure = state.find(Figure, figure_id)
        if figure and figure.scene == scene_id:
            squares.setdefault(figure_id, square)
    return squares


def put_on(table: Table, figure: Figure, square: Square) -> None:
    if encounter_of(table.state, figure.id):
        change_combatant(table, figure.id, square=square)
    elif situation := situation_in(table.state, figure.scene):
        table.change(situation, tokens={**situation.tokens, figure.id: square})


def place_on_map(state: State, figure: Figure) -> tuple[Grid, Square] | None:
    """The map that they are on, as they know it, and their square. NPCs know all of it."""
    shown = map_in(state, figure.scene)
    square = square_of(state, figure.id)
    if shown is None or square is None:
        return None
    return (known_map(state, shown) if isinstance(figure, Operator) else shown).ground, square


def ways_of(state: State, figure: Figure) -> tuple[Grid, Square] | None:
    """`place_on_map`, for finding routes: an NPC opens doors on its way."""
    where = place_on_map(state, figure)
    shown = map_in(state, figure.scene)
    return (shown.passable, where[1]) if where and shown and isinstance(figure, Npc) else where


def distance(state: State, one: Figure, other: Figure) -> int:
    """The distance is in squares, and is 0 unless both are on a map."""
    here = square_of(state, one.id)
    there = here and square_of(state, other.id)
    return here.distance(there) if here and there else 0


def next_to(state: State, one: Figure, other: Figure) -> bool:
    """Whether they could touch: a square apart at most, with no wall between them."""
    where = place_on_map(state, one)
    there = square_of(state, other.id)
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
    here = square_of(state, figure.id)
    if here is None:
        return list(others)
    return sorted(others, key=lambda other: here.distance(square_of(state, other.id) or here))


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
    """The enemies who are still standing, nearest first. In fog an NPC has only its own eyes."""
    encounter = encounter_of(state, figure.id)
    figures = encounter.figures(state) if encounter else []
    opposed = (other for other in figures if other.id != figure.id and figure.opposes(other))
    standing = [other for other in opposed if other.conscious and not other.hidden]
    shown = map_in(state, figure.scene)
    here = square_of(state, figure.id)
    if shown and here and shown.fittings.fog and not figure.with_squad:
        view = shown.in_view(here)
        seen = [other for other in standing if square_of(state, other.id) in view]
    else:
        seen = [other for other in standing if in_sight(state, other)]
    return by_distance(state, figure, seen)


def occupants(state: State, scene_id: str | None) -> Mapping[Square, Figure]:
    """Who stands on each square. The dead are left out, since they can be stepped over."""
    return state.once(_occupants, scene_id)


def _occupants(state: State, scene_id: str | None) -> Mapping[Square, Figure]:
    living = {figure.id: figure for figure in state.all(Figure) if not figure.dead}
    return {at: living[key] for key, at in squares_in(state, scene_id).items() if key in living}


def in_the_way(state: State, mover: Figure) -> dict[Square, Figure]:
    """Whom the mover knows to be there. A route around a hidden NPC would give it away."""
    knows_all = not mover.with_squad
    return {
        square: figure
        for square, figure in occupants(state, mover.scene).items()
        if figure.id != mover.id and (knows_all or in_sight(state, figure))
    }


def blockers(state: State, mover: Figure) -> frozenset[Square]:
    """Allies and the fallen can be passed, though nobody stops on them."""
    return state.once(_blockers, mover.id)


def _blockers(state: State, mover_id: str) -> frozenset[Square]:
    mover = state.get(Figure, mover_id)
    others = in_the_way(state, mover).items()
    return frozenset(at for at, other in others if mover.opposes(other) and other.conscious)


def routes_of(
    state: State, mover: Figure, most: int | None = None, goal: Square | None = None
) -> Routes:
    where = ways_of(state, mover)
    return (
        where[0].routes([where[1]], blockers(state, mover), most, goal) if where else Routes({}, {})
    )


def find_room(table: Table, figure: Figure, near: Square | None = None) -> None:
    """Put them on the free square nearest to one, or else on their own side's part of the map."""
    shown = map_in(table.state, figure.scene)
    if shown is None:
        return
    grid = shown.ground
    others = squares_in(table.state, figure.scene).items()
    taken = {at for key, at in others if key != figure.id and not table.figure(key).dead}
    if near is None and figure.with_squad:
        starts = grid.all(Terrain.START) or [_where_the_squad_is(table.state, shown)]
        near = next((square for square in starts if square not in taken), starts[0])
    put_on(table, figure, grid.free_square(taken, near or grid.far_side))


def _where_the_squad_is(state: State, shown: SceneMap) -> Square:
    """On a Scene's map a latecomer joins the others, who may be behind many doors by now."""
    squares = (square_of(state, operator.id) for operator in state.cast(shown.scene))
    joined = next(filter(None, squares), None) if situation_in(state, shown.scene) else None
    return joined or Square(0, shown.grid.height // 2)
