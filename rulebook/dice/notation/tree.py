"""A parsed expression. Each node knows its bounds, so a bad roll is refused before it is made."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from rulebook.dice.edges import Pool

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(slots=True)
class Node:
    low: int
    high: int
    dice: float
    """How many dice it rolls on average, explosions and rerolls included."""


@dataclass(slots=True)
class Number(Node):
    pass


@dataclass(slots=True)
class Handful(Node):
    count: int
    sides: int
    explodes: bool = False
    rerolls: range = range(0)
    rerolls_once: bool = False
    keeps: int | None = None
    keeps_highest: bool = True


@dataclass(slots=True)
class Negated(Node):
    inner: Node


@dataclass(slots=True)
class Bracketed(Node):
    inner: Node


@dataclass(slots=True)
class Tagged(Node):
    inner: Node
    tag: str


@dataclass(slots=True)
class Chain(Node):
    """Operations of one precedence, from left to right."""

    first: Node
    rest: list[tuple[str, Node]]


@dataclass(slots=True)
class Expression:
    text: str
    """As typed, without its label."""
    label: str
    body: Node | None
    edges: Pool
    """Its Boons, Boosts, wild dice and Advantage, in a pool with no dice of its own."""
    dice: float
    """How many it rolls on average, over all its attempts."""
