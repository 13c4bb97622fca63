"""Putting a compulsion on an Operator, and lifting it."""

from rulebook.board.compulsions import demand, worded
from rulebook.board.encounter import encounter_of
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Compulsion, Figure, Operator
from rulebook.nerve.effects import end_effects
from rulebook.nerve.traits import Ends
from rulebook.refs import Ref
from rulebook.secrecy import in_sight
from rulebook.state import State
from rulebook.table import Table


class Compelled(Fact, tag="compelled"):
    who: Ref
    cause: str
    to_attack: Ref | None
    """If there is nobody, they must flee."""

    def line(self) -> Line:
        text = f"{demand(self.cause, self.to_attack)}."
        return Line(verdict=self.who.name, text=text, tone=Tone.WARN)


def compel(table: Table, operator_id: str, compulsion: Compulsion) -> None:
    operator = table.operator(operator_id)
    others = (held for held in operator.compulsions if held.cause != compulsion.cause)
    table.change(operator, compulsions=(*others, compulsion))
    f"{worded(table.state, compulsion)}."
    target = table.state.find(Figure, compulsion.target)
    victim = None if compulsion.flee or target is None else target.ref
    table.tell(Compelled(who=operator.ref, cause=compulsion.cause, to_attack=victim))


def _still_holds(state: State, operator: Operator, compulsion: Compulsion) -> bool:
    """A compulsion ends with its cause, its Scene, its fight or its object."""
    if not operator.has(compulsion.cause):
        return False
    if compulsion.lasting:
        return not operator.dead
    if compulsion.target:
        target = state.find(Figure, compulsion.target)
        if target is None or target.dead:
            return False
        return in_sight(state, target) and target.scene == operator.scene
    if compulsion.in_fight and not encounter_of(state, operator.id):
        return False
    return compulsion.scene == operator.scene


def lift_spent_compulsions(table: Table) -> None:
    for operator in table.state.all(Operator):
        if not operator.conscious:
            end_effects(table, operator.id, {Ends.FRENZY})
    for operator in table.state.all(Operator):
        kept = tuple(
            compulsion
            for compulsion in operator.compulsions
            if _still_holds(table.state, operator, compulsion)
        )
        if kept != operator.compulsions:
            table.change(operator, compulsions=kept)
