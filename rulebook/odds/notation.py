"""Exact odds of a typed expression. The work is estimated first, and declined above a budget."""

from icepool import Die

from rulebook.caches import MEGABYTE, BoundedCache
from rulebook.dice.notation.parser import parse
from rulebook.dice.notation.tree import (
    OPERATIONS,
    Bracketed,
    Chain,
    Handful,
    Negated,
    Node,
    Tagged,
)
from rulebook.odds import pools, work
from rulebook.refusal import Refusal

BUDGET = 900_000

_distributions: BoundedCache[Die] = BoundedCache(
    16 * MEGABYTE, lambda die: len(die) * (100 + die.denominator().bit_length() // 8)
)


def distribution(text: str) -> Die:
    return _distributions.get(text, lambda: _distribution(text))


def _distribution(text: str) -> Die:
    expression = parse(text)
    if work.of_expression(expression) > BUDGET:
        raise Refusal(
            f"Exact odds for {expression.text} would take too long to work out. "
            "Try fewer or smaller dice; you can still roll it.",
            field="expression",
        )
    body = _die(expression.body) if expression.body else Die([0])
    return pools.kept(body + pools.bonus(expression.edges), expression.edges.advantage)


def chances_of(die: Die) -> dict[int, float]:
    whole = die.denominator()
    return {outcome: weight / whole for outcome, weight in die.items()}


def _die(node: Node) -> Die:
    match node:
        case Handful():
            one = _one_die(node)
            if node.keeps is None:
                return pools.added([one] * node.count)
            return (one.highest if node.keeps_highest else one.lowest)(node.count, node.keeps)
        case Chain():
            total = _die(node.first)
            for sign, term in node.rest:
                total = OPERATIONS[sign](total, _die(term))
            return total
        case Negated():
            return -_die(node.inner)
        case Bracketed() | Tagged():
            return _die(node.inner)
    return Die([node.low])


def _one_die(node: Handful) -> Die:
    if node.explodes:
        return pools.exploding(node.sides)
    faces = range(1, node.sides + 1)
    again = node.rerolls
    if node.rerolls_once:
        return Die({face: len(again) + (0 if face in again else node.sides) for face in faces})
    return Die([face for face in faces if face not in again])
