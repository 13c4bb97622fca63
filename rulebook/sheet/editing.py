"""Changing a sheet's numbers and lists. The log shows every change."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any, ClassVar

from rulebook.combat.harm import die, revive
from rulebook.combat.weapons import WEAPONS
from rulebook.events import Changed, Tone
from rulebook.figures import Operator
from rulebook.limits import MOST_ITEMS, Id
from rulebook.refusal import Clash, Refusal
from rulebook.sheet.gear import Item
from rulebook.sheet.numbers import Numbers, is_skill, label_of, trained, worded
from rulebook.state import State
from rulebook.table import Command, FigureCommand, Question, Table
from rulebook.tagged import Json

_GAUGES = {"hp": "max_hp", "conviction": "max_conviction", "luck": "max_luck", "dr": "max_dr"}


def value_of(operator: Operator, name: str) -> object:
    return operator.skills.get(name, 0) if is_skill(name) else getattr(operator, name)


def with_numbers(operator: Operator, numbers: Numbers) -> Operator:
    """The sheet with these values. A lowered maximum takes its gauge down with it."""
    given: dict[str, Any] = numbers.given()
    skills = trained({**operator.skills, **(numbers.skills or {})})
    fields = {name: value for name, value in given.items() if not is_skill(name)}
    if "dr" in given and "max_dr" not in given:
        fields["max_dr"] = max(operator.max_dr, given["dr"])
    for gauge, limit in _GAUGES.items():
        top = fields.get(limit, getattr(operator, limit))
        bottom = -top if gauge == "hp" else 0
        if gauge not in given:
            fields[gauge] = max(bottom, min(getattr(operator, gauge), top))
        elif not bottom <= given[gauge] <= top:
            raise Refusal(
                f"{label_of(gauge)} can be {bottom} to {top}. "
                f"To go past that, raise “{label_of(limit)}” first.",
                field=gauge,
            )
    return replace(operator, skills=skills, **fields)


class SheetEdit(FigureCommand):
    """An edit that a player makes at once, or that waits for Control, as the campaign has it."""

    operator: Id

    @property
    def actor(self) -> str:
        return self.operator

    @abstractmethod
    def wish(self, operator: Operator) -> str:
        """The edit in words. Raises the refusal that making it would."""

    @abstractmethod
    def edit(self, table: Table, operator: Operator) -> None: ...

    def has_lapsed(self, state: State) -> bool:
        """Whether a request for this edit can no longer be approved, and is to be dropped."""
        return False

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.head("sheet changed", operator)
        wish = self.wish(operator)
        if table.seat.is_control or table.settings.players_edit_numbers:
            self.edit(table, operator)
        else:
            table.ask(ApproveEdit(operator=operator.id, wish=wish, edit=self.dump()))
            table.head("asks Control for a change", operator)
            table.announce("edit_requested", wish, about=operator)


class ApproveEdit(Question, tag="approve_edit"):
    for_control: ClassVar[bool] = True
    keeps_audience: ClassVar[bool] = False

    wish: str
    edit: Json

    def text(self, state: State) -> str:
        return f"{state.get(Operator, self.operator).handle} asks for a change: {self.wish}"

    def choices(self, state: State) -> dict[str, str]:
        return {"approve": "Approve", "decline": "Decline"}

    def answer(self, table: Table, choice: str) -> None:
        operator, edit = table.operator(self.operator), Command.load(self.edit)
        assert isinstance(edit, SheetEdit)
        if choice == "approve":
            table.head("sheet changed, with Control’s approval", operator)
            edit.edit(table, operator)
        else:
            table.announce("edit_declined", self.wish, verdict="Declined", tone=Tone.WARN)

    def is_moot(self, state: State) -> bool:
        edit = Command.load(self.edit)
        return isinstance(edit, SheetEdit) and edit.has_lapsed(state)


class Adjust(SheetEdit, tag="adjust"):
    """Sets base values on a sheet."""

    set: Numbers
    seen: Numbers = Numbers()
    """The values that the editor started from. If one has moved since, nothing is overwritten."""

    def wish(self, operator: Operator) -> str:
        given = self.set.given()
        if not given:
            raise Refusal("Name at least one value to set.", field="set")
        for name, seen in self.seen.given().items():
            now = value_of(operator, name)
            if now not in (seen, given.get(name, now)):
                raise Clash(
                    f"{label_of(name)} became {worded(now)} while you were editing. "
                    f"Save again to make it {worded(given[name])}.",
                    field=name,
                )
        with_numbers(operator, self.set)
        return "; ".join(
            f"{label_of(name)} {worded(value_of(operator, name))} → {worded(value)}"
            for name, value in given.items()
        )

    def edit(self, table: Table, operator: Operator) -> None:
        after = table.put(with_numbers(operator, self.set))
        given = self.set.given()
        for name in dict.fromkeys([*given, *_GAUGES]):
            old, new = value_of(operator, name), value_of(after, name)
            if old != new or name in given:
                table.tell(
                    Changed(
                        subject=operator.id,
                        name=operator.handle,
                        field=name,
                        label=label_of(name),
                        before=worded(old),
                        after=worded(new),
                    )
                )
        if after.hp > 0:
            table.change(after, stable=False)
        if after.hp <= -after.max_hp:
            if not after.dead:
                die(table, after.id)
        elif after.dead and "hp" in given:
            revive(table, after)


def _carried(operator: Operator, item_id: str) -> Item:
    for item in operator.items:
        if item.id == item_id:
            return item
    raise Refusal(f"That is no longer on {operator.handle}’s sheet.")


class Equip(SheetEdit, tag="equip"):
    """Adds an item to a sheet. One with an `id` replaces the one that has it."""

    item: Item

    def wish(self, operator: Operator) -> str:
        if self.item.id:
            _carried(operator, self.item.id)
        elif len(operator.items) >= MOST_ITEMS:
            raise Refusal(f"A sheet holds {MOST_ITEMS} items at most. Remove one first.")
        self._refuse_muddled_weapons(operator)
        return f"{'changes' if self.item.id else 'adds'} {self.item.name} ({self.item.summary})"

    def _refuse_muddled_weapons(self, operator: Operator) -> None:
        item = self.item
        own = (each for each in operator.items if each.kind == "weapon" and each.id != item.id)
        known = [*WEAPONS, *(each.name for each in own)]
        if item.kind == "weapon" and item.name in known:
            raise Refusal(f"There is a weapon called {item.name} already.", field="name")
        if item.kind == "talent" and item.weapon not in (None, *known):
            raise Refusal(f"The weapons are {', '.join(known)}.", field="weapon")

    def edit(self, table: Table, operator: Operator) -> None:
        table.announce("equipped", f"{operator.handle} {self.wish(operator)}.", about=operator)
        items = [self.item if each.id == self.item.id else each for each in operator.items]
        if not self.item.id:
            items.append(self.item.model_copy(update={"id": table.new_id()}))
        table.change(operator, items=tuple(items))


class Unequip(SheetEdit, tag="unequip"):
    """Takes an item off a sheet."""

    item: Id

    def wish(self, operator: Operator) -> str:
        return f"removes {_carried(operator, self.item).name}"

    def edit(self, table: Table, operator: Operator) -> None:
        table.announce("unequipped", f"{operator.handle} {self.wish(operator)}.", about=operator)
        table.change(operator, items=tuple(each for each in operator.items if each.id != self.item))
