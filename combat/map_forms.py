"""Control's dialogs for maps and prepared encounters."""

from crispy_forms.layout import Layout
from django import forms

from campaigns import uploads
from campaigns.command_forms import CommandForm, PictureCommandForm, hidden, name_field, served
from campaigns.dialogs import side_by_side
from campaigns.engine.models import Entry
from campaigns.model_fields import form_field
from combat.models import PreparedRow
from rulebook.combat.grid import LONGEST_SIDE, Grid, Square
from rulebook.combat.mapping import ResizeMap
from rulebook.combat.prepared import PrepareNpc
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
class ResizeForm(CommandForm):
    title = "The map’s size"
    intro = "It grows or shrinks at the right and the bottom. Whoever is cut off steps inside."
    map = hidden()
    width, height = _side("width"), _side("height")

    def prepare(self) -> None:
        if any(
            each.id == self.initial.get("map") and not each.grid for each in self.table.encounters
        ):
            self.title = "Add a map"
            self.intro = "The two sides start at opposite edges. Use Place to move them at once."

    def layout(self) -> Layout:
        return Layout(side_by_side("width", "height"))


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
class PrepareForm(CommandForm):
    title, submit = "Prepare an encounter", "Go on"
    prepared = hidden()
    name = name_field("Name", help_text="Only you see it.")
    _made: object = None

    def prepare(self) -> None:
        if self.data.get("prepared") or self.initial.get("prepared"):
            self.title, self.submit = "Rename the encounter", "Rename"
        else:
            self.fields["with_map"] = forms.BooleanField(
                label="On a map", required=False, initial=True
            )
            self.fields.update(width=_side("width"), height=_side("height"))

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

    def save(self) -> Entry | None:
        entry = super().save()
        self._made = PreparedRow.objects.filter(began=entry).values_list("pk", flat=True).first()
        return entry

    def next_url(self) -> str | None:
        return self.visit.url("prepared", self._made) if self._made else None


@served("prepare_npc")
class PrepareNpcForm(CommandForm):
    title, submit = "Add NPCs to the encounter", "Add"
    prepared = hidden()
    template = forms.ChoiceField()
    count = form_field(PrepareNpc.model_fields["count"], label="How many", initial=1)
    hidden = forms.BooleanField(label="Hidden from the players", required=False)

    def prepare(self) -> None:
        self.offer("template", ((each.id, each.profile.name) for each in self.table.templates))

    def layout(self) -> Layout:
        return Layout(side_by_side("template", "count"))
