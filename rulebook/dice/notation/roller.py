"""Rolling a parsed expression. The result keeps every die, dropped and rerolled ones too."""

from rulebook.dice.notation.builder import TOO_MANY_DICE
from rulebook.dice.notation.faults import MOST_DICE
from rulebook.dice.notation.tree import (
    OPERATIONS,
    Bracketed,
    Chain,
    Expression,
    Handful,
    Negated,
    Node,
    Number,
    Tagged,
)
from rulebook.dice.rolls import Attempt, Die, Roll, roll_extras
from rulebook.dice.source import Dice
from rulebook.refusal import Refusal

_SHOWN = {"+": "+", "-": "−", "*": "×", "/": "÷"}


def roll(expression: Expression, dice: Dice, budget: int = MOST_DICE) -> Roll:
    pool = expression.edges
    attempts = []
    advantage = pool.advantage if pool.edges else 0
    modifiers = tuple(pool.modifiers) if pool.edges else ()
    notes = tuple(pool.notes) if pool.edges else ()
    for _ in range(1 + abs(advantage)):
        throw = _Throw(dice, budget)
        total = throw.value(expression.body) if expression.body else 0
        if pool.edges:
            total += throw.add(roll_extras(pool, dice)) + sum(
                modifier.amount for modifier in modifiers
            )
        attempts.append(Attempt(tuple(throw.rolled), total, tuple(throw.layout)))
        budget -= len(throw.rolled)
    choose = min if advantage < 0 else max
    kept = choose(range(len(attempts)), key=lambda index: attempts[index].total) if advantage else 0
    return Roll("", tuple(attempts), kept, modifiers, notes)


class _Throw:
    def __init__(self, dice: Dice, budget: int) -> None:
        self._dice = dice
        self._budget = budget
        self.rolled: list[Die] = []
        self.layout = [""]

    def add(self, dice: list[Die]) -> int:
        self.rolled += dice
        self.layout += [""] * len(dice)
        self._check_budget(0)
        return sum([die.sign * die.face for die in dice if not die.dropped])

    def _check_budget(self, more: int) -> None:
        if len(self.rolled) + more > self._budget:
            raise Refusal(f"That ran too long: {TOO_MANY_DICE}", field="expression")

    def value(self, node: Node) -> int:
        match node:
            case Handful():
                return self.add(self._handful(node))
            case Number():
                self.layout[-1] += str(node.low)
                return node.low
            case Chain():
                total = self.value(node.first)
                for sign, term in node.rest:
                    self.layout[-1] += f" {_SHOWN[sign]} "
                    total = OPERATIONS[sign](
                        total, self._grouped(term) if sign != "+" else self.value(term)
                    )
                return total
            case Negated():
                self.layout[-1] += "−"
                return -self._grouped(node.inner)
            case Bracketed():
                return self._in_brackets(node.inner)
            case Tagged():
                total = self.value(node.inner)
                self.layout[-1] += f" {node.tag}"
                return total
        raise TypeError(node)

    def _grouped(self, node: Node) -> int:
        """Several dice after a minus or a times read wrongly without brackets."""
        several = isinstance(node, Handful) and node.dice > 1
        return self._in_brackets(node) if several else self.value(node)

    def _in_brackets(self, node: Node) -> int:
        self.layout[-1] += "("
        total = self.value(node)
        self.layout[-1] += ")"
        return total

    def _handful(self, node: Handful) -> list[Die]:
        sides = node.sides
        rolled = []
        for _ in range(node.count):
            rerolled = False
            while True:
                face, by_hand = self._dice.roll(sides)
                again = face in node.rerolls and not (rerolled and node.rerolls_once)
                rolled.append(Die(sides, face, by_hand=by_hand, dropped=again))
                if not (again or (node.explodes and face == sides)):
                    break
                rerolled = True
                self._check_budget(len(rolled))
        if node.keeps is not None:
            standing = [index for index, die in enumerate(rolled) if not die.dropped]
            standing.sort(key=lambda index: rolled[index].face, reverse=node.keeps_highest)
            for index in standing[node.keeps :]:
                rolled[index] = Die(
                    sides, rolled[index].face, by_hand=rolled[index].by_hand, dropped=True
                )
        return rolled
