"""Defining the campaign's own sheet fields, filling them in and rolling them."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.checks.sources import can_check
from rulebook.dice.notation import roller
from rulebook.dice.notation.faults import MOST_DICE
from rulebook.events import Changed, Fact, Line, RolledFact, Tone
from rulebook.figures import Operator
from rulebook.folding import fold
from rulebook.house_rules import refuse_bad_formulas
from rulebook.limits import Id, Name, OptionalRemark
from rulebook.refusal import Refusal
from rulebook.seat import Visibility
from rulebook.sheet.fields import (
    FORMULA_LENGTH,
    LARGEST_VALUE,
    MOST_FIELDS,
    FieldKind,
    FieldName,
    Formula,
    Formulas,
    SheetField,
)
from rulebook.sheet.numbers import worded
from rulebook.squad.editing import SheetEdit
from rulebook.state import State
from rulebook.table import Command, FigureCommand, Table

Number = Annotated[int, Field(ge=-LARGEST_VALUE, le=LARGEST_VALUE)]
FieldValues = Annotated[dict[Name, Number | OptionalRemark], Field(max_length=4 * MOST_FIELDS)]


def _field_called(state: State, name: str) -> SheetField:
    if field := state.settings.field_called(name):
        return field
    raise Refusal(f"This campaign has no field called {name}.", field="field")


class FieldDefined(Fact, tag="field_defined"):
    name: str
    how: str

    def line(self) -> Line:
        return Line(
            text=f"Sheets have {self.name}, as {self.how}."
            if self.how
            else f"Sheets no longer show {self.name}."
        )


def _rename(table: Table, old: SheetField, name: str) -> None:
    """In the formulas that name it, and on the sheets."""
    settings = table.settings
    formulas = Formulas(settings.sheet_fields, {})

    def follow(text: str) -> str:
        text = formulas.renamed(text, old, name)
        if len(text) > FORMULA_LENGTH:
            raise Refusal(f"That name would make a formula of over {FORMULA_LENGTH} characters.")
        return text

    fields = tuple(
        replace(
            field,
            formula=follow(field.formula),
            under=field.under and follow(field.under),
            over=field.over and follow(field.over),
        )
        for field in settings.sheet_fields
    )
    table.put(replace(settings, sheet_fields=fields, initiative=follow(settings.initiative)))
    for operator in table.state.all(Operator):
        if old.key in operator.fields:
            values = dict(operator.fields)
            values[fold(name)] = values.pop(old.key)
            table.change(operator, fields=values)


def _redefine(table: Table, fields: list[SheetField]) -> None:
    if len(fields) > MOST_FIELDS:
        raise Refusal(f"A sheet has {MOST_FIELDS} fields at most. Remove one first.")
    settings = replace(table.settings, sheet_fields=tuple(fields))
    refuse_bad_formulas(settings)
    table.put(settings)
    table.open_to_all()


class DefineField(Command, tag="define_field"):
    """Adds a field to every sheet, or changes the one that it `replaces`, whose values it keeps.

    Its `kind` is `text`, `number`, `counter` with a `maximum`, or `roll` with a `formula` of dice
    notation and other fields’ names. A roll can be `under` or `over` a field.
    """

    in_stories: ClassVar[bool] = False

    name: FieldName
    kind: FieldKind = FieldKind.NUMBER
    maximum: Annotated[int, Field(ge=1, le=LARGEST_VALUE)] = SheetField.maximum
    formula: Formula = ""
    under: FieldName | None = None
    over: FieldName | None = None
    replaces: Name | None = None

    def apply(self, table: Table) -> None:
        own = {FieldKind.COUNTER: {"maximum"}, FieldKind.ROLL: {"formula", "under", "over"}}
        new = SheetField(**self.model_dump(include={"name", "kind", *own.get(self.kind, ())}))
        old = _field_called(table.state, self.replaces) if self.replaces else None
        if old and old.name != new.name:
            _rename(table, old, new.name)
        fields = table.settings.sheet_fields
        _redefine(
            table,
            [new if one.key == old.key else one for one in fields] if old else [*fields, new],
        )
        table.tell(FieldDefined(name=new.name, how=new.summary))


class RemoveField(Command, tag="remove_field"):
    """Takes a field off the sheets. Its values come back if one of its name is added again."""

    in_stories: ClassVar[bool] = False

    field: Name

    def apply(self, table: Table) -> None:
        old = _field_called(table.state, self.field)
        try:
            _redefine(table, [field for field in table.settings.sheet_fields if field != old])
        except Refusal as refusal:
            roll = refusal.message.partition(":")[0]
            raise Refusal(f"A roll needs {old.name}. Change {roll} first.") from None
        table.tell(FieldDefined(name=old.name, how=""))


class SetField(SheetEdit, tag="set_field"):
    """Gives one of an Operator’s fields a `value`, or changes a number `by` so much."""

    field: Name
    value: Number | OptionalRemark = ""
    by: Number = 0

    def wish(self, operator: Operator) -> str:
        if self.by:
            return f"{self.field} {self.by:+}"
        return f"{self.field} {operator.fields.get(fold(self.field), 'none')} → {self.value}"

    def _new_value(self, field: SheetField, operator: Operator) -> int | str:
        if field.kind is FieldKind.ROLL or (field.kind is FieldKind.TEXT and self.by):
            raise Refusal(f"{field.name} is not a number.", field="field")
        if field.kind is FieldKind.TEXT:
            return str(self.value)
        is_a_counter = field.kind is FieldKind.COUNTER
        low, high = (0, field.maximum) if is_a_counter else (-LARGEST_VALUE, LARGEST_VALUE)
        if self.by:
            return min(max(int(field.value_in(operator.fields)) + self.by, low), high)
        if not (isinstance(self.value, int) and low <= self.value <= high):
            raise Refusal(f"Give a whole number from {low:,} to {high:,}.", field="value")
        return self.value

    def has_lapsed(self, state: State) -> bool:
        return state.settings.field_called(self.field) is None

    def apply(self, table: Table) -> None:
        self._new_value(_field_called(table.state, self.field), table.operator(self.operator))
        super().apply(table)

    def edit(self, table: Table, operator: Operator) -> None:
        field = _field_called(table.state, self.field)
        old, new = field.value_in(operator.fields), self._new_value(field, operator)
        if new == old:
            raise Refusal(f"{field.name} is at that already.", field="value")
        table.change(operator, fields={**operator.fields, field.key: new})
        table.tell(Changed.of(operator, "fields", field.name, worded(old), worded(new)))


class FieldRolled(RolledFact, tag="field_rolled"):
    expression: str
    against: str = ""
    passed: bool = False

    def line(self) -> Line:
        total = self.roll.total
        if not self.against:
            return Line(verdict=str(total), text=self.expression, rolls=(self.roll,))
        return Line(
            verdict="Success" if self.passed else "Failure",
            text=f"{total}, to roll {self.against}",
            note=self.expression,
            tone=Tone.GOOD if self.passed else Tone.WARN,
            rolls=(self.roll,),
        )


class RollField(FigureCommand, tag="roll_field"):
    """Rolls one of an Operator’s fields, with their numbers in its formula."""

    takes_the_post: ClassVar[bool] = True

    operator: Id
    field: Name
    visibility: Visibility = Visibility.PUBLIC

    @property
    def actor(self) -> str:
        return self.operator

    def apply(self, table: Table) -> None:
        self.visibility.authorize(table.seat)
        operator = table.operator(self.operator)
        field = _field_called(table.state, self.field)
        if field.kind is not FieldKind.ROLL:
            raise Refusal(f"{field.name} is not a roll.", field="field")
        table.head(f"rolls {field.name}", operator)
        table.narrow(self.visibility, operator)
        table.require(
            can_check(operator), f"{operator.handle} is {operator.plight}, and cannot roll."
        )
        formulas = Formulas(table.settings.sheet_fields, operator.fields)
        expression = formulas.expression(field.formula)
        roll = roller.roll(expression, table.dice, MOST_DICE)
        against, passed = "", False
        if name := field.under or field.over:
            goal = formulas.number(name)
            against = f"{'under' if field.under else 'over'} {name} {goal}"
            passed = roll.total < goal if field.under else roll.total > goal
        table.tell(
            FieldRolled(
                who=operator.ref,
                roll=roll,
                expression=expression.text,
                against=against,
                passed=passed,
            )
        )
