"""A field for a sum of credits, as people type one."""

from typing import Any

from django import forms

from campaigns.forms import Dialog
from rulebook.economy.amounts import Reading, in_figures, read_amount
from rulebook.refusal import Refusal


class AmountField(forms.CharField):
    """Cleans to a `Reading`, which `settled` turns into a number."""

    def __init__(self, *, may_be_negative: bool = False, **options: Any) -> None:
        self._may_be_negative = may_be_negative
        attributes = {"autocomplete": "off", "placeholder": "1,500 or 1.5k"}
        super().__init__(widget=forms.TextInput(attributes), **options)

    def clean(self, value: object) -> Reading | None:
        if not (typed := super().clean(value)):
            return None
        try:
            reading = read_amount(typed)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        if reading.value < 0 and not self._may_be_negative:
            raise forms.ValidationError("Give an amount above 0.")
        return reading


def settled(form: Dialog, name: str) -> int | None:
    """It asks first about an amount that can be read in two ways."""
    reading: Reading | None = form.cleaned_data[name]
    if reading and reading.is_doubtful:
        figures = in_figures(reading.value)
        form.ask_first(
            f"Does “{form.data[name]}” mean {figures}? If not, type it another way.",
            f"Yes, {figures}",
        )
    return reading.value if reading else None
