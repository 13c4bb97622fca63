"""Adding and changing CyberTech, Talents, programs and weapons of one's own."""

from typing import ClassVar

from crispy_forms.layout import Layout
from django import forms
from django.http import Http404

from campaigns.command_forms import CommandEditor, name_field, remark_field
from campaigns.editors import Values
from campaigns.forms import Dialog, side_by_side
from campaigns.model_fields import form_field
from campaigns.skill_fields import SkillField
from operators.dialogs.sheet_edits import SheetDialog
from operators.fields.numbers import weapon_choices
from rulebook.dice.edges import LADDER
from rulebook.parts import Needs
from rulebook.sheet.gear import CustomWeapon, CyberTech, Item, Program, Talent
from rulebook.sheet.terms import Score
from rulebook.sheet.weapons import WEAPONS, Weapon, damage_dice
from rulebook.tagged import Json


def _optional(label: str, choices: list[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "None"), *choices], required=False)


class DamageField(forms.CharField):
    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            if value:
                damage_dice(value)
        except ValueError as fault:
            raise forms.ValidationError(f"{fault}.") from None


def name_the_boosts(form: Dialog) -> None:
    """Without edge dice, gear's Boosts come to something else."""
    settings = form.table.settings
    if "boosts" in form.fields and not settings.has.edge_dice:
        form.fields["boosts"].label = f"Steps of help, each {settings.words.say('a Boost')}"


def fit_damage(form: Dialog, name: str, stored: str = "") -> None:
    """Where damage is not rolled, it is chosen by its name. Dice that come to that are stored."""
    system = form.table.settings.system
    usual = filter(None, (stored, "1d6", "2d8", "4d6"))
    armed = {dice: system.armed(Weapon("", "", *damage_dice(dice))) for dice in usual}
    if all(weapon.fixed for weapon in armed.values()):
        by_name = {weapon.damage: dice for dice, weapon in reversed(armed.items())}
        choices = sorted(
            ((dice, words) for words, dice in by_name.items()), key=lambda one: one[1][-1]
        )
        old = form.fields[name]
        form.fields[name] = forms.ChoiceField(
            label="Damage", choices=[("", "None"), *choices], required=old.required
        )


USUAL_RANGE = 10
_WILD_DICE = [(str(sides), f"d{sides}") for sides in LADDER]


class ItemForm(SheetDialog, CommandEditor):
    """`part` is the kind of item. With `?id=` it edits one that is on the sheet."""

    tag = "equip"
    noun: ClassVar[str]
    rows: ClassVar[tuple[tuple[str, ...], ...]]

    id = forms.CharField(widget=forms.HiddenInput, required=False)
    name = name_field("Name")
    note = remark_field("What it does")

    def _item(self) -> Item | None:
        item_id = self.initial.get("id") or self.data.get("id")
        same = (item for item in self.current.items if item.id == item_id)
        return next((item for item in same if item.kind == self.part), None)

    def prepare(self) -> None:
        item = self._item()
        if self.part == "program" and not self.table.settings.has.programs:
            raise Http404
        if self.initial.get("id") and not (item or self.is_bound):
            raise Http404
        self.title = item.name if item else f"Add {self.noun}"

    def stored(self) -> Values:
        item = self._item()
        return item.model_dump(mode="json", exclude={"id", "kind"}) if item else {}

    def layout(self) -> Layout:
        return Layout(*(side_by_side(*row) for row in self.rows))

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
    skill = SkillField(label="Helps the Skill", blank="None", required=False)
    boosts = form_field(CyberTech.model_fields["boosts"], label="With Boosts", required=False)
    wild_die = _optional("With a wild die", _WILD_DICE)
    note = remark_field("What it does")


class CyberTechForm(ItemForm, CyberTechFields):
    noun = "CyberTech"

    def needs_of(self, name: str) -> Needs:
        return () if name == "boosts" else super().needs_of(name)

    def prepare(self) -> None:
        super().prepare()
        name_the_boosts(self)


class ProgramFields(forms.Form):
    rows: ClassVar[tuple[tuple[str, ...], ...]] = (("name", "tn"), ("damage", "condition"))
    name = name_field("Name")
    tn = form_field(
        Program.model_fields["tn"],
        label="TN",
        required=False,
        help_text="With none, its target defends.",
    )
    damage = DamageField(required=False, help_text="Such as 1d6. It ignores armor.")
    condition = name_field("Condition", required=False, help_text="Such as Bother+.")


class ProgramForm(ItemForm, ProgramFields):
    noun = "a program"


def reach_of(typed: int | None, melee: bool) -> int:
    return typed or (1 if melee else USUAL_RANGE)


class WeaponFields(forms.Form):
    rows: ClassVar[tuple[tuple[str, ...], ...]] = (
        ("name", "damage"),
        ("reach", "radius"),
        ("melee", "cybertech"),
    )
    name = name_field("Name")
    damage = DamageField(help_text="Such as 2d6+1.")
    reach = form_field(
        CustomWeapon.model_fields["reach"],
        label="Reach in squares",
        required=False,
        help_text=f"Left empty, 1 for melee and otherwise {USUAL_RANGE}.",
    )
    radius = form_field(CustomWeapon.model_fields["radius"], label="Blast radius", required=False)
    melee = forms.BooleanField(label="Melee", required=False)
    cybertech = forms.BooleanField(label="It is CyberTech", required=False)


class WeaponForm(ItemForm, WeaponFields):
    noun = "a weapon of your own"

    def prepare(self) -> None:
        super().prepare()
        fit_damage(self, "damage", self.stored().get("damage", ""))

    def payload(self) -> Json:
        if "melee" in self.edits and "reach" not in self.edits:
            self.cleaned_data["reach"] = None
        self.cleaned_data["reach"] = reach_of(
            self.cleaned_data["reach"], self.cleaned_data["melee"]
        )
        return super().payload()


class TalentForm(ItemForm):
    noun = "a Talent"
    rows = (("name", "tier"), ("wild_die", "skill", "weapon"))

    tier = form_field(Talent.model_fields["tier"], label="Kind")
    wild_die = _optional("Wild die", _WILD_DICE)
    skill = SkillField(label="On the Skill", blank="None", required=False)
    weapon = forms.ChoiceField(label="On the weapon", required=False)

    def prepare(self) -> None:
        super().prepare()
        choices = dict(
            [
                *weapon_choices(map(self.table.settings.system.armed, WEAPONS.values())),
                *weapon_choices(self.operator.weapons),
            ]
        )
        self.offer("weapon", [("", "None"), *choices.items()])


ITEM_FORMS = {
    "cybertech": CyberTechForm,
    "talent": TalentForm,
    "program": ProgramForm,
    "weapon": WeaponForm,
}
