"""The Core check: 2d10 + attribute + Skill rank against a Target Number."""

from typing import Annotated

from pydantic import Field

from rulebook.dice.edges import Modifier, Pool
from rulebook.dice.rolls import Roll, throw
from rulebook.events import Event, Line, Tone
from rulebook.limits import Id
from rulebook.nerve.sources import (
    RollCommand,
    is_practice,
    own_edges,
    require_able_to_check,
    roll_mark,
    training,
    use_up,
)
from rulebook.nerve.traits import Trial
from rulebook.sheet.scores import Sum
from rulebook.sheet.terms import Skill, skill_label
from rulebook.table import Table


class SkillRolled(Event, tag="skill_rolled"):
    subject: str
    skill: str
    roll: Roll
    target: Sum | None = None
    mark: str = ""

    def line(self) -> Line:
        if self.target is None:
            return Line(verdict=f"Total {self.roll.total}", mark=self.mark, rolls=(self.roll,))
        passed = self.roll.total >= self.target.value
        sum_shown = f"TN {self.target}" if self.target.parts else ""
        return Line(
            verdict="Success" if passed else "Failure",
            text=f"{self.roll.total} against TN {self.target.value}",
            note=sum_shown,
            mark=self.mark,
            tone=Tone.GOOD if passed else Tone.WARN,
            rolls=(self.roll,),
        )


class SkillCheck(RollCommand, tag="skill_check"):
    operator: Id
    skill: Skill
    difficulty: Annotated[int, Field(ge=1, le=999)] | None = None

    @property
    def actor(self) -> str:
        return self.operator

    def apply(self, table: Table) -> None:
        figure = table.figure(self.operator)
        table.head(f"{skill_label(self.skill)} check", figure)
        require_able_to_check(table, figure)
        trial = Trial(skill=self.skill, cybertech=self.cybertech)
        edges = [
            *training(figure, self.skill, table.settings),
            *own_edges(figure, trial),
            *self.named_edges(),
        ]
        wound = Modifier(figure.wound.label, figure.wound.penalty)
        table.tell(
            SkillRolled(
                subject=figure.id,
                skill=self.skill,
                roll=throw(Pool.of(2, 10, edges), table.dice),
                target=Sum(self.difficulty).plus(wound) if self.difficulty else None,
                mark=roll_mark(table),
            )
        )
        if not is_practice(table):
            use_up(table, figure, trial)
