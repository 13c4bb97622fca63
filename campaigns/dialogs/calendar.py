"""Control's dialogs for Missions, Scenes and Downtime."""

from crispy_forms.layout import Layout
from django import forms

from campaigns.command_forms import CommandForm, PictureCommandForm, checkboxes, name_field, served
from campaigns.forms import side_by_side
from campaigns.uploads import SCENE_PIXELS, PictureField
from rulebook.calendar.spans import LONGEST_DAYS, UNITS
from rulebook.tagged import Json


def title_picture(*, required: bool = False) -> PictureField:
    label = "A picture for the Scene’s title card"
    return PictureField(label=label, longest_side=SCENE_PIXELS, required=required)


@served("start_scene")
class StartSceneForm(PictureCommandForm):
    title = "Split the squad"
    submit = "Open the Scene"
    intro = "The new Scene runs beside those that are open."

    name = name_field("Name of the Scene", required=False)
    operators = checkboxes("Who goes there")
    cast_only = forms.BooleanField(label="Only its cast and Control can read it", required=False)
    picture = title_picture()

    def prepare(self) -> None:
        self.offer_figures(
            "operators", (operator for operator in self.table.operators if operator.scene)
        )


@served("picture_scene")
class PictureSceneForm(PictureCommandForm):
    title = "Picture the Scene"
    submit = "Show it"
    intro = "Its title card is shown again, with the picture."

    scene = forms.ChoiceField()
    picture = title_picture(required=True)

    def prepare(self) -> None:
        self.offer_scenes()


@served("move_operator")
class MoveOperatorForm(CommandForm):
    title = "Move an Operator to another Scene"
    submit = "Move"

    operator = forms.ChoiceField()
    scene = forms.ChoiceField(label="To")

    def prepare(self) -> None:
        self.offer_figures(
            "operator", (operator for operator in self.table.operators if operator.scene)
        )
        self.offer_scenes()


class LengthForm(CommandForm):
    length = forms.IntegerField(min_value=1, initial=3)
    unit = forms.ChoiceField(choices=[(unit, f"{unit}s") for unit in UNITS])

    def layout(self) -> Layout:
        return Layout(side_by_side("length", "unit"))

    def clean(self) -> None:
        if not self.errors and self.payload()["seconds"] > LONGEST_DAYS * UNITS["day"]:
            self.add_error("length", f"Downtime can run for {LONGEST_DAYS} days at most.")

    def payload(self) -> Json:
        return {"seconds": self.cleaned_data["length"] * UNITS[self.cleaned_data["unit"]]}


@served("start_downtime")
class StartDowntimeForm(LengthForm):
    title = "Start Downtime"
    submit = "Start Downtime"
    intro = "It runs on the real clock. When it completes, the living recover fully."


@served("extend_downtime")
class ExtendDowntimeForm(LengthForm):
    title = "Extend Downtime"
    submit = "Extend"
