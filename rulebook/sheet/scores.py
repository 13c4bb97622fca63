"""Stats and Saves in play: derived on reading, never written back to the base."""

from dataclasses import dataclass

from rulebook.dice.edges import Modifier
from rulebook.figures import Operator
from rulebook.nerve.traits import DISTORTIONS
from rulebook.settings import Settings
from rulebook.sheet.terms import Score

TOP_SCORE = 80


@dataclass(frozen=True)
class Sum:
    base: int
    parts: tuple[Modifier, ...] = ()

    @property
    def value(self) -> int:
        return self.base + sum(part.amount for part in self.parts)

    def plus(self, *parts: Modifier) -> "Sum":
        counted = [part for part in parts if part.amount]
        return Sum(self.base, (*self.parts, *counted)) if counted else self

    def held(self, low: int, high: int) -> "Sum":
        value = self.value
        bound = min(max(value, low), high)
        return self if bound == value else self.plus(Modifier(f"held to {bound}", bound - value))

    def __str__(self) -> str:
        return " ".join([str(self.base), *map(str, self.parts)])


def in_play(operator: Operator, score: Score) -> Sum:
    gear = [Modifier(item.name, item.bonus) for item in operator.cybertech if item.score is score]
    distortions = [
        Modifier(DISTORTIONS[held.key].name, DISTORTIONS[held.key].shifts(held).get(score, 0))
        for held in operator.distortions
    ]
    geared = Sum(operator.base(score)).plus(*gear).held(0, TOP_SCORE)
    return geared.plus(*distortions).held(0, TOP_SCORE)


def attribute_bonus(score: int, settings: Settings) -> int:
    return score if settings.attribute_bonus == "score" else (score - 5) // 2
