"""Take Cover and Full Defense."""

from typing import ClassVar

from rulebook.board.actions import Action
from rulebook.board.encounter import change_combatant, combatant_of
from rulebook.board.positions import place_on_map
from rulebook.events import Fact, Line
from rulebook.figures import Figure
from rulebook.parts import Needs
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.state import State
from rulebook.table import Table
from rulebook.tagged import added

TAKE_COVER_AP = 1
FULL_DEFENSE_AP = 3
FULL_DEFENSE_BONUS = 3


def no_cover_at_hand(state: State, figure: Figure) -> str:
    where = place_on_map(state, figure)
    if where and where[1] not in where[0].sheltered:
        return "Move next to a cover square first."
    return ""


class TookCover(Fact, tag="took_cover"):
    numbers_are_public: ClassVar[bool] = True

    who: Ref
    bonus: int
    as_advantage: bool = added(False)

    def line(self) -> Line:
        help = "Advantage on any Save" if self.as_advantage else f"+{self.bonus}"
        return Line(text=f"{self.who} is in cover: {help} against ranged attacks.")


class TakeCover(Action, tag="take_cover"):
    """A bonus on defense against ranged and area attacks, until they move."""

    needs: ClassVar[Needs] = ("attacks",)
    label: ClassVar[str] = "Take Cover"
    least_ap: ClassVar[int] = TAKE_COVER_AP
    button_order: ClassVar[int | None] = 20

    @classmethod
    def price(cls, state: State) -> int:
        return state.settings.system.cover_cost

    @classmethod
    def why_not(cls, state: State, figure: Figure) -> str:
        if combatant_of(state, figure.id).cover:
            return "Already in cover."
        return no_cover_at_hand(state, figure)

    def apply(self, table: Table) -> None:
        figure, _ = self.begin(table, "takes cover")
        if combatant_of(table.state, figure.id).cover:
            raise Refusal(f"{figure.handle} is already in cover.")
        self.pay(table)
        table.forbid(no_cover_at_hand(table.state, figure))
        change_combatant(table, figure.id, cover=True)
        table.tell(
            TookCover(
                who=figure.ref,
                bonus=table.settings.cover_bonus,
                as_advantage=table.has.saves_for_defense,
            )
        )


class TookFullDefense(Fact, tag="full_defense"):
    numbers_are_public: ClassVar[bool] = True

    who: Ref
    bonus: int

    def line(self) -> Line:
        return Line(text=f"{self.who} has Full Defense: +{self.bonus} until their next turn.")


class FullDefense(Action, tag="full_defense"):
    """The whole turn, for a bonus on defense until their next one starts."""

    needs: ClassVar[Needs] = ("exchanges",)
    label: ClassVar[str] = "Full Defense"
    least_ap: ClassVar[int] = FULL_DEFENSE_AP
    button_order: ClassVar[int | None] = 30

    def apply(self, table: Table) -> None:
        figure, _ = self.begin(table, "takes Full Defense")
        self.pay(table)
        change_combatant(table, figure.id, full_defense=True)
        table.tell(TookFullDefense(who=figure.ref, bonus=FULL_DEFENSE_BONUS))
