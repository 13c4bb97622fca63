"""Fields that choose among Skills. A dialog fills them in, since a campaign can add its own."""

from typing import Any

from django import forms

from rulebook.settings import Settings
from rulebook.sheet.terms import skill_label


def skill_choices(settings: Settings) -> list[tuple[str, str]]:
    return [(skill, skill_label(skill)) for skill in settings.skills]


class SkillField(forms.ChoiceField):
    def __init__(self, *, blank: str = "", **options: Any) -> None:
        super().__init__(**options)
        self.first = [("", blank)] if blank else []


class SkillsField(forms.MultipleChoiceField):
    first: tuple[tuple[str, str], ...] = ()

    def __init__(self, *, label: str, most: int | None = None) -> None:
        super().__init__(label=label, required=False, widget=forms.CheckboxSelectMultiple)
        self._most = most

    def validate(self, value: list[str]) -> None:
        super().validate(value)
        if self._most is not None and len(value) > self._most:
            raise forms.ValidationError(f"Tick at most {self._most}. You have ticked {len(value)}.")
