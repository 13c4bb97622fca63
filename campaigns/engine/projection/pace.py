"""Whom the game is waiting on, and a combatant's orders, as one viewer may know them."""

from dataclasses import dataclass
from datetime import datetime

from rulebook.figures import Operator
from rulebook.pace.orders import Fallback, Orders, warning_for
from rulebook.pace.waits import waits
from rulebook.seat import Seat, reads
from rulebook.state import State


@dataclass(frozen=True, kw_only=True)
class WaitView:
    key: str
    """For Control."""
    kind: str
    scene: str | None
    who: str
    operator: str | None
    yours: bool
    holds_up: bool
    text: str
    """Only for the one whom it waits on, and Control."""
    since: datetime | None
    due: datetime | None
    timer: str | None
    """For Control."""
    otherwise: str


@dataclass(frozen=True, kw_only=True)
class OrdersView:
    actions: tuple[str, ...]
    fallback: Fallback
    says: str
    warning: str


def project_waits(state: State, seat: Seat) -> tuple[WaitView, ...]:
    keys = state.keys_of(seat)
    views = []
    for wait, timer in waits(state):
        yours = wait.is_on(state, seat)
        operator = state.find(Operator, wait.operator)
        if yours or reads(keys, wait.room):
            knows = yours or (seat.is_control and wait.sealed_for is None)
            views.append(
                WaitView(
                    key=wait.key if seat.is_control else "",
                    kind=wait.kind if knows or wait.kind in _OPEN_KINDS else "prompt",
                    scene=wait.scene,
                    who=operator.handle if operator else "Control",
                    operator=operator.id if operator else None,
                    yours=yours,
                    holds_up=bool(wait.otherwise) or wait.kind in _OPEN_KINDS,
                    text=wait.text if knows else "",
                    since=wait.since,
                    due=timer.due if timer else None,
                    timer=timer.id if timer and seat.is_control else None,
                    otherwise=wait.otherwise if knows else "",
                )
            )
    return tuple(views)


_OPEN_KINDS = ("turn", "orders", "held", "undone", "ready", "stalled", "paused", "vote")


def project_orders(state: State, orders: Orders) -> OrdersView:
    actions = tuple(action.describe(state) for action in orders.commands)
    warning = warning_for(state, orders.combatant)
    return OrdersView(actions=actions, fallback=orders.fallback, says=orders.says, warning=warning)
