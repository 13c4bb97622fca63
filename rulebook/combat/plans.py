"""A Move or an attack, worked out before it is made."""

from dataclasses import dataclass

from rulebook.board.action_points import cannot_afford
from rulebook.board.compulsions import forbidden
from rulebook.board.encounter import combatant_of, encounter_of
from rulebook.board.positions import in_the_way, place_on_map, routes_of, square_of
from rulebook.combat.attack import Attack, attack_cost
from rulebook.combat.movement import (
    Move,
    brings_them_closer,
    cost_of,
    stride,
)
from rulebook.exploring.sight import npcs_in
from rulebook.exploring.stealth import first_contact, watches
from rulebook.figures import Figure, Operator
from rulebook.maps.grid import Square
from rulebook.refusal import Refusal
from rulebook.secrecy import in_sight
from rulebook.state import State


@dataclass(frozen=True)
class Reach:
    """Where someone can get to within this turn."""

    costs: dict[Square, int]
    """The AP that it takes to get to each square, or to pass through it."""
    came_from: dict[Square, Square]
    taken: frozenset[Square]
    """They can pass through these, but not stop."""


def reach(state: State, figure: Figure) -> Reach:
    """Outside a fight that is anywhere, for nothing."""
    if not encounter_of(state, figure.id):
        routes = routes_of(state, figure)
        free = dict.fromkeys(routes.steps, 0)
        return Reach(free, routes.came_from, frozenset(in_the_way(state, figure)))
    pace = stride(state, figure)
    routes = routes_of(state, figure, most=pace * max(0, combatant_of(state, figure.id).ap))
    costs = {square: cost_of(steps or 1, pace) for square, steps in routes.steps.items() if pace}
    return Reach(costs, routes.came_from, frozenset(in_the_way(state, figure)))


@dataclass(frozen=True, kw_only=True)
class Plan:
    ap: int = 0
    why_not: str = ""
    overridable: bool = True
    affordable: bool = True
    squares: int = 0
    path: tuple[Square, ...] = ()
    """A Move's route, or the two ends of a line of fire."""
    blast: tuple[Square, ...] = ()
    caught: tuple[str, ...] = ()
    damage: str = ""
    watchers: tuple[str, ...] = ()
    """The names of the unaware NPCs in sight that a Move would have to slip past."""


def plan(state: State, command: Move | Attack) -> Plan:
    figure = state.get(Figure, command.actor)
    try:
        if isinstance(command, Move):
            return _plan_move(state, figure, command)
        return _plan_attack(state, figure, command)
    except Refusal as refusal:
        return Plan(why_not=refusal.message, overridable=False)


def _plan_move(state: State, figure: Figure, move: Move) -> Plan:
    walk = move.walk(state)
    is_free = not encounter_of(state, figure.id) or brings_them_closer(state, figure, move.to)
    bound = "" if is_free else forbidden(state, figure)
    return Plan(
        ap=walk.ap,
        affordable=not cannot_afford(state, figure, walk.ap),
        why_not=bound or cannot_afford(state, figure, walk.ap),
        squares=max(0, len(walk.path) - 1),
        path=walk.path,
        watchers=_watchers(state, figure, list(walk.path)),
    )


def _watchers(state: State, figure: Figure, path: list[Square]) -> tuple[str, ...]:
    where = place_on_map(state, figure)
    if where is None or not isinstance(figure, Operator):
        return ()
    return tuple(
        npc.handle
        for npc in npcs_in(state, figure.scene)
        if in_sight(state, npc) and watches(npc, figure)
        if (square := square_of(state, npc.id)) and first_contact(where[0], path, square)
    )


def _plan_attack(state: State, figure: Figure, attack: Attack) -> Plan:
    objections = attack.objections(state)
    cost = attack_cost(state, figure.id)
    start = square_of(state, figure.id)
    end = attack.aimed_at(state)
    bound = forbidden(state, figure, target=None if attack.square else attack.target)
    return Plan(
        ap=cost,
        affordable=not cannot_afford(state, figure, cost),
        why_not=bound or cannot_afford(state, figure, cost) or next(iter(objections.values()), ""),
        squares=start.distance(end) if start and end else 0,
        path=(start, end) if start and end else (),
        blast=tuple(attack.blast(state)),
        caught=tuple(victim.id for victim in attack.victims(state) if in_sight(state, victim)),
        damage=attack.arm(state).damage,
    )
