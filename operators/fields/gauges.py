"""HP, Conviction and Luck as people type them: with a sign it is a change, and `=` sets it."""

import re
import unicodedata
from dataclasses import dataclass

from django import forms

_TYPED = re.compile(r"(=?)([-+]?)([0-9]{1,6})")
_DASHES = str.maketrans("−–—", "---", " ")


@dataclass(frozen=True)
class Change:
    amount: int


def read_gauge(text: str) -> int | Change | None:
    typed = _TYPED.fullmatch(unicodedata.normalize("NFKC", text).translate(_DASHES))
    if typed is None:
        return None
    equals, sign, digits = typed.groups()
    number = int(sign + digits)
    return Change(number) if sign and not equals else number


class GaugeField(forms.CharField):
    def __init__(self, *, label: str, now: int, top: int, bottom: int) -> None:
        super().__init__(
            label=label,
            help_text="Type a new value, or a change such as -4 or +3. =-4 sets it to -4.",
        )
        self.widget.attrs.update(
            {"data-now": now, "data-top": top, "data-bottom": bottom, "autocomplete": "off"}
        )

    def prepare_value(self, value: object) -> object:
        return f"={value}" if isinstance(value, int) and value < 0 else value

    def clean(self, value: object) -> int | Change:
        typed = read_gauge(super().clean(value))
        if typed is None:
            raise forms.ValidationError("Type a whole number, such as 12, -4 or +3.")
        return typed
