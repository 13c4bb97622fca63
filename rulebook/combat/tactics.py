"""Getting somewhere with the AP that are left: the moves behind stances, orders and compulsions."""

from collections.abc import Collection

from rulebook.board.encounter import combatant_of
from rulebook.board.positions import (
    blockers,
    in_the_way,
    place_on_map,
    routes_of,
    square_of,
    ways_of,
)
from rulebook.combat.attack import attack_cost, out_of_reach
from rulebook.combat.defenses import TakeCover, no_cover_at_hand
from rulebook.combat.movement import (
    Flee,
    Move,
    cost_of,
    cost_of_route,
    not_at_the_edge,
    stride,
    within_reach,
)
from rulebook.figures import Figure
from rulebook.maps.grid import Square
from rulebook.sheet.weapons import Weapon
from rulebook.state import State
from rulebook.table import Table


def ap_of(state: State, figure: Figure) -> int:
    return combatant_of(state, figure.id).ap


def can_hit(state: State, figure: Figure, target: Figure, weapon: Weapon) -> bool:
    where = place_on_map(state, figure)
    end = square_of(state, target.id)
    return not (where and end and out_of_reach(*where, end, weapon))


def firing_square(state: State, figure: Figure, target: Figure, weapon: Weapon) -> Square | None:
    """The nearest square that they can reach and still afford the attack from."""
    where = place_on_map(state, figure)
    end = square_of(state, target.id)
    if not (where and end):
        return None
    spare = ap_of(state, figure) - attack_cost(state, figure.id)
    if where[1].distance(end) > weapon.reach + stride(state, figure) * max(0, spare):
        return None
    squares = within_reach(state, figure, spare)
    return next(
        (square for square in squares if not out_of_reach(where[0], square, end, weapon)), None
    )


def walk_to(table: Table, figure: Figure, square: Square | None) -> bool:
    """Returns whether they moved. Doors on the way can leave them short of the square."""
    if square is None or square == square_of(table.state, figure.id):
        return False
    if not table.attempt(Move(combatant=figure.id, to=square)):
        return True
    state = table.state
    path = routes_of(state, figure, goal=square).path(square)
    taken = in_the_way(state, figure)
    for end in range(len(path) - 1, 1, -1):
        cost = cost_of_route(state, figure, path[:end], stride(state, figure) or 1)
        if path[end - 1] not in taken and cost <= ap_of(state, figure):
            return not table.attempt(Move(combatant=figure.id, to=path[end - 1]))
    return False


def square_toward(
    state: State, figure: Figure, goals: Collection[Square], ap: int
) -> Square | None:
    """The square nearest to one of the goals that they can reach for so many AP."""
    if not (where := ways_of(state, figure)):
        return None
    grid = where[0]
    reachable = within_reach(state, figure, ap)
    left = grid.steps_to(goals, blockers(state, figure))
    if where[1] not in left:  # Enemies hold every way, so walk up to them.
        left = grid.steps_to(goals)
    return min(reachable, key=lambda square: left.get(square, len(grid.floor)))


def head_for(table: Table, figure: Figure, goals: Collection[Square], ap: int) -> bool:
    return walk_to(table, figure, square_toward(table.state, figure, goals, ap))


def close_on(table: Table, figure: Figure, target: Figure, ap: int) -> bool:
    square = square_of(table.state, target.id)
    return bool(square and head_for(table, figure, [square], ap))


def get_in_reach(table: Table, figure: Figure, target: Figure, weapon: Weapon) -> bool:
    """Says whether they can now attack. If they cannot this turn, they spend it closing in."""
    if not can_hit(table.state, figure, target, weapon):
        square = firing_square(table.state, figure, target, weapon)
        if not walk_to(table, figure, square):
            close_on(table, figure, target, ap_of(table.state, figure))
    affordable = ap_of(table.state, figure) >= attack_cost(table.state, figure.id)
    return affordable and can_hit(table.state, figure, target, weapon)


def _free(state: State, figure: Figure, squares: frozenset[Square]) -> list[Square]:
    return sorted(squares.difference(in_the_way(state, figure)))


def square_toward_cover(state: State, figure: Figure, ap: int) -> Square | None:
    """The square nearest to cover that they can reach for so many AP. None if it is at hand."""
    where = place_on_map(state, figure)
    if where is None or not no_cover_at_hand(state, figure):
        return None
    return square_toward(state, figure, _free(state, figure, where[0].sheltered), ap)


def short_of_cover(state: State, figure: Figure, ap: int) -> str:
    """Why so many AP would not get them into cover, if they would not."""
    needed = TakeCover.price(state)
    where = place_on_map(state, figure)
    if where and no_cover_at_hand(state, figure):
        steps = routes_of(state, figure).steps
        pace = stride(state, figure)
        walks = [steps[at] for at in _free(state, figure, where[0].sheltered) if at in steps]
        if not (walks and pace):
            return "There is no cover to get to."
        needed += cost_of(min(walks), pace)
    if ap >= needed:
        return ""
    worded = state.settings.words.ap
    return f"Reaching cover and taking it needs {worded(needed)}, and there is {worded(ap)} for it."


def get_to_cover(table: Table, figure: Figure, ap: int) -> bool:
    """Spends up to so many AP. Says whether they are in cover."""
    floor = ap_of(table.state, figure) - ap
    walk_to(table, figure, square_toward_cover(table.state, figure, ap))
    if ap_of(table.state, figure) - TakeCover.price(table.state) >= floor:
        table.attempt(TakeCover(combatant=figure.id))
    return combatant_of(table.state, figure.id).cover


def run_for_it(table: Table, figure: Figure) -> None:
    if (where := place_on_map(table.state, figure)) and not_at_the_edge(table.state, figure):
        goals = _free(table.state, figure, where[0].edge)
        head_for(table, figure, goals, ap_of(table.state, figure))
    if ap_of(table.state, figure) >= Flee.price(table.state):
        table.attempt(Flee(combatant=figure.id))
