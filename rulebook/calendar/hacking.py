"""A hacking run: a clock that Intellect Checks fill, and that one failure empties."""

from typing import ClassVar, Literal

from rulebook.calendar.clocks import Clock, tick
from rulebook.checks.check_command import CheckCommand
from rulebook.dice.edges import Edge
from rulebook.figures import Figure, Operator
from rulebook.limits import Id
from rulebook.nerve.stat_action import UseStat
from rulebook.nerve.stats_and_saves import Sequel
from rulebook.nerve.traits import Outcome
from rulebook.parts import Needs
from rulebook.refusal import Refusal
from rulebook.seat import EVERYONE
from rulebook.sheet.terms import Score, Skill
from rulebook.state import State
from rulebook.table import Table


def runs_open_to(state: State, figure: Figure) -> list[Clock]:
    return [
        clock
        for clock in state.all(Clock)
        if clock.ticks == "hack" and not clock.is_full
        if clock.readers(state) & (EVERYONE | {figure.id}) and clock.scene in (None, figure.scene)
    ]


class Hack(UseStat, tag="hack"):
    """An Intellect Check toward a `run`, which is a clock. In a fight it is an action."""

    needs: ClassVar[Needs] = ("hacking_runs",)
    label: ClassVar[str] = "Hack"
    button_order: ClassVar[int | None] = 50

    run: Id
    score: Literal[Score.INTELLECT] = Score.INTELLECT
    skill: Skill | None = "hacking"

    @classmethod
    def is_offered_to(cls, state: State, figure: Figure) -> bool:
        return isinstance(figure, Operator) and bool(runs_open_to(state, figure))

    def describe(self, state: State) -> str:
        run = state.find(Clock, self.run)
        return f"Hack {run.name}" if run and not run.secret else "Hack"

    def answers(self, asked: CheckCommand) -> bool:
        return False

    def objections(self, state: State) -> dict[str, str]:
        if self.run not in (
            run.id for run in runs_open_to(state, state.get(Figure, self.operator))
        ):
            raise Refusal("There is no such run, or it is over.", field="run")
        return super().objections(state)

    def roll(
        self, table: Table, mark: str, imposed: tuple[Edge, ...], sequel: Sequel | None = None
    ) -> None:
        super().roll(table, mark, imposed, Hacked(operator=self.operator, run_id=self.run))


class Hacked(Sequel, tag="hacked"):
    run_id: str

    def run(self, table: Table) -> None:
        if clock := table.state.find(Clock, self.run_id):
            successes = 2 if self.outcome is Outcome.CRITICAL_SUCCESS else 1
            tick(table, clock, successes if self.outcome.passed else -clock.filled)
