"""Throwing a pool, and the result, which keeps every die of every attempt."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rulebook.dice.edges import DieRole, Modifier, Pool
from rulebook.dice.source import Dice


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    role: DieRole = DieRole.MAIN
    sign: int = 1
    by_hand: bool = False
    dropped: bool = False

    def __str__(self) -> str:
        digits = 2 if self.sides == 100 else 1
        return f"{'−' if self.sign < 0 else ''}{self.face:0{digits}}"


@dataclass(frozen=True)
class Attempt:
    dice: tuple[Die, ...]
    total: int
    layout: tuple[str, ...] = ()
    """For a typed expression, the text before each die and after the last."""

    @property
    def relief(self) -> int:
        """What comes off the other side, and is no part of the total."""
        return sum(die.face for die in self.dice if die.role is DieRole.CORE_OFF)

    @property
    def net(self) -> int:
        return self.total + self.relief

    @property
    def pieces(self) -> list[Die | str]:
        around = self.layout or ("",) * (len(self.dice) + 1)
        pieces = [piece for pair in zip(around, self.dice, strict=False) for piece in pair]
        return [piece for piece in (*pieces, around[-1]) if piece]

    @property
    def naturals(self) -> list[int]:
        return [die.face for die in self.dice if die.role is DieRole.MAIN]


@dataclass(frozen=True)
class Roll:
    label: str
    attempts: tuple[Attempt, ...]
    kept: int = 0
    modifiers: tuple[Modifier, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def attempt(self) -> Attempt:
        return self.attempts[self.kept]

    @property
    def total(self) -> int:
        return self.attempt.total

    @property
    def by_hand(self) -> bool:
        return any(die.by_hand for attempt in self.attempts for die in attempt.dice)

    def with_more(self, more: "Roll") -> "Roll":
        """With further dice on the attempt that was kept."""
        attempts = list(self.attempts)
        attempts[self.kept] = Attempt(
            self.attempt.dice + more.attempt.dice, self.total + more.total
        )
        notes = tuple(dict.fromkeys(self.notes + more.notes))
        return replace(self, attempts=tuple(attempts), notes=notes)


Merit = Callable[[Attempt], tuple[int, ...]]


def by_total(attempt: Attempt) -> tuple[int, ...]:
    return (attempt.net,)


def throw(pool: Pool, dice: Dice, label: str = "", merit: Merit = by_total) -> Roll:
    attempts = tuple(_attempt(pool, dice) for _ in range(1 + abs(pool.advantage)))
    choose = min if pool.advantage < 0 else max
    kept = choose(range(len(attempts)), key=lambda index: merit(attempts[index]))
    return Roll(label, attempts, kept, tuple(pool.modifiers), tuple(pool.notes))


def plain(count: int, sides: int, dice: Dice, label: str = "") -> Roll:
    """Dice that nothing helps or hinders, as on a table."""
    return throw(Pool(count, sides), dice, label)


def _attempt(pool: Pool, dice: Dice) -> Attempt:
    rolled = []
    for _ in range(pool.count):
        face, by_hand = dice.roll(pool.sides, lowest=0 if pool.percentile else 1)
        rolled.append(Die(pool.sides, face, by_hand=by_hand))
    rolled += roll_extras(pool, dice)
    counted = (die for die in rolled if die.role is not DieRole.CORE_OFF)
    fixed = sum(modifier.amount for modifier in pool.modifiers)
    return Attempt(tuple(rolled), sum(die.sign * die.face for die in counted) + fixed)


def roll_extras(pool: Pool, dice: Dice) -> list[Die]:
    rolled = []
    for extra in pool.extras:
        while True:
            face, by_hand = dice.roll(extra.sides)
            sign = extra.sign * pool.direction
            rolled.append(Die(extra.sides, face, extra.role, sign, by_hand))
            if extra.role is not DieRole.WILD or face < extra.sides:
                break
    return rolled
