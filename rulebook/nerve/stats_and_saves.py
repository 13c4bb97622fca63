"""Stat Checks and Saves: a d100 strictly under the score."""

import math
from typing import ClassVar

from rulebook.checks.check_command import CheckCommand
from rulebook.checks.late_core import Judge, judge_or_offer
from rulebook.checks.skill_dice import SKILL_BONUS
from rulebook.checks.sources import PRACTICE, can_check
from rulebook.dice.edges import Edge, Modifier, Pool
from rulebook.dice.rolls import Attempt, Roll, plain, throw
from rulebook.dice.sums import Sum
from rulebook.events import Event, Fact, Line, RolledFact, Tone
from rulebook.figures import Operator
from rulebook.limits import Count
from rulebook.nerve.conviction import gain_conviction, lose_conviction, stress
from rulebook.nerve.distortion import Distort
from rulebook.nerve.panic import trigger_panic
from rulebook.nerve.scores import in_play
from rulebook.nerve.traits import Outcome, Settled, effects_of, traits_of
from rulebook.parts import Needs
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import Audience
from rulebook.sheet.terms import Score, Skill, skill_label
from rulebook.standing_orders import Foresight, standing_orders_of
from rulebook.state import State
from rulebook.table import Question, Step, Table
from rulebook.tagged import Json
from rulebook.trials import Trial

TOP_BOOSTED_SCORE = 90
PROPHECY_DIE = 10


def _tone(outcome: Outcome) -> Tone:
    if outcome is Outcome.CRITICAL_FAILURE:
        return Tone.HARM
    return Tone.GOOD if outcome.passed else Tone.WARN


def _outcome(attempt: Attempt, target: Sum) -> Outcome:
    return Outcome.of(natural=attempt.naturals[0], result=attempt.total, score=target.value)


def roll_under(table: Table, pool: Pool, goal: Sum, label: str = "") -> tuple[Roll, Outcome]:
    """The dice alone, with none of their consequences."""
    roll = throw(pool, table.dice, label, lambda attempt: (_outcome(attempt, goal), -attempt.total))
    return roll, _outcome(roll.attempt, goal)


class CheckRolled(Event, tag="check_rolled"):
    subject: str
    score: Score
    target: Sum
    roll: Roll
    outcome: Outcome
    mark: str = ""
    repeat: bool = False

    @property
    def title(self) -> str:
        return self.score.check_name

    def line(self) -> Line:
        return Line(
            verdict=self.outcome.label,
            text=f"{self.roll.total} against {self.target.value}",
            note=f"{self.score.label} {self.target}" if self.target.parts else "",
            tone=_tone(self.outcome),
            rolls=(self.roll,),
            mark=self.mark,
            repeat=self.repeat,
        )


class Sequel(Step):
    """What hangs on a Save that the rules called for. It runs once the outcome stands."""

    operator: str
    outcome: Outcome = Outcome.FAILURE
    margin: int = 0
    """How far under the score the result came."""
    witnesses: Audience | None = None
    """For a private Save, who is told of what it goes on to set off."""


class Check(CheckCommand, tag="check"):
    """A Stat Check or a Save: a d100 under the score."""

    needs: ClassVar[Needs] = ("nerve",)

    score: Score
    skill: Skill | None = None
    burn: Count = 0

    @property
    def title(self) -> str:
        return self.score.check_name + (f" with {skill_label(self.skill)}" if self.skill else "")

    def trial(self, state: State) -> Trial:
        return Trial(score=self.score, skill=self.skill, cybertech=self.cybertech)

    def answers(self, asked: CheckCommand) -> bool:
        return isinstance(asked, Check) and (asked.operator, asked.score) == (
            self.operator,
            self.score,
        )

    def objections(self, state: State) -> dict[str, str]:
        operator = state.get(Operator, self.operator)
        objections = super().objections(state)
        if self.skill and self.score.is_save:
            raise Refusal("A Skill helps a Stat Check, not a Save.", field="skill")
        if self.burn and operator.presence:
            objections["burn"] = "A Death Presence cannot spend Conviction."
        elif self.burn > operator.conviction:
            objections["burn"] = f"{operator.handle} has {operator.conviction} Conviction to Burn."
        return objections

    def goal(self, state: State) -> Sum:
        operator = state.get(Operator, self.operator)
        rank = operator.skills.get(self.skill or "", 0)
        bonuses = [
            Modifier(skill_label(self.skill or ""), SKILL_BONUS * rank),
            *(
                Modifier(row.name, row.score_bonus(self.trial(state)))
                for row in effects_of(operator)
            ),
            Modifier("Burn", state.settings.burn_bonus * self.burn),
        ]
        return in_play(operator, self.score).plus(*bonuses).held(0, TOP_BOOSTED_SCORE)

    def pool(self, state: State, imposed: tuple[Edge, ...] = ()) -> Pool:
        return Pool.d100([*self.edges(state), *imposed])

    def roll(
        self, table: Table, mark: str, imposed: tuple[Edge, ...], sequel: Sequel | None = None
    ) -> None:
        self.roll_with(table, self.pool(table.state, imposed), mark, sequel)

    def roll_with(self, table: Table, pool: Pool, mark: str, sequel: Sequel | None) -> None:
        goal = self.goal(table.state)
        roll, _ = roll_under(table, pool, goal)
        judge = JudgeCheck(
            roll=roll, check=self, goal=goal, mark=mark, sequel=sequel.dump() if sequel else None
        )
        if mark == PRACTICE:
            judge.run(table)
            return
        if self.burn:
            lose_conviction(table, self.operator, self.burn, "Burned")
        self.pay(table)
        judge_or_offer(table, judge, table.operator(self.operator), self.skill, len(self.core))


class JudgeCheck(Judge, tag="judge_check"):
    percentile: ClassVar[bool] = True

    check: Check
    goal: Sum
    mark: str
    sequel: Json | None

    def run(self, table: Table) -> None:
        attempt = self.roll.attempt
        table.tell(
            CheckRolled(
                subject=self.check.operator,
                score=self.check.score,
                target=self.goal,
                roll=self.roll,
                outcome=_outcome(attempt, self.goal),
                mark=self.mark,
                repeat=self.shown,
            )
        )
        if self.mark != PRACTICE:
            natural = attempt.naturals[0]
            target = self.goal.value
            Settle(
                check=self.check,
                target=target,
                natural=natural,
                result=attempt.total,
                sequel=self.sequel,
            ).run(table)


class Settle(Step, tag="settle_check"):
    """Offers Prophecy dice to each who could turn a failure, and then lets the outcome stand."""

    check: Check
    target: int
    natural: int
    result: int
    sequel: Json | None
    offered: tuple[str, ...] = ()

    @property
    def outcome(self) -> Outcome:
        return Outcome.of(natural=self.natural, result=self.result, score=self.target)

    def run(self, table: Table) -> None:
        roller = table.operator(self.check.operator)
        for holder in [] if self.outcome.passed else [roller, *table.state.allies(roller)]:
            could_turn = self.result - PROPHECY_DIE * holder.prophecy_dice < self.target
            if (
                could_turn
                and can_check(holder)
                and table.hears(holder)
                and holder.id not in self.offered
            ):
                offered = self.model_copy(update={"offered": (*self.offered, holder.id)})
                table.ask(SpendProphecy(operator=holder.id, settle=offered))
                return
        self._stand(table, roller)

    def _stand(self, table: Table, roller: Operator) -> None:
        check = self.check
        outcome = self.outcome
        if outcome is Outcome.CRITICAL_SUCCESS:
            gain_conviction(table, roller.id, 2, "Critical Success")
        if outcome.passed and roller.skills.get(check.skill or ""):
            gain_conviction(table, roller.id, 1, "passed with a Skill")
        if outcome.passed and check.score is roller.prime_save:
            gain_conviction(table, roller.id, 1, "passed the Prime Save")
        if not outcome.passed and not check.score.is_save:
            points = 2 if outcome is Outcome.CRITICAL_FAILURE else 1
            stress(table, roller.id, points, f"the {outcome.label}")
        critical = outcome in (Outcome.CRITICAL_FAILURE, Outcome.CRITICAL_SUCCESS)
        check.follow_through(table, passed=outcome.passed, critical=critical)
        if self.sequel:
            Step.load(self.sequel | {"outcome": outcome, "margin": self.target - self.result}).run(
                table
            )
        saw_the_roll = table.room
        with table.within(frozenset((self.sequel or {}).get("witnesses") or table.room)):
            self._set_off(table, roller, saw_the_roll)

    def _set_off(self, table: Table, roller: Operator, saw_the_roll: Audience) -> None:
        check = self.check
        outcome = self.outcome
        if outcome is Outcome.CRITICAL_FAILURE and check.score.is_save:
            cause = f"a Critical Failure on a {check.score.label}"
            known_to = None if saw_the_roll == table.room else saw_the_roll
            trigger_panic(table, roller.id, cause, cause_known_to=known_to)
        settled = Settled(roller, check.score, outcome)
        for witness in [roller, *table.state.allies(roller)]:
            for trait in traits_of(witness):
                if not (holder := table.operator(witness.id)).dead:
                    trait.after_check(table, holder, settled)
        if check.burn and not outcome.passed:
            table.then(Distort(operator=roller.id, cause="failing while Burning"))


class ProphecySpent(RolledFact, tag="prophecy_spent"):
    roller: Ref
    check: str
    result: int
    """With these dice taken off."""
    target: int
    outcome: Outcome

    def line(self) -> Line:
        working = f"{self.result + self.roll.total} − {self.roll.total} = {self.result}"
        return Line(
            verdict=self.outcome.label,
            text=f"{self.roller}’s {self.check}: {working} against {self.target}",
            tone=_tone(self.outcome),
            rolls=(self.roll,),
        )


class ProphecyKept(Fact, tag="prophecy_kept"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} spends no Prophecy dice.")


class SpendProphecy(Question, tag="prophecy"):
    heading: ClassVar[str] = "Prophecy dice"
    blocking: ClassVar[bool] = True

    settle: Settle

    def text(self, state: State) -> str:
        check = self.settle.check
        return (
            f"Spend Prophecy dice on {state.get(Operator, check.operator).handle}’s {check.title}? "
            f"They must add up to {self.settle.result - self.settle.target + 1} or more."
        )

    def choices(self, state: State) -> dict[str, str]:
        held = state.get(Operator, self.operator).prophecy_dice
        return {"0": "Spend none"} | {
            str(count): f"Spend {count}d{PROPHECY_DIE}" for count in range(1, held + 1)
        }

    def default(self, state: State) -> str:
        """By standing order they spend as many as turn it on average, or all that they hold."""
        when = standing_orders_of(state, self.operator).prophecy
        own = self.operator == self.settle.check.operator
        if when is Foresight.NEVER or (when is Foresight.OWN and not own):
            return "0"
        enough = math.ceil((self.settle.result - self.settle.target + 1) / ((PROPHECY_DIE + 1) / 2))
        return str(min(enough, state.get(Operator, self.operator).prophecy_dice))

    def answer(self, table: Table, choice: str) -> None:
        holder = table.operator(self.operator)
        settle = self.settle
        if count := int(choice):
            roll = plain(count, PROPHECY_DIE, table.dice, "Prophecy")
            settle = settle.model_copy(update={"result": settle.result - roll.total})
            table.change(holder, prophecy_dice=holder.prophecy_dice - count)
            table.tell(
                ProphecySpent(
                    who=holder.ref,
                    roll=roll,
                    roller=table.operator(settle.check.operator).ref,
                    check=settle.check.title,
                    result=settle.result,
                    target=settle.target,
                    outcome=settle.outcome,
                )
            )
        else:
            table.tell(ProphecyKept(who=holder.ref))
        settle.run(table)
