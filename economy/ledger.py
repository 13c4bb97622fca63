"""Writing the ledger. A line is never changed: an undo adds its opposite."""

from uuid import UUID, uuid4

from campaigns.engine.models import Entry, Standing
from economy.models import HoldingsRow, LedgerLine
from operators.models import OperatorRow
from rulebook.economy.amounts import opening_balance
from rulebook.economy.holders import SQUAD, CreditsMoved
from rulebook.seat import EVERYONE
from rulebook.squad.creation import OPENING_BALANCE
from rulebook.state import State


def write_lines(entry: Entry, before: State, after: State) -> None:
    mission = before.mission or after.mission
    lines = []
    for told in entry.told:
        if told["event"].get("what") == CreditsMoved.tag and "unless" not in told:
            moved = CreditsMoved.load(told["event"]["facts"])
            lines.append(
                LedgerLine(
                    game_id=entry.game_id,
                    entry=entry,
                    operator=None if moved.purse == SQUAD else UUID(moved.purse.id),
                    amount=moved.amount,
                    reason=moved.reason,
                    mission=mission.name if mission else "",
                    at=entry.at,
                    audience=told["to"],
                )
            )
    LedgerLine.objects.bulk_create(lines)


def write_opposites(undo: Entry, entries: list[int]) -> None:
    made = LedgerLine.objects.filter(entry__in=entries, kind=LedgerLine.Kind.MADE).order_by("-pk")
    LedgerLine.objects.bulk_create(
        LedgerLine(
            game_id=undo.game_id,
            entry=undo,
            kind=LedgerLine.Kind.OPPOSITE,
            operator=line.operator,
            amount=-line.amount,
            reason=f"Undone: {line.reason}",
            mission=line.mission,
            at=undo.at,
            audience=line.audience,
        )
        for line in made
    )


def open_purse(row: OperatorRow) -> None:
    """For an Operator from an archive with no ledger, whose credits are only text."""
    balance, kept = opening_balance(row.credits)
    OperatorRow.objects.filter(pk=row.pk).update(credits=kept)
    if balance and row.standing != Standing.UNDONE:
        key = uuid4()
        data = {"id": str(key), "holder": str(row.pk), "credits": balance, "goods": []}
        HoldingsRow.objects.create(id=key, game_id=row.game_id, began=row.began, data=data)
        LedgerLine.objects.create(
            game_id=row.game_id,
            entry=row.began,
            kind=LedgerLine.Kind.OPENING,
            operator=row.pk,
            amount=balance,
            reason=OPENING_BALANCE,
            at=row.began.at,
            audience=sorted(EVERYONE),
        )
