"""The ability to add Core dice after seeing the roll, and before its outcome is told."""

import re
from typing import ClassVar

from rulebook.checks import core_dice
from rulebook.dice.edges import LADDER, Pool
from rulebook.dice.rolls import Roll, throw
from rulebook.events import Line, RolledFact
from rulebook.figures import Figure, Operator
from rulebook.refusal import Refusal
from rulebook.standing_orders import standing_orders_of
from rulebook.state import State
from rulebook.table import Question, Step, Table
from rulebook.tagged import Json


class Judge(Step):
    """Tells the outcome of a roll that has been made, and sets off what follows from it."""

    percentile: ClassVar[bool] = False

    roll: Roll
    shown: bool = False
    """The log already has the dice, under a number of their own."""


class Rolled(RolledFact, tag="rolled"):
    """The dice of a roll whose outcome waits for Core dice."""

    def line(self) -> Line:
        return Line(verdict=f"Rolled {self.roll.total}", rolls=(self.roll,))


def judge_or_offer(
    table: Table, judge: Judge, figure: Figure, skill: str | None, used: int
) -> None:
    operator = table.state.find(Operator, figure.id)
    if operator and operator.late_core and table.has.edge_dice and table.hears(operator):
        question = AddCoreDice(operator=operator.id, skill=skill, used=used, judge=judge.dump())
        if question.options(operator):
            table.tell(Rolled(who=operator.ref, roll=judge.roll))
            table.ask(question)
            return
    judge.run(table)


class CoreAdded(RolledFact, tag="core_added"):
    def line(self) -> Line:
        return Line(verdict="Core dice", rolls=(self.roll,))


class AddCoreDice(Question, tag="late_core"):
    heading: ClassVar[str] = "Core dice"
    blocking: ClassVar[bool] = True
    takes_text: ClassVar[int] = 60

    skill: str | None
    used: int
    judge: Json

    def _judge(self) -> Judge:
        judge = Step.load(self.judge)
        assert isinstance(judge, Judge)
        return judge

    def options(self, operator: Operator) -> list[str]:
        return [
            f"{count}d{sides}"
            for sides, most in sorted(core_dice.held(operator).items(), reverse=True)
            for count in range(1, min(most, operator.rank) + 1)
            if not core_dice.objection(operator, self.skill, (sides,) * count, self.used)
        ]

    def text(self, state: State) -> str:
        operator = state.get(Operator, self.operator)
        held = core_dice.held(operator)
        room = operator.rank - self.used
        limit = f", of which {room} can go on this roll" if room < held.total() else ""
        return (
            f"{operator.handle} rolled {self._judge().roll.total}. Add Core dice? "
            f"In hand: {core_dice.worded(held)}{limit}."
        )

    def about(self) -> dict[str, str]:
        return {"hint": "Or a mix: 1d8 + 2d6"}

    def choices(self, state: State) -> dict[str, str]:
        options = self.options(state.get(Operator, self.operator))
        return {"none": "Add none"} | {option: f"Add {option}" for option in options}

    def default(self, state: State) -> str:
        """With a standing order to add Core dice, they add one of the largest."""
        options = self.options(state.get(Operator, self.operator))
        return (
            options[0] if options and standing_orders_of(state, self.operator).late_core else "none"
        )

    def answer(self, table: Table, choice: str) -> None:
        operator = table.operator(self.operator)
        judge = self._judge()
        roll = judge.roll
        if choice != "none":
            sizes = _sizes_in(choice)
            objection = core_dice.objection(operator, self.skill, sizes, self.used)
            table.require(not objection, objection, field="choice")
            edges = tuple(core_dice.core_edges(operator, self.skill, sizes, late=True))
            more = throw(Pool(0, 1, edges, percentile=judge.percentile), table.dice)
            table.tell(CoreAdded(who=operator.ref, roll=more))
            core_dice.spend(table, operator.id, sizes)
            roll = roll.with_more(more)
        judge.model_copy(update={"roll": roll, "shown": True}).run(table)


def _sizes_in(text: str) -> tuple[int, ...]:
    sizes: list[int] = []
    for part in re.split(r"[\s+,]+", text.lower()):
        found = re.fullmatch(r"([1-9][0-9]?)?d([0-9]+)", part)
        if not found or int(found[2]) not in LADDER:
            raise Refusal("Name Core dice as in 1d12 + 2d8, or answer none.", field="choice")
        sizes += [int(found[2])] * int(found[1] or 1)
    return tuple(sizes)
