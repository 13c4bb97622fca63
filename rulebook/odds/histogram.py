import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

MOST_BARS = 25
_NEGLIGIBLE = 0.0005


@dataclass(frozen=True)
class Bar:
    low: int
    high: int
    chance: float
    passes: bool | None
    """None where no target is known."""

    @property
    def label(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"


def histogram(
    chances: Mapping[int, float], threshold: int | None = None, *, low_passes: bool = False
) -> tuple[Bar, ...]:
    """Equal bars, less the far tails, with a break between bars at the threshold."""
    outcomes = sorted(chances)
    seen = 0.0
    body = []
    for outcome in outcomes:
        if seen + chances[outcome] > _NEGLIGIBLE and seen < 1 - _NEGLIGIBLE:
            body.append(outcome)
        seen += chances[outcome]
    width = math.ceil((body[-1] - body[0] + 1) / MOST_BARS)
    origin = body[0] if threshold is None else threshold
    sums: dict[int, float] = defaultdict(float)
    for outcome in outcomes:
        sums[(outcome - origin) // width] += chances[outcome]
    return tuple(
        Bar(
            low=max(origin + index * width, outcomes[0]),
            high=min(origin + (index + 1) * width - 1, outcomes[-1]),
            chance=sums[index],
            passes=None if threshold is None else (index < 0) == low_passes,
        )
        for index in range((body[0] - origin) // width, (body[-1] - origin) // width + 1)
    )


def percent(chance: float) -> str:
    """Never rounded to a certainty that is not there."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{chance * 100:.1f}".removesuffix(".0") + "%"
