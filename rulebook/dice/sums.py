"""A number with the parts that it is made of, such as a score or a TN."""

from dataclasses import dataclass

from rulebook.dice.edges import Modifier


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
