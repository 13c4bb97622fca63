"""Changed copies of frozen dataclasses, of which one fight makes thousands."""

from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


@cache
def _names(kind: Any) -> frozenset[str]:
    return frozenset(field.name for field in fields(kind))


def changed(original: T, /, **changes: object) -> T:
    """A quicker `dataclasses.replace`, for a class that has no `__post_init__`."""
    kind: Any = type(original)
    names = _names(kind)
    if not changes.keys() <= names:
        raise TypeError(f"{kind.__name__} has no field {min(changes.keys() - names)}")
    copy: T = object.__new__(kind)
    values = vars(copy)
    values.update(vars(original), **changes)
    for name in values.keys() - names:  # Cached properties, which were those of the original.
        del values[name]
    return copy
