"""What the dialogs for maps share."""

from django import forms

from campaigns.command_forms import CommandForm, hidden
from campaigns.model_fields import form_field
from rulebook.mapping.squares import ResizeMap
from rulebook.maps.grid import LONGEST_SIDE, Square
from rulebook.maps.layout import Layout

USUAL_SIZE = {"width": 16, "height": 10}
UNAWARE = "Unaware: it takes no turns, and can be slipped past"
PATROL = "While it is unaware, it walks to these squares in turn, round and round."


class SquareField(forms.CharField):
    def __init__(self, label: str, *, required: bool = True) -> None:
        super().__init__(label=label, required=required, max_length=8)
        self.widget.attrs.update(placeholder="Such as C4", autocomplete="off")

    def clean(self, value: object) -> str:
        text = super().clean(value)
        try:
            return str(Square.named(text)) if text else ""
        except ValueError as fault:
            raise forms.ValidationError(f"{fault}.") from None


def side(name: str) -> forms.Field:
    label = f"{name.title()}, up to {LONGEST_SIDE} squares"
    return form_field(ResizeMap.model_fields[name], label=label, initial=USUAL_SIZE[name])


class SquaresField(forms.CharField):
    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(label=label, required=False, max_length=200, help_text=help_text)
        self.widget.attrs.update(placeholder="Such as C4, H4, H9", autocomplete="off")

    @staticmethod
    def names_in(text: str) -> list[str]:
        return text.replace(",", " ").replace(";", " ").split()

    def clean(self, value: object) -> str:
        names = self.names_in(super().clean(value))
        return ", ".join(SquareField("").clean(name) for name in names)


class MapForm(CommandForm):
    map = hidden()

    def given(self, name: str) -> str:
        return str(self.data.get(name) or self.initial.get(name, ""))

    @property
    def is_prepared(self) -> bool:
        return any(prepared.id == self.given("map") for prepared in self.table.prepared)

    @property
    def built(self) -> Layout | None:
        """The map as it stands, under any of the ids that it goes by."""
        wanted = self.given("map")
        for prepared in self.table.prepared:
            if prepared.id == wanted:
                return prepared.layout
        for shown in self.table.maps:
            fight = self.table.fight_in(shown.scene)
            if wanted in (shown.id, shown.scene, fight and fight.id):
                return shown.layout
        return None
