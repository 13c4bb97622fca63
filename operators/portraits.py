from django import forms

from campaigns import uploads
from campaigns.engine import games
from operators.dialogs.sheet_edits import SheetDialog
from operators.models import OperatorRow

SIDE = 512


class PortraitForm(SheetDialog):
    portrait = uploads.PictureField(longest_side=SIDE, required=False)
    no_portrait = forms.BooleanField(label="Remove the portrait", required=False)

    def prepare(self) -> None:
        self.title = f"{self.operator.handle}: Portrait"

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            self.add_error("portrait", "Choose a picture.")

    def save(self) -> None:
        game_id = self.visit.campaign.pk
        picture = self.cleaned_data["portrait"]
        rows = OperatorRow.objects.filter(pk=self.operator.id)
        name = uploads.keep(game_id, picture) if picture else ""
        with games.revising(game_id):
            old = rows.values_list("portrait", flat=True).get()
            rows.update(portrait=name)
        if old:
            uploads.path_of(game_id, old).unlink(missing_ok=True)
