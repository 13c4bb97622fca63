"""A Skill against a number: the Core check on 2d10, the d20 check, and the sealed social one."""

from contextlib import nullcontext
from typing import ClassVar, Self

from rulebook.checks import bluffs, stacks
from rulebook.checks.check_command import CheckCommand, Request
from rulebook.checks.degrees import CheckKind, Contest, Degree, befall, is_calamity
from rulebook.checks.late_core import Judge, judge_or_offer
from rulebook.checks.skill_dice import (
    SkillDice,
    margin_of,
    pay_for_failing,
    throw_skill,
    usual_kind,
)
from rulebook.checks.sources import PRACTICE
from rulebook.dice.edges import Edge, Modifier, Pool
from rulebook.dice.rolls import Roll
from rulebook.dice.sums import Sum
from rulebook.events import Event, Fact, Line, Tellable, Tone
from rulebook.figures import Figure, Operator, Stack
from rulebook.parts import Needs
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL, Seat, Visibility
from rulebook.secrecy import Readers
from rulebook.sheet.terms import Skill, skill_label
from rulebook.state import Prompt, State
from rulebook.table import Table
from rulebook.trials import Trial


class SkillRolled(Event, tag="skill_rolled"):
    subject: str
    skill: str
    kind: CheckKind
    roll: Roll
    target: Sum | None
    """It is None if there was no difficulty, or a hidden one."""
    degree: Degree | None
    mark: str = ""
    repeat: bool = False

    @property
    def title(self) -> str:
        return f"{skill_label(self.skill)} check"

    def redacted(self, readers: Readers) -> Tellable | None:
        return self.model_copy(update={"roll": readers.view_of(self.roll, self.subject)})

    def line(self) -> Line:
        total = self.roll.total
        name = self.kind.target
        relief = self.roll.attempt.relief
        verdict = f"Total {total}"
        text = ""
        note = ""
        tone = Tone.PLAIN
        if self.degree is not None:
            verdict = self.degree.label
            text = f"with {total}"
            tone = self.degree.tone
        if self.target:
            target = self.target.plus(Modifier("Core dice", -relief))
            text = f"{total} against {name} {target.value}"
            note = f"{name} {target}" if target.parts else ""
        elif relief:
            note = f"and {relief} off the {name}"
        return Line(
            verdict=verdict,
            text=text,
            note=note,
            tone=tone,
            rolls=(self.roll,),
            mark=self.mark,
            repeat=self.repeat,
        )


class HiddenDifficulty(Fact, tag="hidden_difficulty"):
    kind: CheckKind
    goal: Sum

    def line(self) -> Line:
        return Line(text=f"Hidden {self.kind.target}: {self.goal}.")


class OpenDifficulty(Fact, tag="difficulty"):
    goal: Sum

    def line(self) -> Line:
        return Line(text=f"Against DC {self.goal}.")


class SkillCheck(CheckCommand, Contest, tag="skill_check"):
    """A Core check, a d20 check or a bluff."""

    needs: ClassVar[Needs] = ("skill_checks",)
    for_control: ClassVar[tuple[str, ...]] = (
        *CheckCommand.for_control,
        "hidden",
        "inflicts",
        "target",
    )

    skill: Skill

    @property
    def title(self) -> str:
        kinds = {CheckKind.D20: "d20 check", CheckKind.SOCIAL: "bluff"}
        return f"{skill_label(self.skill)} {kinds.get(self.kind, 'check')}"

    def trial(self, state: State) -> Trial:
        return Trial(skill=self.skill, cybertech=self.cybertech)

    def answers(self, asked: CheckCommand) -> bool:
        return isinstance(asked, SkillCheck) and (asked.operator, asked.skill) == (
            self.operator,
            self.skill,
        )

    def in_context(self, state: State, seat: Seat) -> tuple[Self, Request | None, Prompt | None]:
        """A stack is shaken off against the difficulty that applied it, or one Control names."""
        command, request, prompt = super().in_context(state, seat)
        command = command.model_copy(update={"kind": command.kind_in(state.settings)})
        stack = stacks.stack_of(state.get(Figure, self.operator), command.shakes_off or "")
        if stack and not (command.difficulty and (request or seat.is_control)):
            command = command.model_copy(
                update={"difficulty": stack.difficulty, "hidden": stack.hidden}
            )
        return command, request, prompt

    def objections(self, state: State) -> dict[str, str]:
        if self.difficulty is None and (
            self.inflicts or self.hidden or self.at_stake or self.clock
        ):
            raise Refusal(f"Give the {self.kind.target} that decides it.", field="difficulty")
        if self.target:
            state.get(Figure, self.target)
        return super().objections(state)

    def dice(self, state: State) -> SkillDice:
        return SkillDice(state.settings, state.get(Figure, self.operator), self.skill, self.kind)

    def goal(self, state: State) -> Sum | None:
        return self.dice(state).goal(self.difficulty) if self.difficulty else None

    def pool(self, state: State, imposed: tuple[Edge, ...] = ()) -> Pool:
        return self.dice(state).pool([*self.edges(state), *imposed])

    def roll(self, table: Table, mark: str, imposed: tuple[Edge, ...]) -> None:
        figure = table.figure(self.operator)
        pool = self.pool(table.state, imposed)
        roll = throw_skill(table, pool, self.kind)
        goal = self.goal(table.state)
        if self.hidden and goal:
            table.tell(HiddenDifficulty(kind=self.kind, goal=goal), to=CONTROL)
        concluding = Conclude(check=self, counts=mark != PRACTICE)
        if (
            self.kind is CheckKind.SOCIAL
            and isinstance(figure, Operator)
            and figure.is_played_by(table.seat)
        ):
            lowest, highest = bluffs.claimable(pool)
            bluff = bluffs.Bluff(
                seal=table.new_id(),
                roll=roll,
                natural_one=is_calamity(roll, table.settings),
                lowest=lowest,
                highest=highest,
                title=self.title,
                target=goal.value if goal else None,
                hidden=self.hidden,
                concluding=concluding.dump(),
                mark=mark,
            )
            bluffs.seal(table, figure, bluff)
            if goal and not self.hidden:
                table.tell(OpenDifficulty(goal=goal))
            if concluding.counts:
                self.pay(table)
            return
        judge = JudgeSkill(roll=roll, goal=goal, mark=mark, concluding=concluding)
        if concluding.counts:
            self.pay(table)
            judge_or_offer(table, judge, figure, self.skill, len(self.core))
        else:
            judge.run(table)


def usual_check(state: State, figure_id: str, skill: str, tn: int) -> SkillCheck:
    """One that the rules call for, with the dice on which the game rolls its Skills."""
    kind = usual_kind(state.settings)
    return SkillCheck(operator=figure_id, skill=skill, difficulty=tn, kind=kind)


class Conclude(bluffs.Concluding, tag="conclude_skill_check"):
    check: SkillCheck
    counts: bool

    def run(self, table: Table) -> None:
        check = self.check
        if self.degree is None or not self.counts:
            return
        critical = self.degree in (Degree.CALAMITY, Degree.EXCEPTIONAL_SUCCESS)
        check.follow_through(table, passed=self.degree.passed, critical=critical)
        if self.degree.passed and check.inflicts and check.difficulty:
            stack = Stack(
                name=check.inflicts, count=0, difficulty=check.difficulty, hidden=check.hidden
            )
            is_public = check.visibility is Visibility.PUBLIC
            with table.felt_from(table.figure(check.operator)) if is_public else nullcontext():
                stacks.inflict(table, check.target or check.operator, stack, self.margin)
        if self.degree is Degree.CALAMITY:
            befall(table, table.figure(check.operator))


class JudgeSkill(Judge, tag="judge_skill_check"):
    goal: Sum | None
    mark: str
    concluding: Conclude

    @property
    def margin(self) -> int:
        goal = self.goal.value if self.goal else 0
        return margin_of(self.roll, goal, self.concluding.check.kind)

    @property
    def passed(self) -> bool:
        return self.margin >= 0

    def run(self, table: Table) -> None:
        check = self.concluding.check
        margin = self.margin
        degree = Degree.by(margin, check.kind) if self.goal else None
        if check.kind.has_degrees and is_calamity(self.roll, table.settings):
            degree = Degree.CALAMITY if self.concluding.counts else Degree.FAILURE
        table.tell(
            SkillRolled(
                subject=check.operator,
                skill=check.skill,
                kind=check.kind,
                roll=self.roll,
                target=None if check.hidden else self.goal,
                degree=degree,
                mark=self.mark,
                repeat=self.shown,
            ),
        )
        if not self.passed:
            pay_for_failing(table, check.operator, check.kind)
        self.concluding.model_copy(update={"degree": degree, "margin": margin}).run(table)
