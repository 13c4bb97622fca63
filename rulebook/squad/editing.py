"""Changing a sheet's numbers and lists. The log shows every change."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from rulebook.events import Changed, Fact, Line, Tone
from rulebook.figures import Operator
from rulebook.harm import die, revive
from rulebook.limits import Id
from rulebook.parts import OF_SHEETS, Parts
from rulebook.refs import Ref
from rulebook.refusal import Clash, Refusal
from rulebook.sheet.numbers import Numbers, is_skill, label_of, trained, worded
from rulebook.state import State
from rulebook.table import Command, FigureCommand, Question, Table
from rulebook.tagged import Json, added

_GAUGES = {"hp": "max_hp", "conviction": "max_conviction", "luck": "max_luck", "dr": "max_dr"}


def value_of(operator: Operator, name: str) -> object:
    return operator.skills.get(name, 0) if is_skill(name) else getattr(operator, name)


def bottom_of(gauge: str, top: int) -> int:
    return -top if gauge == "hp" else 0


def with_numbers(operator: Operator, numbers: Numbers) -> Operator:
    """The sheet with these values. A lowered maximum takes its gauge down with it."""
    given: dict[str, Any] = numbers.given()
    skills = trained({**operator.skills, **(numbers.skills or {})})
    fields = {name: value for name, value in given.items() if not is_skill(name)}
    if "dr" in given and "max_dr" not in given:
        is_other_armor = given.get("armor", operator.armor) != operator.armor
        fields["max_dr"] = given["dr"] if is_other_armor else max(operator.max_dr, given["dr"])
    for gauge, limit in _GAUGES.items():
        top = fields.get(limit, getattr(operator, limit))
        bottom = bottom_of(gauge, top)
        if gauge not in given:
            fields[gauge] = max(bottom, min(getattr(operator, gauge), top))
        elif not bottom <= given[gauge] <= top:
            raise Refusal(
                f"{label_of(gauge)} can be {bottom} to {top}. "
                f"To go past that, raise “{label_of(limit)}” first.",
                field=gauge,
            )
    return replace(operator, skills=skills, **fields)


class EditRequested(Fact, tag="edit_requested"):
    who: Ref
    wish: str

    def line(self) -> Line:
        return Line(text=self.wish)


class SheetEdit(FigureCommand):
    """An edit that a player makes at once, or that waits for Control, as the campaign has it."""

    is_routine: ClassVar[bool] = True

    operator: Id

    @property
    def actor(self) -> str:
        return self.operator

    @abstractmethod
    def wish(self, operator: Operator) -> str:
        """The edit in words. Raises the refusal that making it would."""

    def clash(self, operator: Operator) -> Clash | None:
        """That something which it would replace has changed since its writer saw it."""
        return None

    def outcome_for(self, field: str) -> str:
        """What saving again would do to the field that clashed."""
        return "replace that"

    @abstractmethod
    def edit(self, table: Table, operator: Operator) -> None: ...

    def gains_gear(self, operator: Operator) -> bool:
        """Whether it gives for nothing what the shop sells."""
        return False

    def has_lapsed(self, state: State) -> bool:
        """Whether a request for this edit can no longer be approved, and is to be dropped."""
        return False

    def starting_from(self, operator: Operator) -> Self:
        """The edit as it waits for Control: it knows what it would replace."""
        return self

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.head("sheet changed", operator)
        if clash := self.clash(operator):
            raise Clash(
                f"{clash.message} while you were editing. "
                f"Save again to {self.outcome_for(clash.field)}.",
                field=clash.field,
            )
        wish = self.wish(operator)
        is_beyond_a_loadout = table.settings.loadouts and self.gains_gear(operator)
        is_theirs_to_make = table.settings.players_edit_numbers and not is_beyond_a_loadout
        if table.seat.is_control or is_theirs_to_make:
            self.edit(table, operator)
        else:
            waiting = self.starting_from(operator)
            table.ask(ApproveEdit(operator=operator.id, wish=wish, edit=waiting.dump()))
            table.head("asks Control for a change", operator)
            table.tell(EditRequested(who=operator.ref, wish=wish))


class EditDeclined(Fact, tag="edit_declined"):
    who: Ref
    wish: str

    def line(self) -> Line:
        return Line(verdict="Declined", text=self.wish, tone=Tone.WARN)


class ApproveEdit(Question, tag="approve_edit"):
    for_control: ClassVar[bool] = True
    keeps_audience: ClassVar[bool] = False

    wish: str
    edit: Json

    def text(self, state: State) -> str:
        operator = state.get(Operator, self.operator)
        text = f"{operator.handle} asks for a change: {self.wish}"
        clash = self._edit.clash(operator)
        return f"{text}. But {clash.message} since." if clash else text

    @property
    def _edit(self) -> SheetEdit:
        edit = Command.load(self.edit)
        assert isinstance(edit, SheetEdit)
        return edit

    def choices(self, state: State) -> dict[str, str]:
        return {"approve": "Approve", "decline": "Decline"}

    def answer(self, table: Table, choice: str) -> None:
        operator = table.operator(self.operator)
        edit = self._edit
        if choice == "approve":
            table.head("sheet changed, with Control’s approval", operator)
            if clash := edit.clash(operator):
                table.forbid(
                    f"{clash.message} after {operator.handle} asked, and approving would replace "
                    "that. Decline it, or override."
                )
            edit.wish(operator)
            edit.edit(table, operator)
        else:
            table.tell(EditDeclined(who=operator.ref, wish=self.wish))

    def is_moot(self, state: State) -> bool:
        edit = Command.load(self.edit)
        return isinstance(edit, SheetEdit) and edit.has_lapsed(state)


class Adjust(SheetEdit, tag="adjust"):
    """Sets base values on a sheet.

    `set` takes any keys of an Operator's `base`, and `skills`. `seen` has the values that you
    expect to replace. `by` has changes to `hp`, `conviction` or `luck`, such as `{"hp": -4}`.
    """

    set: Numbers = Numbers()
    by: dict[Literal["hp", "conviction", "luck"], Annotated[int, Field(ge=-9_999, le=9_999)]] = (
        added({})
    )
    """Changes to gauges, from wherever they then stand. Each stops at the end of its gauge."""
    seen: Numbers = Numbers()
    """The values that the editor started from. If one has moved since, nothing is overwritten."""

    def numbers(self, operator: Operator) -> Numbers:
        """What it sets, with each change worked out."""
        changed: dict[str, int] = {}
        for gauge, amount in self.by.items():
            top = self.set.given().get(_GAUGES[gauge], getattr(operator, _GAUGES[gauge]))
            assert isinstance(top, int)
            changed[gauge] = max(bottom_of(gauge, top), min(getattr(operator, gauge) + amount, top))
        return self.set.model_copy(update=changed)

    def refuse_what_is_off(self, has: Parts) -> None:
        for name in (*self.set.given(), *self.by):
            if not has.include(OF_SHEETS.get(name, ())):
                raise Refusal(f"This campaign’s game has no {label_of(name)}.", field=name)

    def gains_gear(self, operator: Operator) -> bool:
        after = with_numbers(operator, self.numbers(operator))
        has_new_armor = after.max_dr > operator.max_dr or after.armor not in ("", operator.armor)
        return has_new_armor or any(key not in operator.weapons for key in after.weapons)

    def kills(self, operator: Operator) -> bool:
        after = with_numbers(operator, self.numbers(operator))
        return after.hp <= -after.max_hp and not operator.dead

    def starting_from(self, operator: Operator) -> Self:
        given = self.set.given()
        seen = {name: value_of(operator, name) for name in given if not is_skill(name)}
        seen["skills"] = {name: value_of(operator, name) for name in given if is_skill(name)}
        return self.model_copy(update={"seen": self.seen.model_copy(update=seen)})

    def clash(self, operator: Operator) -> Clash | None:
        given = self.set.given()
        for name, seen in self.seen.given().items():
            now = value_of(operator, name)
            if now not in (seen, given.get(name, now)):
                return Clash(f"{label_of(name)} became {worded(now)}", field=name)
        return None

    def outcome_for(self, field: str) -> str:
        return f"make it {worded(self.set.given()[field])}"

    def wish(self, operator: Operator) -> str:
        numbers = self.numbers(operator)
        if not numbers.given():
            raise Refusal("Name at least one value to set.", field="set")
        with_numbers(operator, numbers)
        return "; ".join(
            f"{label_of(name)} {worded(value_of(operator, name))} → {worded(value)}"
            for name, value in numbers.given().items()
        )

    def edit(self, table: Table, operator: Operator) -> None:
        numbers = self.numbers(operator)
        after = table.put(with_numbers(operator, numbers))
        given = numbers.given()
        for name in dict.fromkeys([*given, *_GAUGES]):
            old = value_of(operator, name)
            new = value_of(after, name)
            if old != new or name in given:
                label = (
                    label_of(name) if is_skill(name) else table.settings.words.say(label_of(name))
                )
                table.tell(Changed.of(operator, name, label, worded(old), worded(new)))
        if after.hp > 0:
            table.change(after, stable=False)
        if after.hp <= -after.max_hp:
            if not after.dead:
                die(table, after.id)
        elif after.dead and "hp" in given:
            revive(table, after)
