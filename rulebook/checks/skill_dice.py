"""What a Skill is rolled with, and against, for each kind of check."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rulebook import hooks
from rulebook.checks.degrees import CheckKind, d20_merit
from rulebook.checks.sources import admitted, training
from rulebook.checks.stacks import CHALLENGING
from rulebook.dice.edges import Edge, Kind, Modifier, Pool
from rulebook.dice.rolls import Roll, throw
from rulebook.dice.sums import Sum
from rulebook.figures import Figure, Operator
from rulebook.refusal import Refusal
from rulebook.settings import Settings
from rulebook.sheet.terms import Attribute, Score, skill_label
from rulebook.table import Table

SKILL_BONUS = 5
PER_POINT = 5
"""What a Skill's rank, and a point of TN, are worth on a d100."""
SURE_BOUNDS = (5, 90)


def usual_kind(settings: Settings) -> CheckKind:
    return CheckKind(settings.skill_roll)


def margin_of(roll: Roll, goal: int, kind: CheckKind) -> int:
    """From 0 up, it passes."""
    return goal - 1 - roll.total if kind is CheckKind.D100 else roll.attempt.net - goal


def throw_skill(table: Table, pool: Pool, kind: CheckKind) -> Roll:
    if kind.has_degrees:
        return throw(pool, table.dice, merit=d20_merit(table.settings))
    return throw(pool, table.dice, merit=lambda attempt: (attempt.net * pool.direction,))


def pay_for_failing(table: Table, figure_id: str, kind: CheckKind) -> None:
    if kind is CheckKind.D100:
        hooks.stressed(table, table.operator(figure_id), 1, "the Failure")


@dataclass(frozen=True)
class SkillDice:
    settings: Settings
    figure: Figure
    skill: str
    kind: CheckKind

    def pool(self, edges: Iterable[Edge]) -> Pool:
        edges = admitted(self.settings.has, edges)
        if self.kind is CheckKind.D100:
            return Pool.d100(edges)
        edges = [*training(self.figure, self.skill, self.settings), *edges]
        if self.kind is CheckKind.CORE:
            return Pool.of(2, 10, edges)
        if self.kind is CheckKind.SOCIAL:  # A claim is one number, so the total must be all of it.
            edges = [
                replace(edge, kind=Kind.CORE) if edge.kind is Kind.CORE_OFF else edge
                for edge in edges
            ]
        return Pool.of(1, 20, edges)

    def goal(self, difficulty: int) -> Sum:
        wound = self.figure.wound
        penalty = wound.penalty if self.settings.has.exchanges else 0
        if self.kind is not CheckKind.D100:
            return Sum(difficulty).plus(Modifier(wound.label, penalty))
        if not isinstance(self.figure, Operator):
            raise Refusal("An NPC has no Stats to roll under. Say what comes of it instead.")
        is_bodily = self.settings.skills.get(self.skill) is Attribute.BODY
        [score] = hooks.score_in_play(self.figure, Score.SPEED if is_bodily else Score.INTELLECT)
        return score.plus(
            Modifier(skill_label(self.skill), SKILL_BONUS * self.figure.skills.get(self.skill, 0)),
            Modifier("for the task", PER_POINT * (CHALLENGING - difficulty - penalty)),
        ).held(*SURE_BOUNDS)
