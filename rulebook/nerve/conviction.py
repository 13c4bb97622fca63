from typing import ClassVar

from rulebook.events import Changed, Fact, Line
from rulebook.figures import Operator
from rulebook.limits import Amount
from rulebook.nerve.traits import PANIC_ROWS, effects_of
from rulebook.parts import Needs
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.secrecy import who_knows
from rulebook.state import State
from rulebook.table import GroupCommand, Table

LONGEST_TRAIL = 120


def set_conviction(table: Table, operator: Operator, value: int, cause: str) -> None:
    value = max(0, min(value, operator.max_conviction))
    table.change(operator, conviction=value)
    table.tell(Changed.of(operator, "conviction", "Conviction", operator.conviction, value, cause))


def lose_conviction(table: Table, operator_id: str, points: int, cause: str) -> None:
    operator = table.operator(operator_id)
    if table.has.nerve and not (operator.dead or operator.presence):
        set_conviction(table, operator, operator.conviction - points, cause)


def stress(table: Table, operator_id: str, points: int, cause: str) -> None:
    lose_conviction(table, operator_id, points, f"{points} Stress from {cause}")


class ConvictionBlocked(Fact, tag="conviction_blocked"):
    who: Ref
    cause: str
    effect: str

    def line(self) -> Line:
        effect = PANIC_ROWS[self.effect].name
        return Line(text=f"{self.who} gains no Conviction ({self.cause}): {effect}.")


def gain_conviction(table: Table, operator_id: str, points: int, cause: str) -> None:
    operator = table.operator(operator_id)
    is_full = operator.conviction == operator.max_conviction
    if operator.dead or not points or is_full or not table.has.nerve:
        return
    for row in effects_of(operator):
        if row.blocks_conviction:
            blocked = ConvictionBlocked(who=operator.ref, cause=cause, effect=row.key)
            table.tell(blocked, to=who_knows(table.room, operator, row.key))
            return
    set_conviction(table, operator, operator.conviction + points, cause)


class Stress(GroupCommand, tag="stress"):
    """Takes Conviction from one Operator, or from several."""

    needs: ClassVar[Needs] = ("nerve",)

    amount: Amount

    def apply(self, table: Table) -> None:
        for figure in self.each(table, "takes Stress", "gives Stress"):
            operator = table.operator(figure.id)
            if operator.dead or operator.presence:
                raise Refusal(f"{operator.handle} is {operator.plight}, and takes no Stress.")
            stress(table, operator.id, self.amount, "Control")


def extend_trails(table: Table, before: State) -> None:
    """Note where each command left an Operator's Conviction, for the Mission's chart."""
    for operator in table.state.all(Operator) if table.state.mission else ():
        old = before.find(Operator, operator.id)
        if old and old.conviction != operator.conviction:
            trail = (*(operator.trail or (old.conviction,)), operator.conviction)
            table.change(operator, trail=trail[-LONGEST_TRAIL:])
