"""Stat Checks and Saves: a d100 strictly under the score."""

from dataclasses import dataclass, replace
from typing import ClassVar

from rulebook.dice.edges import Modifier, Pool
from rulebook.dice.rolls import Attempt, Roll, plain, throw
from rulebook.events import Event, Line, TableRolled, Tone
from rulebook.figures import Operator
from rulebook.limits import Count, Id
from rulebook.nerve.conviction import gain_conviction, lose_conviction, stress
from rulebook.nerve.distortion import Distort
from rulebook.nerve.panic import trigger_panic
from rulebook.nerve.sources import (
    RollCommand,
    is_practice,
    own_edges,
    require_able_to_check,
    roll_mark,
    use_up,
)
from rulebook.nerve.traits import Outcome, Settled, Trial, effects_of, traits_of
from rulebook.refusal import Refusal
from rulebook.settings import Settings
from rulebook.sheet.scores import Sum, in_play
from rulebook.sheet.terms import Score, Skill, skill_label
from rulebook.state import State
from rulebook.table import Question, Table

SKILL_BONUS = 5
TOP_BOOSTED_SCORE = 90
PROPHECY_DIE = 10


def _tone(outcome: Outcome) -> Tone:
    if outcome is Outcome.CRITICAL_FAILURE:
        return Tone.HARM
    return Tone.GOOD if outcome.passed else Tone.WARN


class CheckRolled(Event, tag="check_rolled"):
    subject: str
    score: Score
    target: Sum
    roll: Roll
    outcome: Outcome
    mark: str = ""

    def line(self) -> Line:
        sum_shown = f"{self.score.label} {self.target}" if self.target.parts else ""
        return Line(
            verdict=self.outcome.label,
            text=f"{self.roll.total} against {self.target.value}",
            note=sum_shown,
            mark=self.mark,
            tone=_tone(self.outcome),
            rolls=(self.roll,),
        )


@dataclass(frozen=True, kw_only=True)
class Unsettled:
    """A check that has been rolled, and whose consequences have not begun."""

    roller: str
    score: Score
    skilled: bool
    burned: bool
    target: int
    natural: int
    result: int
    offered: tuple[str, ...] = ()
    """The holders of Prophecy dice who have had their chance."""

    @property
    def outcome(self) -> Outcome:
        return Outcome.of(natural=self.natural, result=self.result, score=self.target)


class Check(RollCommand, tag="check"):
    operator: Id
    score: Score
    skill: Skill | None = None
    burn: Count = 0

    @property
    def actor(self) -> str:
        return self.operator

    @property
    def trial(self) -> Trial:
        return Trial(score=self.score, skill=self.skill, cybertech=self.cybertech)

    def target(self, operator: Operator, settings: Settings) -> Sum:
        rank = operator.skills.get(self.skill or "", 0)
        bonuses = [
            Modifier(skill_label(self.skill or ""), SKILL_BONUS * rank),
            *(Modifier(row.name, row.score_bonus(self.trial)) for row in effects_of(operator)),
            Modifier("Burn", settings.burn_bonus * self.burn),
        ]
        return in_play(operator, self.score).plus(*bonuses).held(0, TOP_BOOSTED_SCORE)

    def pool(self, operator: Operator) -> Pool:
        return Pool.d100([*own_edges(operator, self.trial), *self.named_edges()])

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.head(self.score.check_name, operator)
        self._require_possible(table, operator)
        target = self.target(operator, table.settings)

        def outcome(attempt: Attempt) -> Outcome:
            return Outcome.of(natural=attempt.naturals[0], result=attempt.total, score=target.value)

        roll = throw(
            self.pool(operator), table.dice, merit=lambda each: (outcome(each), -each.total)
        )
        counts = not is_practice(table)
        if self.burn and counts:
            lose_conviction(table, operator.id, self.burn, "Burned")
        table.tell(
            CheckRolled(
                subject=operator.id,
                score=self.score,
                target=target,
                roll=roll,
                outcome=outcome(roll.attempt),
                mark=roll_mark(table),
            )
        )
        if counts:
            use_up(table, operator, self.trial)
            rolled = Unsettled(
                roller=operator.id,
                score=self.score,
                skilled=operator.skills.get(self.skill or "", 0) > 0,
                burned=self.burn > 0,
                target=target.value,
                natural=roll.attempt.naturals[0],
                result=roll.total,
            )
            _offer_prophecy_or_settle(table, rolled)

    def _require_possible(self, table: Table, operator: Operator) -> None:
        require_able_to_check(table, operator)
        if self.skill and self.score.is_save:
            raise Refusal("A Skill helps a Stat Check, not a Save.", field="skill")
        if self.burn:
            table.require(
                not operator.presence, "A Death Presence cannot spend Conviction.", field="burn"
            )
            table.require(
                self.burn <= operator.conviction,
                f"{operator.handle} has {operator.conviction} Conviction, "
                f"so cannot Burn {self.burn}.",
                field="burn",
            )


def _offer_prophecy_or_settle(table: Table, check: Unsettled) -> None:
    roller = table.operator(check.roller)
    for holder in [roller, *table.state.allies(roller)]:
        could_turn = check.result - PROPHECY_DIE * holder.prophecy_dice < check.target
        able = holder.conscious or holder.presence
        if not check.outcome.passed and could_turn and able and holder.id not in check.offered:
            offered = replace(check, offered=(*check.offered, holder.id))
            table.ask(SpendProphecy(operator=holder.id, check=offered))
            return
    _settle(table, check)


def _settle(table: Table, check: Unsettled) -> None:
    roller, outcome = table.operator(check.roller), check.outcome
    if outcome is Outcome.CRITICAL_SUCCESS:
        gain_conviction(table, roller.id, 2, "Critical Success")
    if outcome.passed and check.skilled:
        gain_conviction(table, roller.id, 1, "passed with a Skill")
    if outcome.passed and check.score is roller.prime_save:
        gain_conviction(table, roller.id, 1, "passed the Prime Save")
    if not outcome.passed and not check.score.is_save:
        points = 2 if outcome is Outcome.CRITICAL_FAILURE else 1
        stress(table, roller.id, points, f"the {outcome.label}")
    if outcome is Outcome.CRITICAL_FAILURE and check.score.is_save:
        trigger_panic(table, roller.id, f"a Critical Failure on a {check.score.label}")
    settled = Settled(roller, check.score, outcome)
    for witness in [roller, *table.state.allies(roller)]:
        for trait in traits_of(witness):
            if not (holder := table.operator(witness.id)).dead:
                trait.after_check(table, holder, settled)
    if check.burned and not outcome.passed:
        table.then(Distort(operator=roller.id, cause="failing while Burning"))


class SpendProphecy(Question, tag="prophecy"):
    blocking: ClassVar[bool] = True

    check: Unsettled

    def text(self, state: State) -> str:
        roller = state.get(Operator, self.check.roller)
        needed = self.check.result - self.check.target + 1
        return (
            f"Spend Prophecy dice on {roller.handle}’s {self.check.score.check_name}? "
            f"They must add up to {needed} or more."
        )

    def choices(self, state: State) -> dict[str, str]:
        held = state.get(Operator, self.operator).prophecy_dice
        return {"0": "Spend none"} | {
            str(count): f"Spend {count}d{PROPHECY_DIE}" for count in range(1, held + 1)
        }

    def answer(self, table: Table, choice: str) -> None:
        holder, check = table.operator(self.operator), self.check
        if count := int(choice):
            roll = plain(count, PROPHECY_DIE, table.dice, "Prophecy")
            check = replace(check, result=check.result - roll.total)
            table.change(holder, prophecy_dice=holder.prophecy_dice - count)
            table.tell(
                TableRolled(
                    what="prophecy_spent",
                    subject=holder.id,
                    roll=roll,
                    verdict=check.outcome.label,
                    text=f"{self.check.result} − {roll.total} = {check.result} "
                    f"against {check.target}",
                    tone=_tone(check.outcome),
                )
            )
        else:
            table.announce("prophecy_kept", f"{holder.handle} spends no Prophecy dice.")
        _offer_prophecy_or_settle(table, check)
