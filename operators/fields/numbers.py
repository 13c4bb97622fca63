"""The form field for each of a sheet's rules fields, shared by creation and editing."""

from collections.abc import Iterable
from typing import Any

from django import forms

from campaigns.command_forms import checkboxes
from campaigns.model_fields import form_field
from campaigns.skill_fields import SkillsField
from rulebook.settings import Settings
from rulebook.sheet.numbers import BACKGROUND_SKILLS, Numbers, is_skill, label_of
from rulebook.sheet.terms import SAVES, TOP_SKILL_RANK
from rulebook.sheet.weapons import UNARMED, WEAPONS, Weapon


def weapon_choices(weapons: Iterable[Weapon]) -> list[tuple[str, str]]:
    return [(weapon.key, f"{weapon.name} ({weapon.damage})") for weapon in weapons]


def carried_choices(settings: Settings) -> list[tuple[str, str]]:
    armed = (settings.system.armed(weapon) for weapon in WEAPONS.values() if weapon is not UNARMED)
    return weapon_choices(armed)


class RankField(forms.IntegerField):
    """Left empty, it is 0."""

    def __init__(self, **options: Any) -> None:
        options["required"] = False
        super().__init__(min_value=0, max_value=TOP_SKILL_RANK, **options)

    def clean(self, value: object) -> int:
        return super().clean(value) or 0


def sheet_field(name: str, **options: Any) -> forms.Field:
    label = label_of(name)
    if is_skill(name):
        return RankField(label=label, **options)
    if name == "background_skills":
        return SkillsField(label=label, most=BACKGROUND_SKILLS)
    if name in ("organization_skills", "core_exceptions"):
        return SkillsField(label=label)
    if name == "weapons":
        return checkboxes(label)
    if name == "prime_save":
        choices = [(save.value, save.label) for save in SAVES]
        return forms.ChoiceField(label=label, choices=choices, **options)
    return form_field(Numbers.model_fields[name], **options)


def as_numbers(values: dict[str, Any], settings: Settings) -> dict[str, Any]:
    """Form values in the shape of `Numbers`, where Skills sit together."""
    numbers = {name: value for name, value in values.items() if name not in settings.skills}
    skills = {name: value or 0 for name, value in values.items() if name in settings.skills}
    return numbers | ({"skills": skills} if skills else {})
