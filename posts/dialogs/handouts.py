from crispy_forms.layout import HTML, Layout
from django import forms
from django.http import FileResponse, Http404

from campaigns import uploads
from campaigns.access import Visit, for_members
from campaigns.command_forms import CommandForm, PictureCommandForm, served
from campaigns.engine.projection.log import entry_numbered
from posts.forms import UNDECIDED, PostText, decided
from rulebook.events import picture_in
from rulebook.tagged import Json

HANDOUT_PIXELS = 2_000


class AddressedPostForm(CommandForm):
    """Control's post to the squad, to one Scene or to one Operator."""

    to = forms.ChoiceField(required=False)

    def prepare(self) -> None:
        alone = [(operator.id, f"{operator.handle} alone") for operator in self.table.squad]
        self.offer("to", [("", "The squad"), *alone])
        if len(self.table.scenes) > 1:
            scenes = [(scene.id, scene.title) for scene in self.table.scenes]
            choices = [("", "Every Scene"), *scenes]
            if any(scene.cast_only for scene in self.table.scenes):
                choices.insert(0, (UNDECIDED, "Choose…"))
                self.initial.setdefault("scene", UNDECIDED)
            self.fields["scene"] = forms.ChoiceField(choices=choices, required=False)

    def clean_scene(self) -> str:
        return decided(self.cleaned_data["scene"], addressed=bool(self.data.get("to")))

    def payload(self) -> Json:
        fields = super().payload()
        return fields | {"whisper": [to]} if (to := fields.pop("to", "")) else fields


@served("post", at="handout")
class HandoutForm(AddressedPostForm, PictureCommandForm):
    title = "Give a handout"
    submit = "Give it"
    field_order = ("picture", "text", "to")

    picture = uploads.PictureField(longest_side=HANDOUT_PIXELS)
    text = PostText(label="What it shows", help_text="Also for those who cannot see the picture.")

    def layout(self) -> Layout:
        return Layout(HTML("{% load world %}{% prepared_handouts visit.viewer %}"))


@for_members
def picture(visit: Visit, number: int) -> FileResponse:
    entry = entry_numbered(visit.viewer, number)
    events = entry.events if entry else ()
    name = next(filter(None, (picture_in(event.stored) for event in events)), None)
    if name is None:
        raise Http404
    return uploads.response(visit.campaign.pk, name)
