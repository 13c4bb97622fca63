"""Spending Action Points."""

from rulebook.board.compulsions import obey
from rulebook.board.encounter import Encounter, change_combatant, combatant_of, encounter_of
from rulebook.figures import Figure
from rulebook.refusal import Refusal
from rulebook.secrecy import in_sight
from rulebook.state import State
from rulebook.table import Table


def refuse_if_passed(encounter: Encounter | None, turn: int | None) -> None:
    if turn is not None and (encounter is None or encounter.turn != turn):
        raise Refusal(
            "That turn has passed. Look at the board, and try again if you still want to."
        )


def cannot_afford(state: State, figure: Figure, cost: int) -> str:
    encounter = encounter_of(state, figure.id)
    ap = combatant_of(state, figure.id).ap
    if encounter and encounter.active != figure.id:
        return not_their_turn(state, encounter, figure)
    if encounter and ap < cost:
        return f"That takes {state.settings.words.ap(cost)}, and {figure.handle} has {ap} left."
    return ""


def spend_ap(
    table: Table,
    figure: Figure,
    cost: int,
    turn: int | None,
    *,
    flee: bool = False,
    target: str | None = None,
    on_the_way: bool = False,
) -> None:
    """`flee` and `target` say what the deed is; `on_the_way`, that it leads to a compelled one."""
    encounter = encounter_of(table.state, figure.id)
    refuse_if_passed(encounter, turn)
    require_able(table, figure)
    table.require(encounter, f"{figure.handle} is not in an encounter. Control can start one.")
    if not on_the_way:
        obey(table, figure, flee=flee, target=target)
    table.forbid(cannot_afford(table.state, figure, cost))
    change_combatant(table, figure.id, ap=max(0, combatant_of(table.state, figure.id).ap - cost))


def spend_ap_if_fighting(table: Table, figure: Figure, ap: int, turn: int | None) -> None:
    """For one deed, at the price that the combat system puts on so many AP."""
    if encounter_of(table.state, figure.id) or turn is not None:
        spend_ap(table, figure, table.settings.system.price(ap), turn)
    else:
        require_able(table, figure)


def require_able(table: Table, figure: Figure) -> None:
    if figure.dead:
        raise Refusal(f"{figure.handle} is dead.")
    table.require(figure.conscious, f"{figure.handle} is {figure.plight}, and cannot act.")


def not_their_turn(state: State, encounter: Encounter, figure: Figure) -> str:
    if encounter.pace == "orders" and encounter.active is None:
        return "This fight runs by orders. Hand them in, and they are played with the round."
    active = state.find(Figure, encounter.active)
    name = active.handle if active and in_sight(state, active) else "Control"
    return f"It is {name}’s turn, not {figure.handle}’s."
