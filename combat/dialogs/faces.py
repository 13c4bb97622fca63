"""The face of an NPC, or of a template."""

from django import forms

from campaigns.command_forms import PictureCommandForm, hidden, served
from campaigns.engine.projection.faces import Face, face_of_template
from campaigns.face_fields import SeedField
from campaigns.uploads import PORTRAIT_PIXELS, PictureField
from rulebook.tagged import Json


class _FaceForm(PictureCommandForm):
    title = "Face"
    _seed: int | None = None

    seed = SeedField("A drawn face")
    picture = PictureField(label="Or a portrait", longest_side=PORTRAIT_PIXELS, required=False)

    def start_from(self, name: str, face: Face) -> None:
        self.title = f"{name}: Face"
        if face.picture:
            self.intro = "Choosing a drawn face removes the portrait."
        else:
            self.initial["seed"] = face.seed
        self._seed = face.seed

    def clean(self) -> None:
        if (
            not self.errors
            and self.cleaned_data["seed"] is None
            and not self.cleaned_data["picture"]
        ):
            raise forms.ValidationError("Choose a face or a picture.")

    def payload(self) -> Json:
        return {"seed": self._seed} | super().payload()


@served("set_face")
class NpcFaceForm(_FaceForm):
    figure = hidden()

    def prepare(self) -> None:
        if figure := self.table.figures.get(self.initial.get("figure", "")):
            self.start_from(figure.handle, figure.face)


@served("set_template_face")
class TemplateFaceForm(_FaceForm):
    template = hidden()

    def prepare(self) -> None:
        templates = {template.id: template for template in self.table.templates}
        if template := templates.get(self.initial.get("template", "")):
            self.start_from(template.profile.name, face_of_template(template))
