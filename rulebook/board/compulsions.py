"""“Must flee” and “must attack”: what binds an Operator, and how it limits what they can do."""

from dataclasses import replace

from rulebook.board.positions import by_distance, nearby
from rulebook.figures import TRAIT_NAMES, Compulsion, Figure, Npc, Operator
from rulebook.refs import Ref
from rulebook.secrecy import in_sight, who_knows
from rulebook.state import State
from rulebook.table import Table


def closest_victim(state: State, operator: Operator) -> Figure:
    """A Frenzy falls on an Operator nearby, or else a bystander, or else its own holder."""
    bystanders = [
        npc
        for npc in by_distance(state, operator, state.all(Npc))
        if npc.scene == operator.scene and npc.conscious and in_sight(state, npc)
    ]
    candidates: list[Figure] = [*nearby(state, operator), *bystanders, operator]
    return candidates[0]


def compulsion_of(state: State, figure: Figure) -> Compulsion | None:
    """What they must do now. Fleeing comes before attacking."""
    if not (isinstance(figure, Operator) and figure.conscious and figure.compulsions):
        return None
    if not state.settings.nerve:
        return None
    compulsion = min(figure.compulsions, key=lambda compulsion: not compulsion.flee)
    target = state.find(Figure, compulsion.target)
    at_hand = (
        target and target.conscious and in_sight(state, target) and target.scene == figure.scene
    )
    if compulsion.lasting and not at_hand:
        return replace(compulsion, target=closest_victim(state, figure).id)
    return compulsion


def demand(cause: str, to_attack: Ref | None) -> str:
    deed = f"attack {to_attack}" if to_attack else "flee"
    return f"must {deed} ({TRAIT_NAMES[cause]})"


def worded(state: State, compulsion: Compulsion) -> str:
    to_attack = None if compulsion.flee else state.get(Figure, compulsion.target).ref
    return demand(compulsion.cause, to_attack)


def forbidden(
    state: State, figure: Figure, *, flee: bool = False, target: str | None = None
) -> str:
    """Why a compulsion rules this deed out, if it does."""
    compulsion = compulsion_of(state, figure)
    if compulsion is None or (flee if compulsion.flee else target == compulsion.target):
        return ""
    return f"{figure.handle} {worded(state, compulsion)}."


def obey(table: Table, figure: Figure, *, flee: bool = False, target: str | None = None) -> None:
    """Refuse any deed but the one that they are compelled to. Doing it ends all but a Frenzy."""
    compulsion = compulsion_of(table.state, figure)
    if compulsion is None or not isinstance(figure, Operator):
        return
    objection = forbidden(table.state, figure, flee=flee, target=target)
    with table.within(who_knows(table.room, figure, compulsion.cause)):
        table.forbid(objection)
    if not objection:
        rest = (held for held in figure.compulsions if held.lasting or held.flee != compulsion.flee)
        table.change(figure, compulsions=tuple(rest))
