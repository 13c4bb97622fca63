"""What many fights add up to."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import sqrt
from random import Random

from rulebook.board.encounter import encounter_in
from rulebook.figures import Operator
from rulebook.forecast.fights import Ending, Outcome, play_out
from rulebook.forecast.matchups import Matchup

Z = 1.96
"""A margin holds the true chance 19 times in 20."""


@dataclass(frozen=True, kw_only=True)
class Risk:
    """One Operator's chances, from 0 to 1."""

    operator: str
    handle: str
    down: float
    dead: float
    panic: float
    distortion: float


@dataclass(frozen=True, kw_only=True)
class Length:
    """The shares of all the fights that took so many rounds: those won, and the others."""

    rounds: int
    won: float
    not_won: float


@dataclass(frozen=True, kw_only=True)
class Prospects:
    """Chances are from 0 to 1."""

    fights: int
    squad_wins: float
    undecided: float
    any_down: float
    any_dead: float
    any_panic: float
    any_distortion: float
    rounds: float
    """The mean."""
    margin: float
    """No chance here is further than this from the ends of its own 95% interval."""
    operators: tuple[Risk, ...]
    lengths: tuple[Length, ...]


def interval(chance: float, fights: int) -> tuple[float, float]:
    """Wilson's, which does not shrink to nothing for what has never happened yet."""
    pull = Z**2 / fights
    middle = (chance + pull / 2) / (1 + pull)
    reach = Z * sqrt((chance * (1 - chance) + pull / 4) / fights) / (1 + pull)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def outcomes(matchup: Matchup, seed: int) -> Iterator[Outcome]:
    """Without end. Each fight has dice of its own, so a longer run begins as a shorter one does."""
    for number in count():
        yield play_out(matchup, Random(f"{seed}/{number}"))


def prospects_of(matchup: Matchup, played: list[Outcome]) -> Prospects:
    fights = len(played)
    fight = encounter_in(matchup.state, matchup.scene)
    risks = tuple(
        Risk(
            operator=operator.id,
            handle=operator.handle,
            down=sum(operator.id in one.down for one in played) / fights,
            dead=sum(operator.id in one.dead for one in played) / fights,
            panic=sum(operator.id in one.panicked for one in played) / fights,
            distortion=sum(operator.id in one.distorted for one in played) / fights,
        )
        for operator in matchup.state.all(Operator)
        if not operator.dead and (fight is None or fight.combatant(operator.id))
    )
    chances = {
        "squad_wins": sum(one.ending is Ending.WON for one in played) / fights,
        "undecided": sum(one.ending is Ending.UNDECIDED for one in played) / fights,
        "any_down": sum(bool(one.down) for one in played) / fights,
        "any_dead": sum(bool(one.dead) for one in played) / fights,
        "any_panic": sum(bool(one.panicked) for one in played) / fights,
        "any_distortion": sum(bool(one.distorted) for one in played) / fights,
    }
    every = list(chances.values())
    for risk in risks:
        every += [risk.down, risk.dead, risk.panic, risk.distortion]
    return Prospects(
        fights=fights,
        **chances,
        rounds=sum(one.rounds for one in played) / fights,
        margin=max(abs(end - chance) for chance in every for end in interval(chance, fights)),
        operators=risks,
        lengths=_lengths(played),
    )


def _lengths(played: list[Outcome]) -> tuple[Length, ...]:
    counts = Counter((one.rounds, one.ending is Ending.WON) for one in played)
    return tuple(
        Length(
            rounds=rounds,
            won=counts[rounds, True] / len(played),
            not_won=counts[rounds, False] / len(played),
        )
        for rounds in range(1, max(one.rounds for one in played) + 1)
    )
