"""Control's dialogs for NPCs."""

from crispy_forms.layout import Div, Layout
from django import forms

from campaigns.command_forms import (
    CommandForm,
    checkboxes,
    name_field,
    served,
)
from campaigns.forms import side_by_side
from campaigns.model_fields import form_field
from combat.dialogs.map_fields import UNAWARE, SquareField
from operators.fields.numbers import as_numbers, carried_choices, sheet_field
from rulebook.combat.npcs import AddNpc
from rulebook.combat.templates import Profile
from rulebook.figures import Stance, Wound
from rulebook.parts import Needs
from rulebook.tagged import Json

STANCES = [(stance.value, stance.label) for stance in Stance]
NUMBERS = {"hp": "HP", "dr": "DR", "mind": "Mind", "body": "Body", "soul": "Soul"}
FIGHTING_SKILLS = ("melee", "ranged", "athletics", "hacking")


class ProfileForm(CommandForm):
    """An NPC's numbers."""

    weapons = checkboxes("Weapons")

    def add_numbers(self, *, required: bool) -> None:
        self.offer("weapons", carried_choices(self.table.settings))
        for name, label in NUMBERS.items():
            info = Profile.model_fields[name]
            self.fields[name] = form_field(
                info, label=label, initial=info.default, required=required
            )
        for skill in FIGHTING_SKILLS:
            self.fields[skill] = sheet_field(skill, initial=0, required=False)

    def needs_of(self, name: str) -> Needs:
        """Where an NPC rolls no Skill, it has none."""
        return ("attributes",) if name in self.table.settings.skills else super().needs_of(name)

    def numbers_layout(self) -> list[Div | str]:
        return [
            side_by_side("hp", "dr"),
            side_by_side("mind", "body", "soul"),
            side_by_side(*FIGHTING_SKILLS),
            "weapons",
        ]


class _TagsForm(CommandForm):
    """What a newcomer is to the squad. The effects that hang on it then fire by themselves."""

    rolls_dice = True
    joins = forms.BooleanField(label="Joins the squad’s group, on its side", required=False)
    stranger = forms.BooleanField(label="A stranger or known enemy", required=False)
    horror = forms.BooleanField(label="A horror, or a thing of Voidspace", required=False)

    def prepare(self) -> None:
        self.offer_scenes()
        haunted = [
            (operator.id, f"{operator.handle}: {distortion.choice or 'not yet named'}")
            for operator in self.table.squad
            for distortion in operator.distortions
            if distortion.key == "nemesis"
        ]
        if haunted:
            self.fields["nemesis_of"] = checkboxes("The Nemesis of", haunted)
        super().prepare()


@served("appear")
class AppearForm(_TagsForm):
    title = "Someone appears"
    submit = "They appear"
    scene = forms.ChoiceField()
    npc = forms.ChoiceField(label="Who", required=False)
    name = name_field("Their name, if they are no NPC", required=False)

    def prepare(self) -> None:
        super().prepare()
        if self.table.settings.nerve:
            self.intro = (
                "Panic triggers, Trust No One, Murderous Rage and Nemesis answer by themselves."
            )
        npcs = [(npc.id, npc.handle) for npc in self.table.npcs if npc.wound is not Wound.DEAD]
        self.offer("npc", [("", "Someone with no numbers"), *npcs])

    def layout(self) -> Layout:
        return Layout("scene", "npc", "name")


@served("add_npc")
class AddNpcForm(_TagsForm, ProfileForm):
    title = "Add NPCs"
    submit = "Add"
    intro = "Players see an NPC’s name and wound state, not its numbers. It joins a running fight."
    scene = forms.ChoiceField()
    template = forms.ChoiceField(
        required=False, initial="guard", widget=forms.Select({"class": "what"})
    )
    count = form_field(AddNpc.model_fields["count"], label="How many", initial=1)
    name = name_field("Name", required=False)
    stance = forms.ChoiceField(choices=[("", "The template’s"), *STANCES], required=False)
    hidden = forms.BooleanField(
        label="Hidden: players do not know that it is there", required=False
    )

    def prepare(self) -> None:
        super().prepare()
        self.add_numbers(required=False)
        templates = [
            (
                template.id,
                f"{template.profile.name} · {template.profile.hp} {self.table.settings.words.hp}",
            )
            for template in self.table.templates
        ]
        self.offer("template", [*templates, ("", "None: I will give its numbers")])
        self.fields["name"].widget.attrs["placeholder"] = "The template’s"
        if self.table.maps:
            self.fields["square"] = SquareField("On or around", required=False)
            self.fields["unaware"] = forms.BooleanField(label=UNAWARE, required=False)

    def layout(self) -> Layout:
        return Layout(
            "scene",
            side_by_side("template", "count"),
            side_by_side("name", "stance", *(["square"] if "square" in self.fields else [])),
            Div(*self.numbers_layout(), css_class="for-nothing-chosen"),
            "hidden",
        )

    def payload(self) -> Json:
        fields = super().payload()
        if "template" not in fields:
            return as_numbers(fields, self.table.settings)
        hidden_by_the_page = {*NUMBERS, *FIGHTING_SKILLS, "weapons"}
        if not fields.get("horror"):
            hidden_by_the_page.add("horror")
        return {name: value for name, value in fields.items() if name not in hidden_by_the_page}
