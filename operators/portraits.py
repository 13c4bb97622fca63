from django import forms

from campaigns import uploads
from campaigns.engine import games
from campaigns.face_fields import SeedField
from campaigns.replies import carry_out
from operators.dialogs.sheet_edits import SheetDialog
from operators.models import OperatorRow
from rulebook.faces import SetFace


class PortraitForm(SheetDialog):
    seed = SeedField("A drawn face")
    portrait = uploads.PictureField(
        label="Or a portrait", longest_side=uploads.PORTRAIT_PIXELS, required=False
    )
    no_portrait = forms.BooleanField(label="Remove the portrait", required=False)

    def prepare(self) -> None:
        self.title = f"{self.operator.handle}: Face"
        if self.operator.face.picture:
            self.intro = "Choosing a drawn face removes the portrait."
        else:
            self.initial["seed"] = self.operator.face.seed
            self.fields["no_portrait"].widget = forms.HiddenInput()

    def clean(self) -> None:
        if not self.errors and not (
            self.cleaned_data["seed"] is not None or any(self.cleaned_data.values())
        ):
            self.add_error("portrait", "Choose a picture.")

    def save(self) -> None:
        seed = self.cleaned_data["seed"]
        if seed not in (None, self.operator.face.seed):
            carry_out(self.visit, SetFace(figure=self.operator.id, seed=seed))
        self._replace_the_portrait(self.cleaned_data["portrait"])

    def _replace_the_portrait(self, picture: bytes | None) -> None:
        game_id = self.visit.campaign.pk
        rows = OperatorRow.objects.filter(pk=self.operator.id)
        name = uploads.keep(game_id, picture) if picture else ""
        with games.revising(game_id):
            old = rows.values_list("portrait", flat=True).get()
            rows.update(portrait=name)
        if old:
            uploads.path_of(game_id, old).unlink(missing_ok=True)
