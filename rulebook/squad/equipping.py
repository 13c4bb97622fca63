"""Changing the items on a sheet."""

from typing import Self

from pydantic import ValidationError

from rulebook.events import Fact, Line
from rulebook.figures import Operator
from rulebook.invalid import refusal_for
from rulebook.limits import MOST_ITEMS, Id
from rulebook.pace.orders import Orders
from rulebook.refs import Ref
from rulebook.refusal import Clash, Refusal
from rulebook.sheet.gear import Item, Talent
from rulebook.sheet.numbers import worded
from rulebook.sheet.weapons import WEAPONS
from rulebook.squad.editing import SheetEdit
from rulebook.table import Table
from rulebook.tagged import Json, added


def _carried(operator: Operator, item_id: str) -> Item:
    for item in operator.items:
        if item.id == item_id:
            return item
    raise Refusal(f"That is no longer on {operator.handle}’s sheet.")


class Equipped(Fact, tag="equipped"):
    who: Ref
    item: str
    summary: str
    is_new: bool

    def line(self) -> Line:
        verb = "adds" if self.is_new else "changes"
        return Line(text=f"{self.who} {verb} {self.item} ({self.summary}).")


class Equip(SheetEdit, tag="equip"):
    """Adds an item to a sheet. One with an `id` replaces the one that has it."""

    item: Item
    seen: Item | None = added(None)
    """The item as its editor saw it. What is the same in both is left as it is on the sheet."""

    def gains_gear(self, operator: Operator) -> bool:
        return not isinstance(self.item, Talent)

    def _edits(self) -> Json:
        return {name: value for name, value in self.item if value != getattr(self.seen, name, None)}

    def _on_the_sheet(self, operator: Operator) -> Item | None:
        same = (item for item in operator.items if item.id == self.item.id)
        return next((item for item in same if item.kind == self.item.kind), None)

    def _merged(self, operator: Operator) -> Item:
        now = self._on_the_sheet(operator)
        if not (self.seen and now):
            return self.item
        try:
            return type(now).model_validate(now.model_dump() | self._edits())
        except ValidationError as invalid:
            raise refusal_for(invalid) from None

    def starting_from(self, operator: Operator) -> Self:
        return self.model_copy(update={"seen": self.seen or self._on_the_sheet(operator)})

    def clash(self, operator: Operator) -> Clash | None:
        now = self._on_the_sheet(operator)
        for name, mine in self._edits().items() if self.seen and now else ():
            theirs = getattr(now, name)
            if theirs not in (mine, getattr(self.seen, name, None)):
                what = f"{self.item.name}’s {name.replace('_', ' ')}"
                return Clash(f"{what} became {worded(theirs)}", field=name)
        return None

    def wish(self, operator: Operator) -> str:
        if self.item.id:
            _carried(operator, self.item.id)
        elif len(operator.items) >= MOST_ITEMS:
            raise Refusal(f"A sheet holds {MOST_ITEMS} items at most. Remove one first.")
        item = self._merged(operator)
        self._refuse_muddled_weapons(operator, item)
        return f"{'changes' if item.id else 'adds'} {item.name} ({item.summary})"

    def _refuse_muddled_weapons(self, operator: Operator, item: Item) -> None:
        own = (other for other in operator.items if other.kind == "weapon" and other.id != item.id)
        known = [*WEAPONS, *(other.name for other in own)]
        if item.kind == "weapon" and item.name in known:
            raise Refusal(f"There is a weapon called {item.name} already.", field="name")
        if item.kind == "talent" and item.weapon not in (None, *known):
            raise Refusal(f"The weapons are {', '.join(known)}.", field="weapon")

    def edit(self, table: Table, operator: Operator) -> None:
        self.wish(operator)  # A project that ends comes straight here, so this checks it.
        item = self._merged(operator)
        old = self._on_the_sheet(operator)
        table.tell(
            Equipped(
                who=operator.ref,
                item=item.name,
                summary=table.settings.summary_of(item),
                is_new=not item.id,
            )
        )
        items = [item if other.id == item.id else other for other in operator.items]
        if not item.id:
            items.append(item.model_copy(update={"id": table.new_id()}))
        table.change(operator, items=tuple(items))
        if old and old.kind == "weapon" and old.name != item.name:
            _follow_the_weapon(table, operator.id, old.name, item.name)


def _follow_the_weapon(table: Table, operator_id: str, old: str, new: str) -> None:
    """A weapon's name is its key in commands, so whatever holds that key takes the new one."""
    operator = table.operator(operator_id)
    items = tuple(
        item.model_copy(update={"weapon": new})
        if item.kind == "talent" and item.weapon == old
        else item
        for item in operator.items
    )
    table.change(operator, items=items)
    for orders in table.state.all(Orders):
        actions = tuple(
            action | {"weapon": new} if action.get("weapon") == old else action
            for action in orders.actions
        )
        if orders.combatant == operator_id and actions != orders.actions:
            table.change(orders, actions=actions)


class Unequipped(Fact, tag="unequipped"):
    who: Ref
    item: str

    def line(self) -> Line:
        return Line(text=f"{self.who} removes {self.item}.")


class Unequip(SheetEdit, tag="unequip"):
    """Takes an item off a sheet.

    `item` is its id.
    """

    item: Id

    def wish(self, operator: Operator) -> str:
        return f"removes {_carried(operator, self.item).name}"

    def edit(self, table: Table, operator: Operator) -> None:
        table.tell(Unequipped(who=operator.ref, item=_carried(operator, self.item).name))
        table.change(operator, items=tuple(item for item in operator.items if item.id != self.item))
