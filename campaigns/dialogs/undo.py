from crispy_forms.layout import HTML, Layout
from django import forms
from django.utils import timezone

from campaigns.command_forms import CommandForm, hidden, served
from campaigns.engine.projection.differences import differences
from campaigns.engine.projection.table import project
from campaigns.engine.undo import reversal, title_of
from rulebook.refusal import Refusal


@served("undo")
class UndoForm(CommandForm):
    """It shows first what will come back, and what else must go for that."""

    title = "Undo"
    submit = "Undo it"
    entry = hidden()
    with_later = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        self._shown: dict[str, object] = {}
        seat = self.visit.seat
        game = self.visit.campaign.game
        try:
            found = reversal(
                game, seat, self.visit.number("entry"), timezone.now(), as_far_as=game.entries
            )
        except Refusal as refusal:
            self.intro = refusal.message
            self.submit = ""
            return
        self.title = f"Undo {title_of(found.first)}"
        self.later = [title_of(record.entry) for record in found.later]
        self.changes = differences(self.table, project(found.state, seat))
        self._shown = {
            "entry": found.first.number,
            "with_later": found.later[0].entry.number if found.later else "",
        }
        self.initial.update(self._shown)
        if self.later:
            self.submit = f"Undo all {len(self.later) + 1}"

    def refused(self, refusal: Refusal) -> None:
        """It is drawn again with what the undo would take now, and that is what it then sends."""
        super().refused(refusal)
        self.data.update(self._shown)  # type: ignore[attr-defined]

    def layout(self) -> Layout:
        return Layout(HTML('{% include "campaigns/undo.html" %}'))
