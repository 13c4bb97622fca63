"""Adding and changing CyberTech, Talents and programs."""

from typing import ClassVar

from crispy_forms.layout import Layout
from django import forms
from django.http import Http404

from campaigns.command_forms import CommandForm, name_field, remark_field
from campaigns.dialogs import side_by_side
from campaigns.model_fields import form_field
from operators.edit_forms import SheetDialog
from operators.sheet_fields import SKILL_CHOICES, WEAPON_CHOICES
from rulebook.dice.edges import LADDER
from rulebook.sheet.gear import CyberTech, Talent
from rulebook.sheet.terms import Score
from rulebook.tagged import Json


def _optional(label: str, choices: list[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "None"), *choices], required=False)


_WILD_DICE = [(str(sides), f"d{sides}") for sides in LADDER]


class ItemForm(SheetDialog, CommandForm):
    """`part` is the kind of item. With `?id=` it edits one that is on the sheet."""

    tag = "equip"
    noun = "a program"

    id = forms.CharField(widget=forms.HiddenInput, required=False)
    name = name_field("Name")
    note = remark_field("What it does")

    def prepare(self) -> None:
        self.title = f"Add {self.noun}"
        if item_id := self.initial.get("id"):
            item = next((each for each in self.operator.items if each.id == item_id), None)
            if item is None or item.kind != self.part:
                raise Http404
            self.title, self.initial = item.name, item.model_dump(mode="json")

    def payload(self) -> Json:
        return {"operator": self.operator.id, "item": {"kind": self.part, **super().payload()}}


class CyberTechFields(forms.Form):
    rows: ClassVar[tuple[tuple[str, ...], ...]] = (
        ("name", "slot"),
        ("score", "bonus"),
        ("skill", "boosts", "wild_die"),
        ("note",),
    )

    name = name_field("Name")
    slot = form_field(CyberTech.model_fields["slot"], label="Slot")
    score = _optional("Raises", [(score.value, score.label) for score in Score])
    bonus = form_field(CyberTech.model_fields["bonus"], label="By", required=False)
    skill = _optional("Helps the Skill", SKILL_CHOICES)
    boosts = form_field(CyberTech.model_fields["boosts"], label="With Boosts", required=False)
    wild_die = _optional("With a wild die", _WILD_DICE)
    note = remark_field("What it does")


class CyberTechForm(ItemForm, CyberTechFields):
    noun = "CyberTech"

    def layout(self) -> Layout:
        return Layout(*(side_by_side(*row) for row in self.rows))


class TalentForm(ItemForm):
    noun = "a Talent"

    tier = form_field(Talent.model_fields["tier"], label="Kind")
    wild_die = _optional("Wild die", _WILD_DICE)
    skill = _optional("On the Skill", SKILL_CHOICES)
    weapon = _optional("On the weapon", WEAPON_CHOICES)

    def layout(self) -> Layout:
        rows = (("name", "tier"), ("wild_die", "skill", "weapon"))
        return Layout(*(side_by_side(*row) for row in rows))


ITEM_FORMS = {"cybertech": CyberTechForm, "talent": TalentForm, "program": ItemForm}
