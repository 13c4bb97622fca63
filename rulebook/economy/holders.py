"""Who holds credits and goods: an Operator, an NPC, the squad or a pin."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from rulebook.board.scene_maps import SceneMap
from rulebook.combat.prepared import Prepared
from rulebook.economy.amounts import in_figures
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Figure, Operator
from rulebook.folding import fold
from rulebook.limits import MOST_CREDITS, MOST_GOODS, MOST_OF_A_KIND
from rulebook.maps.layout import Pin
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.sheet.wares import Good, with_more
from rulebook.state import State
from rulebook.table import Table

SQUAD = Ref("squad", "The squad")


@dataclass(frozen=True, kw_only=True)
class Holdings:
    """A purse, and for the squad or a pin its goods too. A figure's goods are on the figure.

    It is apart from the Operator, so that a payment can be undone whatever they have done since.
    """

    id: str
    holder: str
    credits: int = 0
    goods: tuple[Good, ...] = ()


def _by_holder(state: State, key: None) -> dict[str, Holdings]:
    return {holdings.holder: holdings for holdings in state.all(Holdings)}


def holdings_of(state: State, holder_id: str) -> Holdings:
    return state.once(_by_holder, None).get(holder_id) or Holdings(id="", holder=holder_id)


def credits_of(state: State, holder_id: str) -> int:
    return holdings_of(state, holder_id).credits


def goods_of(state: State, holder_id: str) -> tuple[Good, ...]:
    figure = state.find(Figure, holder_id)
    return figure.goods if figure else holdings_of(state, holder_id).goods


def pins_of(state: State) -> Iterator[Pin]:
    """Those on the table and those that are prepared. A copy of a map keeps its pins' ids."""
    layouts = [*state.all(SceneMap), *filter(None, (one.layout for one in state.all(Prepared)))]
    for layout in layouts:
        yield from layout.fittings.pins


def pin_ref(pin: Pin) -> Ref:
    return Ref(pin.id, f"The pin on {pin.square}")


def holder_called(state: State, holder_id: str, field: str) -> Ref:
    if holder_id == SQUAD.id:
        return SQUAD
    if figure := state.find(Figure, holder_id):
        return figure.ref
    for pin in pins_of(state):
        if pin.id == holder_id:
            return pin_ref(pin)
    raise Refusal("There is no such Operator, NPC or pin. The stash is `squad`.", field=field)


def mid_sentence(holder: Ref) -> str:
    is_ours = holder == SQUAD or holder.name.startswith("The pin on ")
    return f"t{holder.name[1:]}" if is_ours else holder.name


def _put(table: Table, holdings: Holdings) -> None:
    table.put(replace(holdings, id=holdings.id or table.new_id()))


class CreditsMoved(Fact, tag="credits_moved"):
    """One line of the ledger."""

    purse: Ref
    amount: int
    balance: int
    reason: str

    def line(self) -> Line:
        sign = "+" if self.amount > 0 else ""
        return Line(
            verdict=f"{sign}{in_figures(self.amount)} cr",
            text=f"{self.purse}: {self.reason}. Now {in_figures(self.balance)}.",
            tone=Tone.GOOD if self.amount > 0 else Tone.PLAIN,
        )


def require_credits(state: State, holder: Ref, amount: int, field: str = "amount") -> None:
    if (held := credits_of(state, holder.id)) < amount:
        raise Refusal(
            f"That takes {in_figures(amount)} credits, and {mid_sentence(holder)} has "
            f"{in_figures(held)}.",
            field=field,
        )


def move_credits(table: Table, holder: Ref, amount: int, reason: str) -> None:
    """The one way in which a balance changes. Not even Control takes one below 0."""
    if not amount:
        return
    require_credits(table.state, holder, -amount)
    holdings = holdings_of(table.state, holder.id)
    balance = holdings.credits + amount
    if balance > MOST_CREDITS:
        raise Refusal(f"A purse holds {MOST_CREDITS:,} credits at most.", field="amount")
    _put(table, replace(holdings, credits=balance))
    if holder == SQUAD or table.state.find(Operator, holder.id):
        reason = reason.rstrip(".")
        table.tell(CreditsMoved(purse=holder, amount=amount, balance=balance, reason=reason))


def add_goods(table: Table, holder: Ref, good: Good) -> None:
    """With a negative quantity they are taken away, which `some_of` has allowed."""
    goods = with_more(goods_of(table.state, holder.id), good)
    if good.quantity > 0 and (
        len(goods) > MOST_GOODS or any(one.quantity > MOST_OF_A_KIND for one in goods)
    ):
        raise Refusal(
            f"{holder} can hold {MOST_GOODS} kinds of thing, and {MOST_OF_A_KIND} of each."
        )
    if figure := table.state.find(Figure, holder.id):
        table.change(figure, goods=goods)
    else:
        _put(table, replace(holdings_of(table.state, holder.id), goods=goods))


def some_of(state: State, holder: Ref, name: str, quantity: int = 1) -> list[Good]:
    """So many of what they hold by this name. Worn and unworn armor are separate goods."""
    found = []
    wanted = quantity
    for good in sorted(goods_of(state, holder.id), key=lambda good: good.dr_lost):
        if wanted and fold(good.name) == fold(name):
            found.append(replace(good, quantity=min(wanted, good.quantity)))
            wanted -= found[-1].quantity
    if wanted:
        count = f"only {quantity - wanted} of" if found else "no"
        raise Refusal(f"{holder} has {count} {name}.", field="quantity" if found else "item")
    return found


def take_goods(table: Table, holder: Ref, name: str, quantity: int = 1) -> list[Good]:
    goods = some_of(table.state, holder, name, quantity)
    for good in goods:
        add_goods(table, holder, replace(good, quantity=-good.quantity))
    return goods


def counted(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{name} ×{quantity}"


class GoodsMoved(Fact, tag="goods_moved"):
    """With no `source` they come into the game, and with no `to` they leave it."""

    numbers_are_public: ClassVar[bool] = True

    source: Ref | None
    to: Ref | None
    item: str
    quantity: int

    def line(self) -> Line:
        what = counted(self.item, self.quantity)
        if self.source and self.to:
            return Line(
                text=f"{what} goes from {mid_sentence(self.source)} to {mid_sentence(self.to)}."
            )
        if self.to:
            return Line(text=f"{self.to} gets {what}.")
        return Line(text=f"{self.source} parts with {what}.")


def move_goods(table: Table, source: Ref, to: Ref | None, name: str, quantity: int) -> None:
    goods = take_goods(table, source, name, quantity)
    if to:
        for good in goods:
            add_goods(table, to, good)
    table.tell(GoodsMoved(source=source, to=to, item=goods[0].name, quantity=quantity))
