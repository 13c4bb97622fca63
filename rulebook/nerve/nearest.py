"""Finding the nearest other Operator. On a tie, or with no map, that is Control's call."""

from typing import ClassVar

from rulebook.board.positions import distance, nearby
from rulebook.figures import Operator
from rulebook.nerve.traits import PANIC_ROWS, PanicRow
from rulebook.state import State
from rulebook.table import Question, Table


def reach_nearest(table: Table, holder: Operator, row: PanicRow) -> None:
    squares = {ally.id: distance(table.state, holder, ally) for ally in nearby(table.state, holder)}
    nearest = tuple(
        operator_id for operator_id in squares if squares[operator_id] == min(squares.values())
    )
    if len(nearest) > 1:
        table.ask(WhoIsNearest(operator=holder.id, row=row.key, candidates=nearest))
    else:
        row.on_nearest(table, holder, nearest[0] if nearest else None)


class WhoIsNearest(Question, tag="nearest"):
    heading: ClassVar[str] = "Panic"
    blocking: ClassVar[bool] = True
    for_control: ClassVar[bool] = True

    row: str
    candidates: tuple[str, ...]

    def text(self, state: State) -> str:
        handle = state.get(Operator, self.operator).handle
        return f"{PANIC_ROWS[self.row].name}: who is nearest to {handle}?"

    def choices(self, state: State) -> dict[str, str]:
        present = {
            operator.id: operator.handle
            for operator in state.all(Operator)
            if operator.id in self.candidates
        }
        return present or {"nobody": "Nobody"}

    def answer(self, table: Table, choice: str) -> None:
        nearest = choice if choice in self.candidates else None
        PANIC_ROWS[self.row].on_nearest(table, table.operator(self.operator), nearest)
