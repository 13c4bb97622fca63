"""The actions that orders are made of, and the board as it would be after some of them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Unpack

from pydantic import ValidationError

from rulebook.board.encounter import (
    ACTION_POINTS,
    CombatantChanges,
    combatant_of,
    encounter_of,
    with_combatant,
)
from rulebook.board.positions import next_to, place_on_map, routes_of
from rulebook.checks.helping import HELPING_HAND_AP
from rulebook.combat.attack import ATTACK_AP, Attack, attack_cost
from rulebook.combat.defenses import FULL_DEFENSE_AP, TAKE_COVER_AP, TakeCover, no_cover_at_hand
from rulebook.combat.first_aid import FIRST_AID_AP
from rulebook.combat.movement import FLEE_AP, MOVE_AP, Move, cost_of, stride
from rulebook.combat.programs import DEPLOY_AP, Deploy
from rulebook.combat.skill_action import UseSkill, skill_cost
from rulebook.combat.tactics import short_of_cover, square_toward, square_toward_cover
from rulebook.figures import Figure
from rulebook.invalid import refusal_for
from rulebook.maps.grid import Square
from rulebook.nerve.recovery import GIVING_AP
from rulebook.pace.intentions import CloseOn, GetToCover, Intention
from rulebook.refusal import Refusal
from rulebook.sheet.terms import skill_label
from rulebook.state import State
from rulebook.table import Command, FigureCommand
from rulebook.tagged import Json

# For each action: what it is called, its least AP, and the fields that name who acts and on whom.
ACTIONS = {
    "attack": ("Attack", ATTACK_AP, "attacker", "target"),
    "move": ("Move", MOVE_AP, "combatant", ""),
    "close_on": ("Close on", MOVE_AP, "combatant", "target"),
    "get_to_cover": ("Get to cover", TAKE_COVER_AP, "combatant", ""),
    "take_cover": ("Take Cover", TAKE_COVER_AP, "combatant", ""),
    "full_defense": ("Full Defense", FULL_DEFENSE_AP, "combatant", ""),
    "use_skill": ("Use", 0, "operator", ""),
    "deploy": ("Deploy", DEPLOY_AP, "combatant", "target"),
    "first_aid": ("First aid for", FIRST_AID_AP, "combatant", "patient"),
    "helping_hand": ("Helping Hand for", HELPING_HAND_AP, "helper", "operator"),
    "give_conviction": ("Give Conviction to", GIVING_AP, "giver", "operator"),
    "flee": ("Flee", FLEE_AP, "combatant", ""),
    "end_turn": ("End the turn", 0, "combatant", ""),
}


def actor_field(tag: str) -> str:
    return ACTIONS[tag][2]


def aimed_at(action: FigureCommand) -> str | None:
    return getattr(action, ACTIONS[action.tag][3], None)


def read_action(data: Json, figure_id: str) -> FigureCommand:
    """The field that names who acts can be left out."""
    tag = data.get("type")
    if not isinstance(tag, str) or tag not in ACTIONS:
        raise Refusal(f"Each action has a type, one of: {', '.join(ACTIONS)}.", field="actions")
    try:
        action = Command.load({actor_field(tag): figure_id, **data, "turn": None})
    except ValidationError as invalid:
        raise Refusal(f"In {tag}: {refusal_for(invalid).message}", field="actions") from None
    assert isinstance(action, FigureCommand)
    if action.actor != figure_id:
        raise Refusal("Orders can only hold that combatant’s own actions.", field="actions")
    if action.faces or action.override or action.says:
        raise Refusal("An order takes no faces, override or post of its own.", field="actions")
    return action


def cost(state: State, action: FigureCommand) -> int:
    if isinstance(action, Attack):
        return attack_cost(state, action.actor)
    if isinstance(action, UseSkill):
        return action.ap or skill_cost(state, action.actor, action.skill)
    if isinstance(action, Move):
        with suppress(Refusal):  # The way may be open by the time that it is tried.
            return action.walk(state).ap
    return ACTIONS[action.tag][1]


def _name_of(state: State, figure_id: str | None) -> str:
    figure = state.find(Figure, figure_id)
    if figure and not figure.hidden:
        return figure.handle
    return "someone who is gone" * bool(figure_id)


def describe(state: State, action: FigureCommand) -> str:
    name, whom = ACTIONS[action.tag][0], _name_of(state, aimed_at(action))
    match action:
        case Attack():
            named = filter(None, (whom, *(_name_of(state, each) for each in action.targets)))
            with suppress(Refusal):
                return f"{name} {action.square or ', '.join(named)} with {action.arm(state).name}"
        case Move(to=Square()):
            return f"{name} to {action.to}"
        case UseSkill():
            return f"{name} {skill_label(action.skill)}"
        case Deploy():
            with suppress(Refusal):
                return f"{name} {action.loaded(state).name}" + f" at {whom}" * bool(whom)
            return f"{name} a program"
    return f"{name} {whom}".strip()


def _with(state: State, figure: Figure, **changes: Unpack[CombatantChanges]) -> State:
    encounter = encounter_of(state, figure.id)
    assert encounter is not None
    encounter = with_combatant(encounter, figure.id, **changes)
    return state.including(replace(encounter, active=figure.id))


def ap_for(state: State, intention: Intention, later: Iterable[FigureCommand]) -> int:
    """What an intention may spend: what it names, or else what the later actions leave."""
    left = combatant_of(state, intention.actor).ap
    if intention.ap:
        return min(intention.ap, left)
    return max(1, left - sum(cost(state, each) for each in later))


def _at_their_turn(state: State, figure: Figure) -> State:
    return _with(state, figure, ap=ACTION_POINTS - combatant_of(state, figure.id).knocked_down)


def _destination(state: State, figure: Figure, action: FigureCommand, ap: int) -> Square | None:
    """Where an action would take them, if anywhere. An intention walks for up to so many AP."""
    square = None
    if isinstance(action, Move):
        where = place_on_map(state, figure)
        square = action.to if where and action.to in where[0].floor else None
    elif isinstance(action, GetToCover):
        square = square_toward_cover(state, figure, ap)
    elif isinstance(action, CloseOn) and (target := state.find(Figure, action.target)):
        goal = combatant_of(state, target.id).square
        if goal and not target.hidden and not next_to(state, figure, target):
            square = square_toward(state, figure, [goal], ap)
    return None if square == combatant_of(state, figure.id).square else square


def _after(state: State, figure: Figure, action: FigureCommand, ap: int) -> State:
    """The board after an action that takes so many AP."""
    place, square = combatant_of(state, figure.id), _destination(state, figure, action, ap)
    if isinstance(action, GetToCover):
        cover = not short_of_cover(state, figure, ap)
    else:
        cover = isinstance(action, TakeCover) or (place.cover and not square)
    return _with(state, figure, ap=place.ap - ap, square=square or place.square, cover=cover)


def rehearsed(state: State, figure: Figure, orders: Iterable[FigureCommand]) -> State:
    """As if it were their turn and they had got this far. Nothing is rolled, nobody else moves.

    An intention gets its least AP, since the action that is planned next may take the rest.
    """
    state = _at_their_turn(state, figure)
    for action in orders:
        state = _after(state, figure, action, cost(state, action))
    return state


def _ap_spent(state: State, figure: Figure, intention: Intention, most: int) -> int:
    square, walking = _destination(state, figure, intention, most), 0
    if square:
        walking = cost_of(routes_of(state, figure).steps[square], stride(state, figure))
    if isinstance(intention, GetToCover) and not short_of_cover(state, figure, most):
        return walking + TAKE_COVER_AP
    return walking


def cover_warning(state: State, figure: Figure, orders: Sequence[FigureCommand]) -> str:
    """Why orders that seek cover would end without it, on the board as it is now."""
    if not any(isinstance(each, GetToCover | TakeCover) for each in orders):
        return ""
    state, why_not = _at_their_turn(state, figure), ""
    for index, action in enumerate(orders):
        ap = cost(state, action)
        if isinstance(action, Intention):
            most = ap_for(state, action, orders[index + 1 :])
            ap = _ap_spent(state, figure, action, most)
            if isinstance(action, GetToCover):
                why_not = short_of_cover(state, figure, most)
        elif isinstance(action, TakeCover):
            why_not = no_cover_at_hand(state, figure)
        if _destination(state, figure, action, ap) and not isinstance(action, GetToCover):
            why_not = why_not or "Moving afterwards leaves it."
        state = _after(state, figure, action, ap)
    return f"{figure.handle} will not end in cover. {why_not}" if why_not else ""
