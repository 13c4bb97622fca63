"""Using a Skill as an action, in a game that rolls Skills on a Stat."""

from typing import ClassVar

from rulebook.board.action_points import spend_ap_if_fighting
from rulebook.board.actions import FightAction
from rulebook.figures import Figure, Operator
from rulebook.nerve.stats_and_saves import Check
from rulebook.parts import Needs
from rulebook.seat import Seat
from rulebook.state import State
from rulebook.table import Table


class UseStat(Check, FightAction, tag="use_stat"):
    """A Stat Check, with any `skill`, as an action on one’s turn."""

    needs: ClassVar[Needs] = ("stat_skills", "attacks")
    label: ClassVar[str] = "Skill"
    least_ap: ClassVar[int] = 2
    actor_field: ClassVar[str] = "operator"
    button_order: ClassVar[int | None] = 40

    @classmethod
    def is_offered_to(cls, state: State, figure: Figure) -> bool:
        return isinstance(figure, Operator)

    def describe(self, state: State) -> str:
        return self.title

    def mark(self, state: State, seat: Seat) -> str:
        return ""

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        with table.within(table.room_of(operator)):
            spend_ap_if_fighting(table, operator, self.least_ap, self.turn)
        super().apply(table)
