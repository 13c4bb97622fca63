"""Stats and Saves in play: derived on reading, never written back to the base."""

from rulebook.dice.edges import Modifier
from rulebook.dice.sums import Sum
from rulebook.figures import Operator
from rulebook.nerve.traits import DISTORTIONS
from rulebook.sheet.terms import TOP_SCORE, Score


def in_play(operator: Operator, score: Score) -> Sum:
    gear = [Modifier(item.name, item.bonus) for item in operator.cybertech if item.score is score]
    distortions = [
        Modifier(DISTORTIONS[held.key].name, DISTORTIONS[held.key].shifts(held).get(score, 0))
        for held in operator.distortions
    ]
    geared = Sum(operator.base(score)).plus(*gear).held(0, TOP_SCORE)
    return geared.plus(*distortions).held(0, TOP_SCORE)


def combat_bonus(operator: Operator) -> int:
    return max(0, (in_play(operator, Score.COMBAT).value - 30) // 10)
