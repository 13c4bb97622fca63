"""Control's dialogs for maps and prepared encounters."""

from collections.abc import Iterable

from crispy_forms.layout import Layout
from django import forms
from django.template.defaultfilters import pluralize

from campaigns import uploads
from campaigns.command_forms import (
    CommandEditor,
    CommandForm,
    PictureCommandForm,
    hidden,
    name_field,
    served,
)
from campaigns.editors import Values
from campaigns.engine.models import Entry
from campaigns.engine.projection.encounters import EncounterView
from campaigns.forms import side_by_side
from campaigns.model_fields import form_field
from combat.models import PreparedRow
from rulebook.combat.prepared import Prepared, PrepareNpc
from rulebook.mapping.squares import ResizeMap
from rulebook.maps.grid import LONGEST_SIDE, Grid, Square
from rulebook.tagged import Json

BACKGROUND_PIXELS = 2_400
USUAL_SIZE = {"width": 16, "height": 10}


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


def _side(name: str) -> forms.Field:
    label = f"{name.title()}, up to {LONGEST_SIDE} squares"
    return form_field(ResizeMap.model_fields[name], label=label, initial=USUAL_SIZE[name])


@served("resize_map")
class ResizeForm(CommandEditor):
    title = "The map’s size"
    intro = "It grows or shrinks at the right and the bottom. Whoever is cut off steps inside."
    map = hidden()
    width, height = _side("width"), _side("height")

    def prepare(self) -> None:
        if any(
            encounter.id == self.initial.get("map") and not encounter.grid
            for encounter in self.table.encounters
        ):
            self.title = "Add a map"
            self.intro = "The two sides start at opposite edges. Use Place to move them at once."

    def _grid_among(self, places: Iterable[EncounterView | Prepared]) -> Grid | None:
        wanted = self.data.get("map") or self.initial.get("map")
        return next((place.grid for place in places if place.id == wanted), None)

    def stored(self) -> Values:
        grid = self._grid_among([*self.table.encounters, *self.table.prepared])
        return {"width": grid.width, "height": grid.height} if grid else {}

    def layout(self) -> Layout:
        return Layout(side_by_side("width", "height"))

    def write(self, edits: Values) -> Entry | None:
        """In a fight it can be undone. Preparation cannot."""
        if grid := self._grid_among(self.table.prepared):
            lost = grid.painted_beyond(self.cleaned_data["width"], self.cleaned_data["height"])
            if lost:
                self.ask_first(
                    f"That cuts off {lost} painted square{pluralize(lost)}, and cannot be undone.",
                    "Cut them off",
                )
        return super().write(edits)


@served("set_background")
class BackgroundForm(PictureCommandForm):
    """The picture that it replaces is kept, since undo can bring it back."""

    title = "The map’s background"
    intro = "It is stretched over the whole grid. Walls and cover count only where you paint them."
    map = hidden()
    picture = uploads.PictureField(longest_side=BACKGROUND_PIXELS, required=False)
    no_picture = forms.BooleanField(label="Remove the background", required=False)

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["picture"] or self.cleaned_data["no_picture"]):
            self.add_error("picture", "Choose a picture.")

    def payload(self) -> Json:
        return {"map": self.cleaned_data["map"], "picture": self._stored}


@served("prepare_encounter")
class PrepareForm(CommandEditor):
    title = "Prepare an encounter"
    submit = "Go on"
    prepared = hidden()
    name = name_field("Name", help_text="Only you see it.")
    _made: object = None

    def prepare(self) -> None:
        if self.data.get("prepared") or self.initial.get("prepared"):
            self.title = "Rename the encounter"
            self.submit = "Rename"
        else:
            self.fields["with_map"] = forms.BooleanField(
                label="On a map", required=False, initial=True
            )
            self.fields.update(width=_side("width"), height=_side("height"))

    def stored(self) -> Values:
        wanted = self.data.get("prepared") or self.initial.get("prepared")
        for prepared in self.table.prepared:
            if prepared.id == wanted:
                return {"name": prepared.name}
        return {}

    def layout(self) -> Layout | None:
        sized = "width" in self.fields
        return Layout("name", "with_map", side_by_side("width", "height")) if sized else None

    def payload(self) -> Json:
        fields = super().payload()
        size = fields.pop("width", 0), fields.pop("height", 0)
        return (
            fields | {"map": Grid(()).resized(*size).rows}
            if fields.pop("with_map", False)
            else fields
        )

    def write(self, edits: Values) -> Entry | None:
        entry = super().write(edits)
        self._made = PreparedRow.objects.filter(began=entry).values_list("pk", flat=True).first()
        return entry

    def next_url(self) -> str | None:
        return self.visit.url("prepared", self._made) if self._made else None


@served("prepare_npc")
class PrepareNpcForm(CommandForm):
    title = "Add NPCs to the encounter"
    submit = "Add"
    prepared = hidden()
    template = forms.ChoiceField()
    count = form_field(PrepareNpc.model_fields["count"], label="How many", initial=1)
    hidden = forms.BooleanField(label="Hidden from the players", required=False)

    def prepare(self) -> None:
        self.offer(
            "template", ((template.id, template.profile.name) for template in self.table.templates)
        )

    def layout(self) -> Layout:
        return Layout(side_by_side("template", "count"))
