"""Control's dialogs for bringing pages into play."""

from django import forms
from django.db import transaction

from campaigns.command_forms import (
    CommandEditor,
    CommandForm,
    hidden,
    remark_field,
    served,
)
from campaigns.editors import Values
from campaigns.engine.models import Entry
from campaigns.model_fields import form_field
from campaigns.replies import carry_out
from campaigns.templatetags.table import signed
from combat.dialogs.map_fields import SquareField
from rulebook.pages import PageKind
from rulebook.refusal import Refusal
from rulebook.tagged import Json
from rulebook.world.cast import SetWounds
from rulebook.world.reveals import RevealPage
from rulebook.world.standing import MOST_AT_ONCE
from world import writing
from world.access import find_page
from world.dialogs.texts import TitledDialog, text_field
from world.models import Page


class PageCommandForm(CommandForm):
    """Its link names the page."""

    page = hidden()

    @property
    def chosen(self) -> Page | None:
        return find_page(self.visit.campaign.pk, self.data.get("page") or self.initial.get("page"))

    @property
    def chosen_title(self) -> str:
        return page.title if (page := self.chosen) else "a page"


@served("reveal_page")
class RevealForm(PageCommandForm):
    submit = "Reveal"

    secret = hidden()
    to = forms.ChoiceField(widget=forms.RadioSelect, initial="squad")

    def prepare(self) -> None:
        self.title = f"Reveal {self.chosen_title}"
        self.intro = "They can read it from now on, but none of its secrets. The story shows this."
        if self.initial.get("secret"):
            self.title = f"Reveal a secret of {self.chosen_title}"
            self.intro = "They can read it from now on, and its page. Nobody else is told."
        alone = [(operator.id, f"{operator.handle} alone") for operator in self.table.squad]
        self.offer("to", [("squad", "The squad"), *alone])

    def payload(self) -> Json:
        fields = super().payload()
        to = fields.pop("to")
        return fields if to == "squad" else fields | {"operators": [to]}


@served("bring_in")
class BringInForm(PageCommandForm):
    submit = "Bring them in"
    intro = "They come with the wounds that they had, and join a running fight."
    rolls_dice = True

    scene = forms.ChoiceField()
    joins = forms.BooleanField(label="Joins the squad’s group, on its side", required=False)
    stranger = forms.BooleanField(label="A stranger or known enemy", required=False)

    def prepare(self) -> None:
        self.title = f"Bring in {self.chosen_title}"
        self.offer_scenes()
        self.fields["hidden"] = forms.BooleanField(
            label="Hidden: players do not know that they are there", required=False
        )
        if self.table.maps:
            self.fields["square"] = SquareField("On or around", required=False)
        super().prepare()


@served("enter_place")
class EnterPlaceForm(PageCommandForm):
    submit = "Go there"
    intro = "Its picture is shown, and its map goes on the table."

    scene = forms.ChoiceField()
    new_scene = forms.BooleanField(
        label="End the running Scene, and begin a new one there",
        help_text="Its fight and its open votes end with it, and its NPCs leave.",
        required=False,
    )

    def prepare(self) -> None:
        self.title = f"Set a Scene in {self.chosen_title}"
        self.offer_scenes()
        self.initial["new_scene"] = not (self.table.encounters or self.table.votes)


@served("change_standing")
class StandingForm(PageCommandForm):
    submit = "Change it"

    by = forms.TypedChoiceField(
        coerce=int,
        initial=1,
        choices=[(by, signed(by)) for by in range(MOST_AT_ONCE, -MOST_AT_ONCE - 1, -1) if by],
    )
    reason = remark_field("Reason", required=True)
    in_secret = forms.BooleanField(label="In secret: players are not told", required=False)

    def prepare(self) -> None:
        self.title = f"Standing with {self.chosen_title}"


@served("set_wounds")
class WoundsForm(CommandEditor, PageCommandForm):
    intro = "Players are not told."

    hp_lost = form_field(SetWounds.model_fields["hp_lost"], label="HP lost")
    dr_lost = form_field(SetWounds.model_fields["dr_lost"], label="DR lost")
    dead = forms.BooleanField(label="Dead", required=False)

    def prepare(self) -> None:
        self.title = f"Wounds of {self.chosen_title}"

    def stored(self) -> Values:
        page = self.chosen
        wounds = self.visit.viewer.wounds_of(str(page.pk)) if page else None
        if wounds is None:
            return {"hp_lost": 0, "dr_lost": 0, "dead": False}
        return {"hp_lost": wounds.hp, "dr_lost": wounds.dr, "dead": wounds.dead}


@served("keep_npc")
class KeepForm(TitledDialog, CommandForm):
    title = "Keep this NPC"
    submit = "Keep them"
    intro = "They get a page, with their face, numbers and wounds, and all that they have said."

    npc = hidden()
    text = text_field("What players read", rows=3)
    secret = text_field("Secret", rows=3, help_text="For Control alone.")
    revealed = forms.BooleanField(label="Reveal the page to the squad now", required=False)

    def prepare(self) -> None:
        self._npc = self.table.figures.get(self.data.get("npc") or self.initial.get("npc", ""))
        if self._npc:
            self.initial["name"] = self._npc.handle

    def payload(self) -> Json:
        return {"npc": self.cleaned_data["npc"], "page": str(self._page.pk)}

    @transaction.atomic
    def save(self) -> Entry | None:
        if self._npc is None:
            raise Refusal("That NPC has left the Scene.")
        given = self.cleaned_data
        face = self._npc.face
        self._page = writing.new_page(
            self.visit.campaign.pk,
            given["name"],
            PageKind.PERSON,
            seed=face.seed,
            picture=face.picture,
        )
        writing.create(self._page, self.visit.seat, given["text"], given["secret"])
        entry = super().save()
        if given["revealed"]:
            carry_out(self.visit, RevealPage(page=str(self._page.pk)))
        return entry
