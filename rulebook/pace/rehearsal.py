"""The actions that orders are made of, and the board as it would be after some of them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Unpack

from pydantic import ValidationError

from rulebook.board.actions import FightAction, fight_actions
from rulebook.board.encounter import (
    CombatantChanges,
    combatant_of,
    encounter_of,
    points_of,
    with_combatant,
)
from rulebook.board.positions import routes_of
from rulebook.combat.defenses import TakeCover, no_cover_at_hand
from rulebook.combat.movement import cost_of, stride
from rulebook.combat.tactics import short_of_cover
from rulebook.figures import Figure
from rulebook.invalid import refusal_for
from rulebook.maps.grid import Square
from rulebook.pace.intentions import GetToCover, Intention
from rulebook.refusal import Refusal
from rulebook.state import State
from rulebook.tagged import Json


def read_action(data: Json, figure_id: str) -> FightAction:
    """The field that names who acts can be left out."""
    kinds = {tag: kind for tag, kind in fight_actions().items() if kind.can_be_an_order}
    tag = data.get("type")
    if not isinstance(tag, str) or tag not in kinds:
        raise Refusal(
            f"Each action has a type, one of: {', '.join(sorted(kinds))}.", field="actions"
        )
    try:
        action = kinds[tag].load({kinds[tag].actor_field: figure_id, **data, "turn": None})
    except ValidationError as invalid:
        raise Refusal(f"In {tag}: {refusal_for(invalid).message}", field="actions") from None
    if action.actor != figure_id:
        raise Refusal("Orders can only hold that combatant’s own actions.", field="actions")
    if action.faces or action.override or action.says:
        raise Refusal("An order takes no faces, override or post of its own.", field="actions")
    return action


def _with(state: State, figure: Figure, **changes: Unpack[CombatantChanges]) -> State:
    encounter = encounter_of(state, figure.id)
    assert encounter is not None
    encounter = with_combatant(encounter, figure.id, **changes)
    return state.including(replace(encounter, active=figure.id))


def ap_for(state: State, intention: Intention, later: Iterable[FightAction]) -> int:
    """What an intention may spend: what it names, or else what the later actions leave."""
    left = combatant_of(state, intention.actor).ap
    if intention.ap:
        return min(intention.ap, left)
    return max(1, left - sum(action.cost(state) for action in later))


def _at_their_turn(state: State, figure: Figure) -> State:
    return _with(state, figure, ap=points_of(state, combatant_of(state, figure.id)))


def _destination(state: State, figure: Figure, action: FightAction, ap: int) -> Square | None:
    """Where an action would take them, if anywhere. An intention walks for up to so many AP."""
    square = action.destination(state, ap)
    return None if square == combatant_of(state, figure.id).square else square


def _after(state: State, figure: Figure, action: FightAction, ap: int) -> State:
    """The board after an action that takes so many AP."""
    place = combatant_of(state, figure.id)
    square = _destination(state, figure, action, ap)
    if isinstance(action, GetToCover):
        cover = not short_of_cover(state, figure, ap)
    else:
        cover = isinstance(action, TakeCover) or (place.cover and not square)
    state = action.rehearse(state)
    return _with(state, figure, ap=place.ap - ap, square=square or place.square, cover=cover)


def rehearsed(state: State, figure: Figure, orders: Iterable[FightAction]) -> State:
    """The board as if they had carried out these orders. Nothing is rolled; nobody else moves.

    An intention gets its least AP, since the action that is planned next may take the rest.
    """
    state = _at_their_turn(state, figure)
    for action in orders:
        state = _after(state, figure, action, action.cost(state))
    return state


def _ap_spent(state: State, figure: Figure, intention: Intention, most: int) -> int:
    square = _destination(state, figure, intention, most)
    walking = 0
    if square:
        walking = cost_of(routes_of(state, figure).steps[square], stride(state, figure))
    if isinstance(intention, GetToCover) and not short_of_cover(state, figure, most):
        return walking + TakeCover.price(state)
    return walking


def cover_warning(state: State, figure: Figure, orders: Sequence[FightAction]) -> str:
    """Why orders that seek cover would end without it, on the board as it is now."""
    if not any(isinstance(order, GetToCover | TakeCover) for order in orders):
        return ""
    state = _at_their_turn(state, figure)
    why_not = ""
    for index, action in enumerate(orders):
        ap = action.cost(state)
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
