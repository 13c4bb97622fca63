"""Buying from the catalogue, and selling."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from rulebook.board.encounter import encounter_of
from rulebook.economy.amounts import in_figures
from rulebook.economy.catalogue import ware_called
from rulebook.economy.holders import (
    GoodsMoved,
    add_goods,
    counted,
    move_credits,
    require_credits,
    some_of,
    take_goods,
)
from rulebook.economy.readying import is_in_use, put_to_use
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Operator
from rulebook.limits import Id, Name, Price, Quantity
from rulebook.nerve.scores import in_play
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.settings import Settings
from rulebook.sheet.terms import TOP_SCORE
from rulebook.sheet.wares import Good, Ware, WareKind
from rulebook.state import State
from rulebook.table import Command, FigureCommand, Question, Table
from rulebook.tagged import Json


def why_closed(state: State, operator: Operator) -> str:
    if operator.dead:
        return f"{operator.handle} is dead."
    if encounter_of(state, operator.id):
        return "Nobody shops during a fight."
    if state.settings.shopping == "downtime" and not state.calendar.downtime:
        return "The shop is open in Downtime."
    return ""


def selling_price(ware: Ware) -> int:
    return ware.price // 2


def difference_for(settings: Settings, operator: Operator, ware: Ware) -> str:
    """What having it would change, beside what it says of itself."""
    if is_in_use(operator, ware):
        return "You have one in use."
    if ware.kind is WareKind.ARMOR:
        return f"{settings.words.dr} {operator.max_dr} → {ware.dr}"
    if ware.weapon:
        weapon, *arms = map(settings.system.armed, (ware.weapon, *operator.arms))
        alike = [arm for arm in arms if arm.melee == weapon.melee and not arm.radius]
        best = max(alike, key=lambda arm: arm.mean, default=None)
        against = f", against {best.mean:g} with {best.name}" if best else ""
        return f"{weapon.mean:g} damage{'' if weapon.fixed else ' on average'}{against}"
    if ware.kind is WareKind.CYBERTECH:
        change = "Works"
        if ware.score:
            now = in_play(operator, ware.score).value
            change = f"{ware.score.label} {now} → {min(now + ware.bonus, TOP_SCORE)}"
        rivals = ", ".join(item.name for item in operator.cybertech if item.slot is ware.slot)
        return f"{change} once it is installed" + (f", in place of {rivals}" if rivals else "")
    return ""


@dataclass(frozen=True)
class Customer:
    _state: State
    _operator: Operator

    @property
    def why_closed(self) -> str:
        return why_closed(self._state, self._operator)

    def difference(self, ware: Ware) -> str:
        return difference_for(self._state.settings, self._operator, ware)

    def would_use(self, ware: Ware) -> bool:
        """Whether it is put to use as it is bought. Weaker armor is only carried."""
        is_weaker = ware.kind is WareKind.ARMOR and ware.dr < self._operator.max_dr
        return ware.can_be_readied and not (is_weaker or is_in_use(self._operator, ware))


class DealAsked(Fact, tag="deal_asked"):
    who: Ref
    wish: str
    declined: bool = False

    def line(self) -> Line:
        verdict = "Declined" if self.declined else "Asks Control"
        return Line(verdict=verdict, text=f"{self.who} would {self.wish}.", tone=Tone.WARN)


class _Deal(FigureCommand):
    is_routine: ClassVar[bool] = True

    operator: Id
    item: Name
    quantity: Quantity = 1

    @property
    def actor(self) -> str:
        return self.operator

    @abstractmethod
    def wish(self, table: Table, operator: Operator) -> str:
        """The deal in words. Raises the refusal that making it would."""

    @abstractmethod
    def close(self, table: Table, operator: Operator) -> None: ...

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.head("shops", operator)
        wish = self.wish(table, operator)
        table.forbid(why_closed(table.state, operator))
        if table.settings.shopping == "ask" and not table.seat.is_control:
            table.ask_once(ApproveDeal(operator=operator.id, wish=wish, deal=self.dump()))
            table.tell(DealAsked(who=operator.ref, wish=wish))
        else:
            self.close(table, operator)


class Buy(_Deal, tag="buy"):
    """Buys an `item` of the catalogue by its name. With `equip`, one is put to use if it can be.

    With a `price`, it is refused if the catalogue now has another.
    """

    equip: bool = False
    price: Price | None = None

    def _ware(self, table: Table) -> Ware:
        return ware_called(table.state, self.item, hidden_too=table.seat.is_control)

    def wish(self, table: Table, operator: Operator) -> str:
        ware = self._ware(table)
        if self.price not in (None, ware.price):
            raise Refusal(f"{ware.name} now costs {in_figures(ware.price)}.", field="price")
        cost = ware.price * self.quantity
        require_credits(table.state, operator.ref, cost, "item")
        return f"buy {counted(ware.name, self.quantity)} for {in_figures(cost)}"

    def close(self, table: Table, operator: Operator) -> None:
        ware = self._ware(table)
        table.head(f"buys {counted(ware.name, self.quantity)}", operator)
        reason = f"Bought {counted(ware.name, self.quantity)}"
        move_credits(table, operator.ref, -ware.price * self.quantity, reason)
        if not ware.price:
            table.tell(
                GoodsMoved(source=None, to=operator.ref, item=ware.name, quantity=self.quantity)
            )
        add_goods(table, operator.ref, Good(ware, self.quantity))
        if self.equip and ware.can_be_readied and not is_in_use(operator, ware):
            add_goods(table, operator.ref, Good(ware, -1))
            put_to_use(table, operator.id, Good(ware))


class Sell(_Deal, tag="sell"):
    """Sells an `item` that an Operator carries, for half of its price."""

    def _proceeds(self, state: State, operator: Operator) -> int:
        goods = some_of(state, operator.ref, self.item, self.quantity)
        return sum(selling_price(good.ware) * good.quantity for good in goods)

    def wish(self, table: Table, operator: Operator) -> str:
        proceeds = self._proceeds(table.state, operator)
        if not proceeds:
            raise Refusal(f"Nobody will pay for {self.item}.", field="item")
        return f"sell {counted(self.item, self.quantity)} for {in_figures(proceeds)}"

    def close(self, table: Table, operator: Operator) -> None:
        proceeds = self._proceeds(table.state, operator)
        goods = take_goods(table, operator.ref, self.item, self.quantity)
        sold = counted(goods[0].name, self.quantity)
        table.head(f"sells {sold}", operator)
        move_credits(table, operator.ref, proceeds, f"Sold {sold}")


class ApproveDeal(Question, tag="approve_deal"):
    for_control: ClassVar[bool] = True

    wish: str
    deal: Json

    def text(self, state: State) -> str:
        return f"{state.get(Operator, self.operator).handle} would {self.wish}."

    def choices(self, state: State) -> dict[str, str]:
        return {"approve": "Approve", "decline": "Decline"}

    def answer(self, table: Table, choice: str) -> None:
        operator = table.operator(self.operator)
        deal = Command.load(self.deal)
        assert isinstance(deal, _Deal)
        table.head("shops, with Control’s word", operator)
        if choice != "approve":
            table.tell(DealAsked(who=operator.ref, wish=self.wish, declined=True))
        elif deal.wish(table, operator) != self.wish:
            raise Refusal(
                "The price has changed since they asked. Decline it, and let them ask again."
            )
        else:
            deal.close(table, operator)
