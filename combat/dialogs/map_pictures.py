"""Control's dialogs for importing a map, and for the picture under one."""

from dataclasses import asdict

from crispy_forms.layout import Layout
from django import forms
from django.core.cache import cache

from campaigns.command_forms import CommandForm, hidden, name_field, served
from campaigns.engine.models import Entry
from campaigns.forms import folded, side_by_side
from campaigns.picture_converter import MOST_MAP_PIXELS
from combat.dialogs.map_fields import MapForm
from combat.maps import importing
from combat.maps.pixels import size_of
from combat.maps.views import progress_key
from rulebook.maps.grid import LONGEST_SIDE, SHORTEST_SIDE
from rulebook.maps.layout import Fit
from rulebook.refusal import Refusal
from rulebook.tagged import Json

_LIMITS = f"up to {importing.MOST_BYTES >> 20} MB and {MOST_MAP_PIXELS // 10**6} megapixels"


def _file_field(label: str, help_text: str, *, required: bool = True) -> forms.FileField:
    """It has no `accept`: a phone greys out files whose ending it does not know."""
    widget = forms.FileInput({"data-most-bytes": importing.MOST_BYTES})
    return forms.FileField(label=label, help_text=help_text, required=required, widget=widget)


def _across_field(help_text: str = "") -> forms.FloatField:
    return forms.FloatField(
        label="Squares across the picture",
        required=False,
        min_value=SHORTEST_SIDE,
        max_value=LONGEST_SIDE,
        help_text=help_text,
    )


@served("import_map")
class ImportForm(CommandForm):
    title = "Import a map"
    submit = "Import"

    file = _file_field(
        "Map file",
        f"A Universal VTT file (.dd2vtt, .uvtt, .df2vtt) or a plain picture, {_LIMITS}.",
    )
    name = name_field("Name", required=False, help_text="Left empty, the file’s.")
    openings = forms.ChoiceField(
        label="Openings that a Universal VTT file marks as not closed are",
        choices=[("doors", "Open doors"), ("windows", "Windows")],
        required=False,
    )
    across = _across_field("For a plain picture. A name such as dock_30x20.jpg says it too.")

    _made = ""

    @property
    def progress_url(self) -> str:
        return self.visit.url("map_progress")

    def layout(self) -> Layout:
        return Layout("file", "name", folded("More", "across", "openings", opened=False))

    def save(self) -> Entry | None:
        given, key = self.cleaned_data, progress_key(self.visit)
        try:
            self._made = importing.import_map(
                self.visit.campaign.pk,
                self.visit.seat,
                given["file"],
                name=given["name"],
                openings=given["openings"] or "doors",
                across=given["across"],
                report=lambda percent: cache.set(key, percent),
            ).prepared
        finally:
            cache.delete(key)
        return None

    def next_url(self) -> str | None:
        return self.visit.url("prepared", self._made)


@served("set_background")
class BackgroundForm(MapForm):
    """The picture that it replaces is kept, since undo can bring it back."""

    title = "The map’s background"
    intro = "It keeps its shape. Afterwards, use Line up to match its squares to the map’s."

    picture = _file_field("Picture", f"Any usual kind, {_LIMITS}.", required=False)
    no_picture = forms.BooleanField(label="Remove the background", required=False)

    _fields: Json

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["picture"] or self.cleaned_data["no_picture"]):
            self.add_error("picture", "Choose a picture.")

    def payload(self) -> Json:
        return {"map": self.cleaned_data["map"], **self._fields}

    def save(self) -> Entry | None:
        upload, built = self.cleaned_data["picture"], self.built
        picture = importing.Picture.of(importing.contents(upload)) if upload else None
        with importing.kept(self.visit.campaign.pk, picture) as name:
            self._fields = {"picture": name}
            if picture and built:
                sides = picture.width / built.grid.width, picture.height / built.grid.height
                self._fields["square"] = max(sides)
            return super().save()


@served("fit_picture")
class LineUpForm(MapForm):
    title = "Line up the picture"
    submit = "Line it up"
    intro = "The map takes the picture’s size. Walls that are already drawn stay on their squares."

    box = hidden()
    """What was dragged over, in the map's present squares: left, top, right, bottom."""

    def prepare(self) -> None:
        if self.given("box"):
            self.fields["squares"] = forms.IntegerField(
                label="How many of the picture’s squares did you drag across, left to right?",
                min_value=1,
                max_value=LONGEST_SIDE,
                initial=3,
            )
            return
        self.fields["across"] = _across_field()
        self.fields["square"] = forms.FloatField(
            label="Or a square’s pixels", required=False, min_value=1, max_value=20_000
        )
        for name, label in (("left", "Pixels left of A1"), ("top", "Pixels above A1")):
            self.fields[name] = forms.FloatField(
                label=label, required=False, min_value=-20_000, max_value=20_000
            )
        if (built := self.built) and built.grid.background:
            width, height = size_of(self.visit.campaign.pk, built.grid.background)
            fit = built.fittings.fit or Fit(width / built.grid.width)
            self.intro += f" It is {width} by {height} pixels, at {fit.square:.5g} to a square."
            self.initial.update(left=round(fit.left, 1), top=round(fit.top, 1))

    def layout(self) -> Layout | None:
        if "squares" in self.fields:
            return None
        return Layout(side_by_side("across", "square"), side_by_side("left", "top"))

    def clean_box(self) -> list[float]:
        sides = forms.FloatField(min_value=-LONGEST_SIDE, max_value=2 * LONGEST_SIDE)
        box = [sides.clean(side) for side in filter(None, self.cleaned_data["box"].split(","))]
        if box and (len(box) != 4 or box[2] <= box[0]):
            raise forms.ValidationError("Drag over the picture’s squares again.")
        return box

    def _dragged(self, across: float, down: float, old: Fit) -> Fit:
        """A1 is the first square that is nearly whole."""
        left, top, right, _ = self.cleaned_data["box"]
        square = (right - left) * across / self.cleaned_data["squares"]
        corner = old.left + left * across, old.top + top * down
        return Fit(square, *((at + square / 5) % square - square / 5 for at in corner))

    def _typed(self, width: int, old: Fit) -> Fit:
        given = self.cleaned_data
        left, top = given["left"] or 0, given["top"] or 0
        square = (width - left) / given["across"] if given["across"] else given["square"]
        return Fit(square or old.square, left, top)

    def payload(self) -> Json:
        built = self.built
        if built is None or not built.grid.background:
            raise Refusal("This map has no picture.")
        width, height = size_of(self.visit.campaign.pk, built.grid.background)
        old = built.fittings.fit or Fit(width / built.grid.width)
        down = old.square if built.fittings.fit else height / built.grid.height
        fit = (
            self._dragged(old.square, down, old)
            if "squares" in self.fields
            else self._typed(width, old)
        )
        if fit.square <= 0:
            raise Refusal("A1 must begin on the picture.", field="left")
        columns = importing.squares_spanned(width - fit.left, fit.square)
        rows = importing.squares_spanned(height - fit.top, fit.square)
        if max(columns, rows) > LONGEST_SIDE:
            raise Refusal(
                f"That makes it {columns} by {rows} squares, and a side can have {LONGEST_SIDE}."
            )
        return {"map": self.cleaned_data["map"], "width": columns, "height": rows, **asdict(fit)}
