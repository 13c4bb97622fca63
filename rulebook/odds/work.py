"""Estimating how much work exact odds would take, before any of it is done."""

import math
from collections import Counter
from dataclasses import dataclass

from rulebook.dice.edges import DieRole, Pool
from rulebook.dice.notation.tree import Bracketed, Chain, Expression, Handful, Negated, Node, Tagged
from rulebook.odds.pools import explosion_depth

# The unit is one pair of outcomes to combine. benchmarks/dice.py times the dearest let through.
_PER_OUTCOME = 12
_PER_STEP = 100
_PER_POOL_STATE = 3


def _slowing(bits: float) -> float:
    return 1 + bits / 1_000


@dataclass(frozen=True)
class _Size:
    outcomes: float
    span: float
    """The largest magnitude of an outcome."""
    bits: float
    """Of the weights, whose arithmetic slows as they grow."""
    work: float = 0

    @classmethod
    def of_die(cls, sides: int, *, explodes: bool = False) -> "_Size":
        depth = explosion_depth(sides) if explodes else 1
        return cls(
            sides * depth, sides * depth, math.log2(sides) * depth, _PER_OUTCOME * sides * depth
        )

    def joined(self, sign: str, other: "_Size") -> "_Size":
        pairs = self.outcomes * other.outcomes
        bits = self.bits + other.bits
        span = {"*": self.span * other.span, "/": self.span}.get(sign, self.span + other.span)
        outcomes = min(pairs, 2 * span + 1)
        step = (pairs + _PER_OUTCOME * outcomes) * _slowing(bits) + _PER_STEP
        return _Size(outcomes, span, bits, self.work + other.work + step)

    def and_dice(self, die: "_Size", count: int) -> "_Size":
        """With that many dice added one by one, all outcomes being consecutive."""
        outcomes = self.outcomes + count * (die.outcomes - 1)
        bits = self.bits + count * die.bits
        on_the_way = (self.outcomes + outcomes) / 2
        steps = count * (on_the_way * (die.outcomes + _PER_OUTCOME) * _slowing(bits) + _PER_STEP)
        return _Size(outcomes, self.span + count * die.span, bits, self.work + die.work + steps)


_NOTHING = _Size(1, 0, 0)


def of_pool(pool: Pool) -> float:
    return _finished(_Size.of_die(pool.count * pool.sides), pool)


def of_expression(expression: Expression) -> float:
    return _finished(_size(expression.body) if expression.body else _NOTHING, expression.edges)


def _finished(main: _Size, pool: Pool) -> float:
    extras = _NOTHING
    kinds = Counter((extra.role is DieRole.WILD, extra.sides) for extra in pool.extras)
    for (wild, sides), count in sorted(kinds.items()):
        extras = extras.and_dice(_Size.of_die(sides, explodes=wild), count)
    whole = main.joined("+", extras)
    return whole.work + whole.outcomes * _PER_OUTCOME * _slowing(4 * whole.bits)


def _size(node: Node) -> _Size:
    match node:
        case Handful():
            one = _Size.of_die(node.sides, explodes=node.explodes)
            if node.rerolls_once:
                one = _Size(one.outcomes, one.span, 2 * one.bits, one.work)
            if node.keeps is None:
                return one.and_dice(one, node.count - 1)
            outcomes = node.keeps * node.sides
            bits = node.count * one.bits
            states = node.sides * (1 if node.keeps == 1 else outcomes * node.keeps * node.count)
            work = one.work + states * _PER_POOL_STATE * _slowing(bits) ** 2
            return _Size(outcomes, outcomes, bits, work)
        case Chain():
            total = _size(node.first)
            for sign, term in node.rest:
                total = total.joined(sign, _size(term))
            return total
        case Negated():
            return _size(node.inner).joined("*", _Size(1, 1, 0))
        case Bracketed() | Tagged():
            return _size(node.inner)
    return _Size(1, node.low, 0)
