"""Control's dialogs for NPCs and their templates."""

from crispy_forms.layout import Div, Layout
from django import forms

from campaigns.command_forms import (
    CommandForm,
    checkboxes,
    hidden,
    name_field,
    remark_field,
    served,
)
from campaigns.dialogs import folded, side_by_side
from campaigns.model_fields import form_field
from combat.map_forms import SquareField
from operators.item_forms import ProgramFields, WeaponFields
from operators.sheet_fields import CARRIED_CHOICES, as_numbers, sheet_field
from rulebook.combat.npcs import AddNpc
from rulebook.combat.templates import STARTERS, Profile
from rulebook.figures import Stance, Wound
from rulebook.tagged import Json

STANCES = [(each.value, each.label) for each in Stance]
NUMBERS = {"hp": "HP", "dr": "DR", "mind": "Mind", "body": "Body", "soul": "Soul"}
FIGHTING_SKILLS = ("melee", "ranged", "athletics", "hacking")


class _ProfileForm(CommandForm):
    """An NPC's numbers."""

    weapons = checkboxes("Weapons", CARRIED_CHOICES)

    def add_numbers(self, *, required: bool) -> None:
        for name, label in NUMBERS.items():
            info = Profile.model_fields[name]
            self.fields[name] = form_field(
                info, label=label, initial=info.default, required=required
            )
        for skill in FIGHTING_SKILLS:
            self.fields[skill] = sheet_field(skill, initial=0, required=False)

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
            (operator.id, f"{operator.handle}: {each.choice or 'not yet named'}")
            for operator in self.table.squad
            for each in operator.distortions
            if each.key == "nemesis"
        ]
        if haunted:
            self.fields["nemesis_of"] = checkboxes("The Nemesis of", haunted)
        super().prepare()


@served("appear")
class AppearForm(_TagsForm):
    title, submit = "Someone appears", "They appear"
    intro = "Panic triggers, Trust No One, Murderous Rage and Nemesis answer by themselves."
    scene = forms.ChoiceField()
    npc = forms.ChoiceField(label="Who", required=False)
    name = name_field("Their name, if they are no NPC", required=False)

    def prepare(self) -> None:
        super().prepare()
        npcs = [(each.id, each.handle) for each in self.table.npcs if each.wound is not Wound.DEAD]
        self.offer("npc", [("", "Someone with no numbers"), *npcs])

    def layout(self) -> Layout:
        return Layout("scene", "npc", "name")


@served("add_npc")
class AddNpcForm(_TagsForm, _ProfileForm):
    title, submit = "Add NPCs", "Add"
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
            (each.id, f"{each.profile.name} · {each.profile.hp} HP")
            for each in self.table.templates
        ]
        self.offer("template", [*templates, ("", "None: I will give its numbers")])
        self.fields["name"].widget.attrs["placeholder"] = "The template’s"
        if any(each.grid for each in self.table.encounters):
            self.fields["square"] = SquareField("On or around", required=False)

    def layout(self) -> Layout:
        return Layout(
            "scene",
            side_by_side("template", "count"),
            side_by_side("name", "stance", *["square"] * ("square" in self.fields)),
            Div(*self.numbers_layout(), css_class="for-nothing-chosen"),
            "hidden",
        )

    def payload(self) -> Json:
        fields = super().payload()
        if "template" not in fields:
            return as_numbers(fields, self.table.settings)
        hidden_by_the_page = {
            *NUMBERS,
            *FIGHTING_SKILLS,
            "weapons",
            *["horror"] * (not fields["horror"]),
        }
        return {name: value for name, value in fields.items() if name not in hidden_by_the_page}


@served("save_template")
class TemplateForm(_ProfileForm):
    """`?like=` starts from a template: the campaign's own is replaced, a starter copied."""

    title = "NPC template"
    template = hidden()
    name = name_field("Name")
    stance = forms.ChoiceField(choices=STANCES)
    horror = forms.BooleanField(label="A horror: meeting it is a Panic trigger", required=False)
    note = remark_field("A note for yourself")

    def prepare(self) -> None:
        self.add_numbers(required=True)
        self._others = [
            skill for skill in self.table.settings.skills if skill not in FIGHTING_SKILLS
        ]
        for skill in self._others:
            self.fields[skill] = sheet_field(skill, required=False)
        self._items = {"weapon": WeaponFields().fields, "program": ProgramFields().fields}
        for kind, fields in self._items.items():
            for name, field in fields.items():
                field.label = field.label or name.title()
                field.required, self.fields[f"{kind}_{name}"] = False, field
        self._kept: list[Json] = []
        for template in (
            each for each in self.table.templates if each.id == self.initial.get("like")
        ):
            profile = template.profile.model_dump(mode="json")
            self.initial = profile | profile["skills"] | {"note": template.note}
            self.initial["template"] = "" if template.id in STARTERS else template.id
            for item in profile["items"]:
                if f"{item['kind']}_name" in self.initial:
                    self._kept.append(item)  # The API can give more than the one that is shown.
                else:
                    self.initial |= {
                        f"{item['kind']}_{name}": value for name, value in item.items()
                    }

    def layout(self) -> Layout:
        def item(summary: str, kind: str, rows: tuple[tuple[str, ...], ...]) -> object:
            fields = (side_by_side(*(f"{kind}_{name}" for name in row)) for row in rows)
            return folded(
                summary,
                *fields,
                opened=any(self[f"{kind}_{name}"].value() for name in ("name", "damage")),
            )

        return Layout(
            side_by_side("name", "stance"),
            *self.numbers_layout(),
            "horror",
            "note",
            item("A weapon of its own", "weapon", WeaponFields.rows),
            item("A program", "program", ProgramFields.rows),
            folded("Other Skills", side_by_side(*self._others), opened=False),
        )

    def payload(self) -> Json:
        fields, items = super().payload(), []
        for kind, names in self._items.items():
            item = {name: fields.pop(key) for name in names if (key := f"{kind}_{name}") in fields}
            if item.keys() & {"name", "damage"}:
                items.append({"kind": kind, **item})
        return as_numbers(fields, self.table.settings) | {"items": items + self._kept}
