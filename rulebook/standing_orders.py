"""Standing orders: what an Operator does when their player does not say.

They are an entity apart from the Operator, so that undoing play never changes them.
"""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from rulebook.parts import Parts
from rulebook.state import State


class DefaultTurn(StrEnum):
    FULL_DEFENSE = "full_defense"
    ATTACK = "attack"
    HOLD = "hold"
    FLEE = "flee"
    PASS = "pass"

    @property
    def label(self) -> str:
        return {
            DefaultTurn.FULL_DEFENSE: "Full Defense",
            DefaultTurn.ATTACK: "Attack the nearest enemy",
            DefaultTurn.HOLD: "Get to cover, and attack from it",
            DefaultTurn.FLEE: "Flee",
            DefaultTurn.PASS: "Do nothing",
        }[self]

    def as_played(self, has: Parts) -> "DefaultTurn":
        """The nearest to it that the game has."""
        if not has.attacks and self is not DefaultTurn.FLEE:
            return DefaultTurn.PASS
        return DefaultTurn.HOLD if self is DefaultTurn.FULL_DEFENSE and not has.exchanges else self


class Foresight(StrEnum):
    """Whose failures their Prophecy dice are spent on."""

    NEVER = "never"
    OWN = "own"
    ANY = "any"


@dataclass(frozen=True, kw_only=True)
class StandingOrders:
    id: str = ""
    operator: str
    turn: DefaultTurn = DefaultTurn.FULL_DEFENSE
    reroll_below: int = 0
    """Spend 1 Luck, once a round, on an initiative under this. 0 is never."""
    prophecy: Foresight = Foresight.NEVER
    late_core: bool = False
    auto_roll: bool = False
    away_from: datetime | None = None
    away_until: datetime | None = None
    away: bool = False


def standing_orders_of(state: State, operator_id: str | None) -> StandingOrders:
    own = (orders for orders in state.all(StandingOrders) if orders.operator == operator_id)
    return next(own, StandingOrders(operator=operator_id or ""))
