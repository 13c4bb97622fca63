"""Help and hindrance, and the pool of dice that they add up to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Annotated

from pydantic import AfterValidator

LADDER = (4, 6, 8, 10, 12)
BOOST = 2
MOST_ATTEMPTS = 4


def _on_the_ladder(sides: int) -> int:
    if sides not in LADDER:
        raise ValueError("The die sizes are 4, 6, 8, 10 and 12")
    return sides


DieSize = Annotated[int, AfterValidator(_on_the_ladder)]


class Kind(StrEnum):
    FLAT = "flat"
    BOON = "boon"
    BANE = "bane"
    BOOST = "boost"
    BOTHER = "bother"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"
    WILD = "wild"
    CORE = "core"
    CORE_OFF = "core_off"
    """A Core die that comes off what the roll is made against."""


@dataclass(frozen=True)
class Edge:
    kind: Kind
    source: str
    amount: int = 1
    """A count; for FLAT the number itself, and for a wild or Core die its size."""
    overrides: bool = False
    """Disadvantage from a Distortion removes all Advantage instead of cancelling against it."""
    giver: str | None = None
    """The squadmate whose Helping Hand it is."""

    def __str__(self) -> str:
        match self.kind:
            case Kind.FLAT:
                return str(Modifier(self.source, self.amount))
            case Kind.WILD:
                name = f"wild d{self.amount}"
            case Kind.CORE:
                name = "Core dice"
            case Kind.CORE_OFF:
                return f"Core dice from {self.source}, which lower the target"
            case _ if self.source == f"{self.kind.title()}+":
                return f"{self.source} ×{self.amount}"
            case _:
                name = self.kind.title() + (f"({self.amount})" if self.amount > 1 else "")
        return f"{name} from {self.source}" if self.source else name


@dataclass(frozen=True)
class Modifier:
    source: str
    amount: int

    def __str__(self) -> str:
        return f"{'−' if self.amount < 0 else '+'}{abs(self.amount)} {self.source}".strip()


class DieRole(StrEnum):
    MAIN = "main"
    BOON = "boon"
    BANE = "bane"
    WILD = "wild"
    CORE = "core"
    CORE_OFF = "core_off"


@dataclass(frozen=True)
class Extra:
    sides: int
    role: DieRole

    @property
    def sign(self) -> int:
        return -1 if self.role is DieRole.BANE else 1


def ladder(level: int) -> list[int]:
    """The dice of a ladder level: a d12 for every five steps, then the die for the remainder."""
    twelves, rest = divmod(level, len(LADDER))
    return [12] * twelves + ([LADDER[rest - 1]] if rest else [])


@dataclass(frozen=True)
class Pool:
    """One whole roll before it is made."""

    count: int
    sides: int
    edges: tuple[Edge, ...] = ()
    percentile: bool = False
    """A d100 read 00-99, where low is good: help comes off the result."""

    @classmethod
    def of(cls, count: int, sides: int, edges: Iterable[Edge] = ()) -> "Pool":
        return _shared(cls(count, sides, tuple(edge for edge in edges if edge.amount)))

    @classmethod
    def d100(cls, edges: Iterable[Edge]) -> "Pool":
        return _shared(cls(1, 100, tuple(edge for edge in edges if edge.amount), percentile=True))

    def _sum(self, kind: Kind) -> int:
        return sum(edge.amount for edge in self.edges if edge.kind is kind)

    @property
    def direction(self) -> int:
        return -1 if self.percentile else 1

    @cached_property
    def modifiers(self) -> list[Modifier]:
        """Fixed amounts, signed as they count toward the total."""
        worth = {Kind.FLAT: 1, Kind.BOOST: BOOST, Kind.BOTHER: -BOOST}
        return [
            Modifier(
                edge.source if edge.kind is Kind.FLAT else str(edge),
                edge.amount * worth[edge.kind] * self.direction,
            )
            for edge in self.edges
            if edge.kind in worth
        ]

    @cached_property
    def extras(self) -> list[Extra]:
        boons = self._sum(Kind.BOON) - self._sum(Kind.BANE)
        role = DieRole.BOON if boons > 0 else DieRole.BANE
        extras = [Extra(sides, role) for sides in ladder(abs(boons))]
        for kind in (Kind.WILD, Kind.CORE, Kind.CORE_OFF):
            # A d100 has no target to lower, so there every Core die comes off the result.
            role = DieRole.CORE if self.percentile and kind is Kind.CORE_OFF else DieRole(kind)
            extras += [Extra(edge.amount, role) for edge in self.edges if edge.kind is kind]
        return extras

    @cached_property
    def advantage(self) -> int:
        """Attempts beyond the first: positive keeps the best, negative the worst."""
        overridden = any(edge.overrides for edge in self.edges)
        net = (0 if overridden else self._sum(Kind.ADVANTAGE)) - self._sum(Kind.DISADVANTAGE)
        return max(1 - MOST_ATTEMPTS, min(net, MOST_ATTEMPTS - 1))

    @cached_property
    def notes(self) -> list[str]:
        """The sources of the dice and attempts, which `modifiers` does not name."""
        fixed = (Kind.FLAT, Kind.BOOST, Kind.BOTHER)
        overridden = any(edge.overrides for edge in self.edges)
        notes = Counter(
            f"{edge} (overridden)" if overridden and edge.kind is Kind.ADVANTAGE else str(edge)
            for edge in self.edges
            if edge.kind not in fixed
        )
        return [
            note if count == 1 or note.startswith("Core") else f"{note} ×{count}"
            for note, count in notes.items()
        ]

    def __str__(self) -> str:
        text = "d100" if self.percentile else f"{self.count}d{self.sides}"
        off = Counter(extra.sides for extra in self.extras if extra.role is DieRole.CORE_OFF)
        added = Counter(extra for extra in self.extras if extra.role is not DieRole.CORE_OFF)
        for extra, count in added.items():
            sign = "−" if extra.sign * self.direction < 0 else "+"
            text += f" {sign} {count}d{extra.sides}{'!' if extra.role is DieRole.WILD else ''}"
        if fixed := sum(modifier.amount for modifier in self.modifiers):
            text += f" {'−' if fixed < 0 else '+'} {abs(fixed)}"
        if off:
            text += f", {' + '.join(f'{n}d{sides}' for sides, n in off.items())} off the target"
        if self.advantage:
            text += f", {'best' if self.advantage > 0 else 'worst'} of {1 + abs(self.advantage)}"
        return text


@lru_cache(maxsize=512)
def _shared(pool: Pool) -> Pool:
    """An equal one, which may have worked out its dice already."""
    return pool
