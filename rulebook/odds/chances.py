"""The exact chance of each outcome of a check or an attack, from its pool alone."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Generic, TypeVar

import icepool
from icepool import Die

from rulebook.checks.degrees import CheckKind, Degree
from rulebook.combat.exchanges import Blow
from rulebook.dice.edges import Pool
from rulebook.nerve.traits import Outcome
from rulebook.odds import work
from rulebook.odds.pools import bonus, kept, one_attempt
from rulebook.refusal import Refusal

BUDGET = 1_500_000
_TOO_MANY = "There are too many dice here to work out exact odds. You can still roll."
T = TypeVar("T")

# An attempt's rank and its total as one number, ordered as the roller orders attempts.
_RANK = 10**6


@dataclass(frozen=True)
class Chances(Generic[T]):
    outcomes: dict[T, Fraction]
    totals: dict[int, float]
    """Of the attempt that is kept."""


def _afford(pool: Pool) -> None:
    if work.of_pool(pool) > BUDGET:
        raise Refusal(_TOO_MANY)


def _grouped(weights: Iterable[tuple[int, int]], key: Callable[[int], T]) -> Counter[T]:
    sums: Counter[T] = Counter()
    for outcome, weight in weights:
        sums[key(outcome)] += weight
    return sums


def _chances(outcomes: Counter[T], totals: Counter[int]) -> Chances[T]:
    whole = totals.total()
    return Chances(
        {outcome: Fraction(weight, whole) for outcome, weight in outcomes.items()},
        {total: weight / whole for total, weight in totals.items()},
    )


def _rank(ranked: int) -> int:
    return (ranked + _RANK // 2) // _RANK


def _total(ranked: int) -> int:
    return ranked - _rank(ranked) * _RANK


@lru_cache(maxsize=256)
def of_d100(pool: Pool, score: int) -> Chances[Outcome]:
    _afford(pool)
    weights: Counter[int] = Counter()
    for naturals in (range(0, 100, 11), [face for face in range(100) if face % 11]):
        for result, weight in (Die(naturals) + bonus(pool)).items():
            outcome = Outcome.of(natural=naturals[0], result=result, score=score)
            weights[outcome * _RANK - result] += weight
    die = kept(Die(weights), pool.advantage)
    return _chances(
        _grouped(die.items(), lambda packed: Outcome(_rank(packed))),
        _grouped(die.items(), lambda packed: -_total(packed)),
    )


@lru_cache(maxsize=256)
def of_skill(
    pool: Pool, kind: CheckKind, goal: int | None, calamity_on: str
) -> Chances[Degree | None]:
    _afford(pool)

    def degree(total: int) -> Degree | None:
        return None if goal is None else Degree.by(total - goal, kind)

    calamities: Counter[int] = Counter()
    if kind is CheckKind.CORE:
        totals = Counter(dict(kept(one_attempt(pool), pool.advantage).items()))
    elif calamity_on == "kept":
        ranked = Die([face + _RANK if face > 1 else face for face in range(1, 21)]) + bonus(pool)
        weights = kept(ranked, pool.advantage).items()
        totals = _grouped(weights, _total)
        calamities = _grouped((packed for packed in weights if _rank(packed[0]) == 0), _total)
    else:
        # Every d20 shows 1 in one way, so these weights are over the same whole as the totals.
        totals = Counter(dict(kept(one_attempt(pool), pool.advantage).items()))
        calamities = Counter(dict(kept(bonus(pool) + 1, pool.advantage).items()))
    outcomes = _grouped((totals - calamities).items(), degree)
    if calamities:
        outcomes[Degree.CALAMITY] = calamities.total()
    return _chances(outcomes, totals)


@lru_cache(maxsize=256)
def of_attack(attack: Pool, defense: Pool | None) -> Chances[Blow]:
    """`totals` are the attacker's margins, or with no defense their own totals."""
    _afford(attack)
    margin = kept(one_attempt(attack), attack.advantage)
    if defense is None:
        return _chances(
            Counter({Blow.CRITICAL_HIT: margin.denominator()}), Counter(dict(margin.items()))
        )
    _afford(defense)
    against = kept(one_attempt(defense), defense.advantage)
    if len(margin) * len(against) > BUDGET // 4:
        raise Refusal(_TOO_MANY)
    margin -= against
    return _chances(_grouped(margin.items(), Blow.by), Counter(dict(margin.items())))


@lru_cache(maxsize=256)
def of_doubles(pool: Pool) -> Fraction:
    """That the kept 2d10 match. Among attempts with one total, which is kept says nothing of it."""
    attempt = one_attempt(pool)
    doubled = 2 * icepool.d(10) + bonus(pool)
    best = kept(attempt, pool.advantage)
    ways = sum(best[total] * weight // attempt[total] for total, weight in doubled.items())
    return Fraction(ways, best.denominator())
