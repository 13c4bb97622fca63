"""Who is at the table, and who is told what."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rulebook.refusal import NotYours


class Role(StrEnum):
    CONTROL = "control"
    PLAYER = "player"
    SPECTATOR = "spectator"


class Visibility(StrEnum):
    PUBLIC = "public"
    CONTROL = "control"
    """The roller and Control."""
    SECRET = "secret"
    """Control alone."""

    def authorize(self, seat: "Seat") -> None:
        if self is Visibility.SECRET and not seat.is_control:
            raise NotYours("Only Control rolls in secret.", field="visibility")


@dataclass(frozen=True)
class Seat:
    role: Role
    person: int | None = None

    @property
    def is_control(self) -> bool:
        return self.role is Role.CONTROL

    @property
    def plays(self) -> bool:
        return self.role is not Role.SPECTATOR


CLOCK = Seat(Role.CONTROL)
"""Timers act with Control's authority and are nobody."""

Audience = frozenset[str]
"""Keys, of which a reader must hold one: `everyone`, `control`, an Operator's id, or a person's."""

EVERYONE: Audience = frozenset({"everyone"})
CONTROL: Audience = frozenset({"control"})
NOBODY: Audience = frozenset()


def control_and(*operators: str) -> Audience:
    return CONTROL | frozenset(operators)


def overlap(one: Audience, other: Audience) -> Audience:
    """Those who are in both."""
    if one >= EVERYONE:
        return other
    if other >= EVERYONE:
        return one
    return one & other


def includes(whole: Audience, part: Audience) -> bool:
    return whole >= EVERYONE or whole >= part


def reads(keys: Audience, to: Iterable[str], unless: Iterable[str] = ()) -> bool:
    """Whether someone who holds these keys reads what was told to an audience."""
    return not keys.isdisjoint(to) and keys.isdisjoint(unless)


def fewest_keys(keys: Iterable[str]) -> list[str]:
    """The same audience, sorted. Beside `everyone`, any other key adds nobody."""
    audience = frozenset(keys)
    return sorted(EVERYONE if audience >= EVERYONE else audience)


def only(person: int | None) -> Audience:
    return NOBODY if person is None else frozenset({f"person:{person}"})
