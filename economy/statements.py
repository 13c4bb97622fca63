"""Reading the ledger: who got what and why, and how each balance has gone."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from campaigns.engine.projection.viewer import Viewer
from economy.models import LedgerLine
from operators.models import OperatorRow
from rulebook.economy.holders import SQUAD
from rulebook.seat import reads

MOST_POINTS = 60
WITHHELD = "(in another Scene)"


@dataclass(frozen=True, kw_only=True)
class Statement:
    """One line of the ledger. `purse` is an Operator's id, or `squad`."""

    purse: str
    name: str
    amount: int
    balance: int
    reason: str
    by: str
    mission: str
    at: datetime


def _names(game_id: UUID) -> dict[UUID | None, str]:
    return {
        None: SQUAD.name,
        **dict(OperatorRow.objects.filter(game=game_id).values_list("pk", "handle")),
    }


def statements(viewer: Viewer) -> Iterator[Statement]:
    """Earliest first."""
    names = _names(viewer.game_id)
    balances: dict[UUID | None, int] = defaultdict(int)
    lines = LedgerLine.objects.filter(game=viewer.game_id).values_list(
        *("operator", "kind", "amount", "reason", "mission", "at", "audience"),
        *("entry__person__shown_as", "entry__person__username"),
    )
    for operator, kind, amount, reason, mission, at, audience, shown_as, username in lines:
        balances[operator] += amount
        is_known = reads(viewer.keys, audience)
        is_signed = is_known and kind != LedgerLine.Kind.OPENING
        yield Statement(
            purse=str(operator or SQUAD.id),
            name=names[operator],
            amount=amount,
            balance=balances[operator],
            reason=reason if is_known else WITHHELD,
            by=(shown_as or username or "") if is_signed else "",
            mission=mission,
            at=at,
        )


def trails(lines: list[Statement]) -> dict[str, list[int]]:
    """By purse, its balance after each line of the whole ledger, so that all share one axis."""
    step = max(1, -(-len(lines) // MOST_POINTS))
    now: dict[str, int] = dict.fromkeys((line.purse for line in lines), 0)
    found: dict[str, list[int]] = {purse: [0] for purse in now}
    for done, line in enumerate(lines, 1):
        now[line.purse] = line.balance
        if done % step == 0 or done == len(lines):
            for purse, balance in now.items():
                found[purse].append(balance)
    return found
