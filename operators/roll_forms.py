"""Dialogs for a roll that needs more than one tap."""

from typing import ClassVar

from crispy_forms.layout import Div, Layout
from django import forms

from campaigns.command_forms import CommandForm, served
from campaigns.model_fields import form_field
from operators.sheet_fields import SKILL_CHOICES
from rulebook.nerve.checks import SKILL_BONUS, Check
from rulebook.nerve.skill_checks import SkillCheck
from rulebook.sheet.terms import Score

EDGES = ("advantage", "disadvantage", "boons", "banes", "boosts", "bothers")


class RollForm(CommandForm):
    submit = "Roll"
    for_players: ClassVar[bool] = True
    rolls_dice: ClassVar[bool] = True
    rows: ClassVar[tuple[tuple[str, ...], ...]]

    def prepare(self) -> None:
        for name in EDGES:
            self.fields[name] = form_field(
                Check.model_fields[name], label=name.title(), required=False
            )
        self.fields["cybertech"] = forms.BooleanField(label="It involves CyberTech", required=False)
        super().prepare()

    def layout(self) -> Layout:
        return Layout(*(Div(*row, css_class="fields") for row in (*self.rows, EDGES)))


@served("check")
class CheckForm(RollForm):
    title = "Stat Check or Save"
    rows = (("operator", "score"), ("skill", "burn"))

    operator = forms.ChoiceField()
    score = forms.ChoiceField(choices=[(score.value, score.label) for score in Score])
    skill = forms.ChoiceField(
        label="With the Skill",
        choices=[("", "None"), *SKILL_CHOICES],
        required=False,
        help_text=f"+{SKILL_BONUS} a rank, on a Stat Check.",
    )
    burn = form_field(Check.model_fields["burn"], label="Burn Conviction", required=False)

    def prepare(self) -> None:
        self.offer_figures("operator", (each for each in self.table.operators if each.yours))
        bonus = self.table.settings.burn_bonus
        self.fields["burn"].help_text = f"+{bonus} a point. Fail, and you gain a Distortion."
        super().prepare()


@served("skill_check")
class SkillCheckForm(RollForm):
    title = "Skill check"
    rows = (("operator", "skill", "difficulty"),)

    operator = forms.ChoiceField(label="Who")
    skill = forms.ChoiceField(choices=SKILL_CHOICES)
    difficulty = form_field(
        SkillCheck.model_fields["difficulty"],
        label="Target Number",
        required=False,
        help_text="14 is challenging.",
    )

    def prepare(self) -> None:
        self.offer_figures("operator", (each for each in self.table.figures.values() if each.yours))
        super().prepare()
