"""Form fields made from the rulebook's own declarations, so that a range is stated once."""

from collections.abc import Iterator
from enum import Enum
from typing import Any, Literal, get_args, get_origin

from annotated_types import Ge, Le
from django import forms
from pydantic.fields import FieldInfo

from rulebook.limits import NAME_LENGTH


def _parts(annotation: object) -> Iterator[object]:
    """Everything that an annotation is made of, however deeply it is nested."""
    yield annotation
    for part in (*get_args(annotation), *getattr(annotation, "metadata", ())):
        yield from _parts(part)


def form_field(info: FieldInfo, **options: Any) -> forms.Field:
    options = {"label": info.title, "help_text": info.description or "", **options}
    parts = [*_parts(info.annotation), *info.metadata]
    if bool in parts:
        return forms.BooleanField(**{**options, "required": False})
    if int in parts:
        low = next(part.ge for part in parts if isinstance(part, Ge))
        high = next(part.le for part in parts if isinstance(part, Le))
        return forms.IntegerField(min_value=low, max_value=high, **options)  # type: ignore[arg-type]
    for part in parts:
        if get_origin(part) is Literal or (isinstance(part, type) and issubclass(part, Enum)):
            values = get_args(part) or [item.value for item in part]  # type: ignore[attr-defined]
            choices = [(value, value.replace("_", " ").title()) for value in values]
            return forms.ChoiceField(choices=choices, **options)
    return forms.CharField(**{"max_length": NAME_LENGTH, **options, "required": False})
