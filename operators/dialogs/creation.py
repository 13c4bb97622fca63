from typing import ClassVar
from zoneinfo import ZoneInfo

from crispy_forms.layout import HTML, Fieldset, Layout
from django import forms

from campaigns.command_forms import CommandForm, name_field
from campaigns.engine.models import Entry
from campaigns.forms import side_by_side
from campaigns.skill_fields import SkillField
from operators.fields import distortions
from operators.fields.numbers import as_numbers, sheet_field
from operators.models import OperatorRow
from rulebook.figures import Operator
from rulebook.refusal import Refusal
from rulebook.sheet.terms import SAVES, STATS, Attribute
from rulebook.squad.creation import (
    ATTRIBUTE_POINTS,
    BASE_HP,
    PRIME_BONUS,
    STARTING_SAVE,
    CreateOperator,
    broken_rules,
)
from rulebook.tagged import Json

_STATS = [stat.value for stat in STATS]
_ATTRIBUTES = [attribute.value for attribute in Attribute]
_SHARED = ("background", "prime_save", "organization", "organization_name", "organization_skills")


def _hint(text: str) -> HTML:
    return HTML(f'<p class="dim">{text}</p>')


class _CreationForm(CommandForm):
    tag = "create_operator"
    submit = "Join the squad"

    handle = name_field("Handle")

    def prepare(self) -> None:
        for name in (*_SHARED, "weapons", "armor"):
            self.fields[name] = sheet_field(name)
        self.fields["dr"] = sheet_field("dr", initial=0)

    def _loadout(self) -> list[Fieldset]:
        return [
            Fieldset("Loadout", "weapons", side_by_side("armor", "dr")),
            Fieldset(
                "Corporation or Syndicate",
                _hint("You can leave this until later."),
                side_by_side(
                    "organization",
                    "organization_name",
                    *(["rank"] if "rank" in self.fields else []),
                ),
                "organization_skills",
            ),
        ]

    def save(self) -> Entry | None:
        entry = super().save()
        self._operator = OperatorRow.objects.values_list("pk", flat=True).get(began=entry)
        return entry

    def next_url(self) -> str:
        return self.visit.url("sheet", self._operator)


class GuidedForm(_CreationForm):
    title = "Make your Operator"
    _RANKS: ClassVar = {"major_1": 2, "major_2": 2, "minor_1": 1, "minor_2": 1}
    _BOONS = ("boon_1", "boon_2")

    def prepare(self) -> None:
        super().prepare()
        totals = self.table.rolled_stats
        for stat, total in zip(STATS, totals, strict=False):
            self.fields[stat] = forms.TypedChoiceField(
                label=stat.label,
                choices=[(total, total) for total in sorted(set(totals), reverse=True)],
                coerce=int,
                initial=total,
                widget=forms.Select({"data-swap-group": "stats"}),
            )
        for name in _ATTRIBUTES:
            self.fields[name] = sheet_field(name, initial=ATTRIBUTE_POINTS // len(_ATTRIBUTES))
        labels = {name: f"Skill at rank {rank}" for name, rank in self._RANKS.items()}
        for name, label in (labels | dict.fromkeys(self._BOONS, "Boon in")).items():
            self.fields[name] = SkillField(label=label, blank="Choose…")

    def layout(self) -> Layout:
        totals = ", ".join(map(str, self.table.rolled_stats))
        return Layout(
            Fieldset(
                "Who they are",
                side_by_side("handle", "background"),
                _hint("The Background gives a Boon, an extra die, in two Skills."),
                side_by_side(*self._BOONS),
            ),
            Fieldset(
                "Stats and Saves",
                _hint(
                    f"You rolled <b>{totals}</b>. A check passes under its Stat, so high is good."
                ),
                side_by_side(*_STATS),
                _hint(
                    f"Saves start at {STARTING_SAVE}. The Prime Save gets +{PRIME_BONUS}, "
                    "and passing it gives Conviction."
                ),
                "prime_save",
            ),
            Fieldset(
                "Attributes and Skills",
                _hint(
                    f"Share {ATTRIBUTE_POINTS} points. Body adds to attacks, defense and "
                    f"initiative, and your HP is {BASE_HP} + Body."
                ),
                side_by_side(*_ATTRIBUTES),
                _hint(
                    "Choose four Skills. Attacks use Melee or Ranged; defense, Melee or Athletics."
                ),
                side_by_side(*self._RANKS),
            ),
            *self._loadout(),
        )

    def payload(self) -> Json:
        sheet = dict(self.cleaned_data)
        sheet["skills"] = {sheet.pop(name): rank for name, rank in self._RANKS.items()}
        sheet["background_skills"] = [sheet.pop(name) for name in self._BOONS]
        return {"handle": sheet.pop("handle"), "sheet": sheet, "rolled": True}

    def refused(self, refusal: Refusal) -> None:
        """The rulebook stops at the first broken rule, so the form looks for all of them."""
        beside = {"skills": "major_1", "background_skills": "boon_2"}
        broken = {refusal.field: refusal.message}
        if refusal.overridable and isinstance(command := self.command(), CreateOperator):
            broken |= broken_rules(command.sheet, self.table.rolled_stats)
        for field, rule in broken.items():
            super().refused(
                Refusal(rule, field=beside.get(field, field), overridable=refusal.overridable)
            )


class TypedForm(_CreationForm):
    title = "Type in an Operator"
    _STARTING = ("conviction", "max_conviction", "luck", "max_luck", "rank")

    def prepare(self) -> None:
        super().prepare()
        for name in (*_STATS, *SAVES, *_ATTRIBUTES, "max_hp", "background_skills"):
            self.fields[name] = sheet_field(name)
        self.fields["hp"] = sheet_field("hp", required=False, help_text="Empty means unhurt.")
        for name in self._STARTING:
            self.fields[name] = sheet_field(name, initial=getattr(Operator, name))
        for skill in self.table.settings.skills:
            self.fields[skill] = sheet_field(skill, required=False)
        self.fields.update(distortions.fields())

    def clean(self) -> None:
        distortions.check(self)

    def layout(self) -> Layout:
        return Layout(
            Fieldset("Who they are", side_by_side("handle", "background"), "background_skills"),
            Fieldset(
                "Stats and Saves",
                _hint(
                    "Give the values before CyberTech and Distortions, "
                    "with the Prime Save’s bonus in."
                ),
                side_by_side(*_STATS),
                side_by_side(*(save.value for save in SAVES), "prime_save"),
            ),
            Fieldset(
                "Attributes and condition",
                side_by_side(*_ATTRIBUTES),
                side_by_side("max_hp", "hp", "max_conviction", "conviction", "max_luck", "luck"),
            ),
            Fieldset(
                "Skill ranks",
                _hint("Leave the untrained ones empty."),
                side_by_side(*self.table.settings.skills),
            ),
            *self._loadout(),
            Fieldset(
                "Distortions from earlier play",
                _hint("Their changes to Stats and Saves are made for you. Details are optional."),
                *distortions.layout(self),
            ),
        )

    def payload(self) -> Json:
        of_distortions = distortions.fields()
        values = {
            name: value for name, value in self.cleaned_data.items() if name not in of_distortions
        }
        sheet = as_numbers(values, self.table.settings)
        zone = ZoneInfo(self.visit.member.user.time_zone or "UTC")
        return {
            "handle": sheet.pop("handle"),
            "sheet": sheet,
            "distortions": distortions.brought(self.cleaned_data, zone),
        }
