"""Exact distributions of a pool, with icepool."""

import math
from functools import lru_cache

import icepool
from icepool import Die

from rulebook.dice.edges import DieRole, Pool

TOLERANCE = 1e-8
"""The chance that an exploding die goes on past the depth to which it is followed."""


def explosion_depth(sides: int) -> int:
    return math.ceil(math.log(1 / TOLERANCE, sides))


@lru_cache(maxsize=64)
def exploding(sides: int) -> Die:
    depth = explosion_depth(sides)
    faces = range(1, sides)
    stopped = {
        level * sides + face: sides ** (depth - 1 - level)
        for level in range(depth)
        for face in faces
    }
    return Die({**stopped, depth * sides + 1: 1})


def added(dice: list[Die]) -> Die:
    """The narrow dice go first, which keeps the steps on the way small."""
    return sum(sorted(dice, key=len), Die([0]))


def bonus(pool: Pool) -> Die:
    """All that one attempt adds to its main dice, with what comes off the other side counted in."""
    return _bonus(
        tuple((extra.sides, extra.role, extra.sign) for extra in pool.extras), pool.direction
    ) + sum(modifier.amount for modifier in pool.modifiers)


@lru_cache(maxsize=256)
def _bonus(extras: tuple[tuple[int, DieRole, int], ...], direction: int) -> Die:
    return added(
        [
            (exploding(sides) if role is DieRole.WILD else icepool.d(sides)) * (sign * direction)
            for sides, role, sign in extras
        ]
    )


def one_attempt(pool: Pool) -> Die:
    return pool.count @ icepool.d(pool.sides) + bonus(pool)


def kept(attempt: Die, advantage: int) -> Die:
    """The attempt that counts. Its outcomes must be ordered from worse to better."""
    if advantage == 0:
        return attempt
    return attempt.highest(1 + advantage) if advantage > 0 else attempt.lowest(1 - advantage)
