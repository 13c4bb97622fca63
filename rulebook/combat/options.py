"""What a combatant can do on their turn, and a Move or an attack worked out before it is made."""

from dataclasses import dataclass

from rulebook.board.action_points import cannot_afford
from rulebook.board.compulsions import forbidden
from rulebook.board.encounter import combatant_of, encounter_of
from rulebook.board.positions import nearby, others_in_the_fight, place_on_map, routes_of
from rulebook.checks.helping import HELPING_HAND_AP
from rulebook.combat.attack import Attack, attack_cost
from rulebook.combat.defenses import FULL_DEFENSE_AP, TAKE_COVER_AP, no_cover_at_hand
from rulebook.combat.first_aid import FIRST_AID_AP, needs_no_aid, too_far_to_aid
from rulebook.combat.movement import (
    FLEE_AP,
    MOVE_AP,
    Move,
    brings_them_closer,
    cost_of,
    not_at_the_edge,
    stride,
)
from rulebook.combat.programs import DEPLOY_AP
from rulebook.combat.skill_action import QUICK_AP, SKILL_AP
from rulebook.figures import Figure, Operator
from rulebook.maps.grid import Square
from rulebook.nerve.recovery import GIVING_AP
from rulebook.refusal import Refusal
from rulebook.state import State


@dataclass(frozen=True)
class Option:
    command: str
    name: str
    ap: int
    why_not: str


def options(state: State, figure: Figure) -> list[Option]:
    """Every action but those that are aimed: an attack, and a Move on a map."""

    def option(command: str, name: str, ap: int, reason: str = "") -> Option:
        bound = forbidden(state, figure, flee=command == "flee")
        return Option(command, name, ap, bound or cannot_afford(state, figure, ap) or reason)

    encounter, in_cover = encounter_of(state, figure.id), combatant_of(state, figure.id).cover
    no_cover = "Already in cover." if in_cover else no_cover_at_hand(state, figure)
    found = [] if place_on_map(state, figure) else [option("move", "Move", MOVE_AP)]
    found += [
        option("take_cover", "Take Cover", TAKE_COVER_AP, no_cover),
        option("full_defense", "Full Defense", FULL_DEFENSE_AP),
        option(
            "use_skill", "Skill", QUICK_AP if encounter and encounter.quick_skills else SKILL_AP
        ),
        option("deploy", "Program", DEPLOY_AP, "No program on the sheet." * (not figure.programs)),
        option("first_aid", "First aid", FIRST_AID_AP, _nobody_to_aid(state, figure)),
    ]
    if isinstance(figure, Operator):
        awake = any(each.conscious or each.presence for each in state.allies(figure))
        alone = "No squadmate is awake and near."
        found += [
            option("helping_hand", "Helping Hand", HELPING_HAND_AP, alone * (not awake)),
            option(
                "give_conviction", "Give Conviction", GIVING_AP, alone * (not nearby(state, figure))
            ),
        ]
    return [*found, option("flee", "Flee", FLEE_AP, not_at_the_edge(state, figure))]


def _nobody_to_aid(state: State, medic: Figure) -> str:
    # Whether an NPC is at full HP is one of its numbers, so only the bleeding ones count here.
    patients = [
        each
        for each in (medic, *others_in_the_fight(state, medic))
        if each.bleeding or (each.open_book and not needs_no_aid(state, each))
    ]
    if not patients and medic.with_squad:
        return "Nobody needs it."
    return min((too_far_to_aid(state, medic, each) for each in patients), key=bool, default="")


def reach(state: State, figure: Figure) -> dict[Square, int]:
    """The AP that it takes to get to each square within this turn, or to pass through it."""
    pace = stride(state, figure)
    routes = routes_of(state, figure, most=pace * max(0, combatant_of(state, figure.id).ap))
    return {square: cost_of(steps or 1, pace) for square, steps in routes.steps.items() if pace}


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
    bound = "" if brings_them_closer(state, figure, move.to) else forbidden(state, figure)
    return Plan(
        ap=walk.ap,
        affordable=not cannot_afford(state, figure, walk.ap),
        why_not=bound or cannot_afford(state, figure, walk.ap),
        squares=max(0, len(walk.path) - 1),
        path=walk.path,
    )


def _plan_attack(state: State, figure: Figure, attack: Attack) -> Plan:
    objections, cost = attack.objections(state), attack_cost(state, figure.id)
    start, end = combatant_of(state, figure.id).square, attack.aimed_at(state)
    bound = forbidden(state, figure, target=None if attack.square else attack.target)
    return Plan(
        ap=cost,
        affordable=not cannot_afford(state, figure, cost),
        why_not=bound or cannot_afford(state, figure, cost) or next(iter(objections.values()), ""),
        squares=start.distance(end) if start and end else 0,
        path=(start, end) if start and end else (),
        blast=tuple(attack.blast(state)),
        caught=tuple(each.id for each in attack.victims(state) if not each.hidden),
        damage=attack.arm(state).damage,
    )
