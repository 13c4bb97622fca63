"""Sheet fields that Control defines, and the formulas that name them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from rulebook.dice.notation.faults import LONGEST, NotationRefusal
from rulebook.dice.notation.parser import parse
from rulebook.dice.notation.tree import Expression
from rulebook.folding import fold
from rulebook.refusal import Refusal
from rulebook.sheet.terms import Term

MOST_FIELDS = 60
LARGEST_VALUE = 999_999
FORMULA_LENGTH = 200
Values = Mapping[str, int | str]
"""One Operator's, by each field's key."""
_WORD = r"[^\W\d_][\w'’]*"


def _a_name(name: str) -> str:
    name = " ".join(name.split())
    if not re.fullmatch(rf"{_WORD}(?: [\w'’]+)*", name):
        raise ValueError("A field’s name starts with a letter, and is letters, digits and spaces")
    if re.fullmatch(r"(?i)d\d+\w*|(?:boon|bane|boost|bother)s?", name):
        raise ValueError(f"{name} is dice notation. Give the field another name")
    return name


FieldName = Annotated[str, StringConstraints(max_length=30), AfterValidator(_a_name)]
Formula = Annotated[str, StringConstraints(strip_whitespace=True, max_length=FORMULA_LENGTH)]


class FieldKind(Term):
    TEXT = "text"
    NUMBER = "number"
    COUNTER = "counter"
    ROLL = "roll"


@dataclass(frozen=True, kw_only=True)
class SheetField:
    name: FieldName
    kind: FieldKind = FieldKind.NUMBER
    maximum: Annotated[int, Field(ge=1, le=LARGEST_VALUE)] = 10
    """For a counter."""
    formula: Formula = ""
    under: FieldName | None = None
    over: FieldName | None = None
    """For a roll, the field that it must come under or over. A tie fails."""

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def summary(self) -> str:
        if self.kind is FieldKind.ROLL:
            against = (
                f" under {self.under}" if self.under else f" over {self.over}" if self.over else ""
            )
            return f"a roll of {self.formula}{against}"
        if self.kind is FieldKind.COUNTER:
            return f"a counter up to {self.maximum}"
        return "text" if self.kind is FieldKind.TEXT else "a number"

    def value_in(self, values: Values) -> int | str:
        """What is stored may be from when it was of another kind, or had another maximum."""
        value = values.get(self.key, "")
        if self.kind is FieldKind.TEXT:
            return str(value)
        number = value if isinstance(value, int) else 0
        return min(max(number, 0), self.maximum) if self.kind is FieldKind.COUNTER else number


class Formulas:
    """Puts one Operator's numbers in the place of the names."""

    def __init__(self, fields: Iterable[SheetField], values: Values) -> None:
        self._fields = {field.key: field for field in fields}
        self._values = values
        self._done: dict[str, str] = {}

    def expression(self, formula: str, path: tuple[str, ...] = ()) -> Expression:
        text = self._filled(formula, path)
        try:
            expression = parse(text)
            rest = expression.label
        except NotationRefusal as refusal:
            rest = text[refusal.at :].lstrip("+-*/( ")
            if not re.match(_WORD, rest):
                raise
        if rest:
            word = re.match(_WORD, rest)
            raise Refusal(f"“{word[0] if word else rest[:30]}” is no field, and no dice notation.")
        return expression

    def number(self, name: str) -> int:
        field = self._fields.get(fold(name))
        if field is None or field.kind not in (FieldKind.NUMBER, FieldKind.COUNTER):
            raise Refusal(f"“{name}” is no number or counter.")
        return int(field.value_in(self._values))

    def renamed(self, formula: str, old: SheetField, name: str) -> str:
        return self._replaced(formula, lambda field: name if field == old else field.name)

    def _replaced(self, formula: str, text_for: Callable[[SheetField], str]) -> str:
        """The longest run of words that is a name is taken for it."""
        pieces = re.split(rf"(?<!\w)({_WORD}(?:\s+[\w'’]+)*)", formula)
        for place in range(1, len(pieces), 2):
            words = pieces[place].split()
            for count in range(len(words), 0, -1):
                if field := self._fields.get(fold(" ".join(words[:count]))):
                    pieces[place] = " ".join([text_for(field), *words[count:]])
                    break
        return "".join(pieces)

    def _filled(self, formula: str, path: tuple[str, ...]) -> str:
        text = self._replaced(formula, lambda field: self._term(field, path))
        if len(text) > LONGEST:
            raise Refusal(f"With its fields filled in, a roll can have {LONGEST} characters.")
        return text

    def _term(self, field: SheetField, path: tuple[str, ...]) -> str:
        if field.kind is not FieldKind.ROLL:
            number = self.number(field.name)
            return f"({number})" if number < 0 else str(number)
        if field.name in path:
            raise Refusal(f"That goes in a circle: {' → '.join((*path, field.name))}.")
        if field.key not in self._done:
            self._done[field.key] = f"({self._filled(field.formula, (*path, field.name))})"
        return self._done[field.key]


def check_fields(fields: tuple[SheetField, ...]) -> None:
    """Raises the refusal for the first that could not be rolled."""
    keys = [field.key for field in fields]
    formulas = Formulas(fields, dict.fromkeys(keys, 1))
    for field in fields:
        if keys.count(field.key) > 1:
            raise Refusal(f"There is a field called {field.name} already.", field="name")
        if field.kind is not FieldKind.ROLL:
            continue
        try:
            if field.under and field.over:
                raise Refusal("It is rolled under a field or over one, but not both.")
            formulas.expression(field.formula, (field.name,))
            if against := field.under or field.over:
                formulas.number(against)
        except Refusal as refusal:
            raise Refusal(f"{field.name}: {refusal.message}", field="formula") from None
