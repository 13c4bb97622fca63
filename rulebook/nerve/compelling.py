"""Putting a compulsion on an Operator, and lifting it."""

from rulebook.board.compulsions import demand, worded
from rulebook.board.encounter import encounter_of
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Compulsion, Figure, Operator
from rulebook.nerve.effects import end_effects
from rulebook.nerve.traits import Ends
from rulebook.refs import Ref
from rulebook.secrecy import in_sight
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
    others = (each for each in operator.compulsions if each.cause != compulsion.cause)
    table.change(operator, compulsions=(*others, compulsion))
    f"{worded(table.state, compulsion)}."
    target = table.state.find(Figure, compulsion.target)
    victim = None if compulsion.flee or target is None else target.ref
    table.tell(Compelled(who=operator.ref, cause=compulsion.cause, to_attack=victim))


def lift_spent_compulsions(table: Table) -> None:
    """A compulsion goes with its cause, its Scene, its fight or its object."""
    for operator in table.state.all(Operator):
        if not operator.conscious:
            end_effects(table, operator.id, {Ends.FRENZY})
    state = table.state

    def holds(operator: Operator, each: Compulsion) -> bool:
        target = state.find(Figure, each.target)
        if each.lasting or not operator.has(each.cause):
            return operator.has(each.cause) and not operator.dead
        if each.target:
            gone = target is None or target.dead or not in_sight(state, target)
            return bool(target and not gone and target.scene == operator.scene)
        return each.scene == operator.scene and (
            not each.in_fight or bool(encounter_of(state, operator.id))
        )

    for operator in state.all(Operator):
        kept = tuple(each for each in operator.compulsions if holds(operator, each))
        if kept != operator.compulsions:
            table.change(operator, compulsions=kept)
