"""Editing a sheet one field at a time, so that two people never overwrite each other's work."""

import json
from typing import Any

from crispy_forms.layout import Layout
from django import forms

from accounts.models import digest
from campaigns.access import Visit
from campaigns.command_forms import CommandForm
from campaigns.dialogs import Dialog, side_by_side
from campaigns.editors import clash
from campaigns.engine import games
from campaigns.engine.models import Entry
from campaigns.engine.projection.figures import OperatorView
from campaigns.models import Member
from operators.models import OperatorRow
from operators.sheet_fields import as_numbers, sheet_field
from rulebook.refusal import Clash, Refusal
from rulebook.seat import Role
from rulebook.sheet.numbers import label_of
from rulebook.sheet.terms import SAVES, STATS, Attribute
from rulebook.tagged import Json

TEXT_FIELDS = ("handle", "pronouns", "credits", "bio", "gear", "notes")
NUMBER_GROUPS: dict[str, tuple[str, ...]] = {
    **{name: (name,) for name in (*map(str, STATS), "weapons", "prophecy_dice")},
    **{str(save): (str(save), "prime_save") for save in SAVES},
    **{str(attribute): (str(attribute),) for attribute in Attribute},
    "hp": ("hp", "max_hp"),
    "conviction": ("conviction", "max_conviction"),
    "luck": ("luck", "max_luck"),
    "armor": ("armor", "dr", "max_dr"),
    "core": ("rank", "organization_skills", "core_exceptions", "late_core"),
    "background": ("background", "background_skills"),
    "organization": ("organization", "organization_name", "rank", "organization_skills"),
}


class SheetDialog(Dialog):
    def __init__(self, visit: Visit, operator: OperatorView, part: str = "") -> None:
        self.operator = operator
        self.part = part
        super().__init__(visit)


class NumbersForm(SheetDialog, CommandForm):
    """Sends only the values that were changed, each with the value that the editor started from."""

    tag = "adjust"

    seen = forms.JSONField(widget=forms.HiddenInput)

    @property
    def names(self) -> tuple[str, ...]:
        """An attribute's Skills are edited with it."""
        skills = self.table.settings.skills
        return (*NUMBER_GROUPS[self.part], *(each for each in skills if skills[each] == self.part))

    def _current(self) -> dict[str, Any]:
        values = {**dict.fromkeys(self.names, 0), **self.operator.skills, **self.operator.base}
        current: dict[str, Any] = json.loads(
            json.dumps({name: values[name] for name in self.names})
        )
        return current

    def prepare(self) -> None:
        self.title = (
            f"{self.operator.handle}: {'Core dice' if self.part == 'core' else label_of(self.part)}"
        )
        if self.part in (*STATS, *SAVES):
            self.intro = "This is the base value. CyberTech and Distortions are added to it."
        if not (self.visit.seat.is_control or self.table.settings.players_edit_numbers):
            self.submit = "Ask Control to approve"
        current = self._current()
        for name in current:
            self.fields[name] = sheet_field(name)
        self.initial = {**current, "seen": current}

    def layout(self) -> Layout:
        names = self.names
        short = [
            name
            for name in names
            if not isinstance(self.fields[name], forms.MultipleChoiceField | forms.BooleanField)
        ]
        return Layout(side_by_side(*short))

    def clean_seen(self) -> Json:
        seen = self.cleaned_data["seen"]
        if not isinstance(seen, dict) or seen.keys() != set(self.names):
            raise forms.ValidationError("This form is out of date. Close it and open it again.")
        return seen

    def _changes(self) -> dict[str, Any]:
        return {
            name: self.cleaned_data[name]
            for name, value in self.cleaned_data["seen"].items()
            if _differs(self.cleaned_data[name], value)
        }

    def payload(self) -> Json:
        changes, seen = self._changes(), self.cleaned_data["seen"]
        return {
            "operator": self.operator.id,
            "set": as_numbers(changes, self.table.settings),
            "seen": as_numbers({name: seen[name] for name in changes}, self.table.settings),
        }

    def save(self) -> Entry | None:
        return super().save() if self._changes() else None

    def refused(self, refusal: Refusal) -> None:
        if isinstance(refusal, Clash):
            seen = self.cleaned_data["seen"] | {refusal.field: self._current()[refusal.field]}
            self.data["seen"] = json.dumps(seen)  # type: ignore[index]
        super().refused(refusal)


def _differs(typed: object, seen: object) -> bool:
    if isinstance(typed, list) and isinstance(seen, list):
        return set(typed) != set(map(str, seen)) - {"unarmed"}
    return typed != seen


class TextForm(SheetDialog):
    seen = forms.CharField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.rows = OperatorRow.objects.filter(pk=self.operator.id)
        field = forms.fields_for_model(OperatorRow, [self.part])[self.part]
        assert field is not None
        self.fields[self.part] = field
        self.title = f"{self.operator.handle}: {field.label}"
        text = self._stored()
        self.initial = {self.part: text, "seen": digest(text)}

    def _stored(self) -> str:
        text: str = self.rows.values_list(self.part, flat=True).get()
        return text

    def save(self) -> None:
        text = self.cleaned_data[self.part].replace("\r\n", "\n")
        with games.revising(self.visit.campaign.pk):
            theirs = self._stored()
            if digest(theirs) != self.cleaned_data["seen"] and theirs != text:
                self.data["seen"] = digest(theirs)  # type: ignore[index]
                raise clash(self.part, theirs)
            self.rows.update(**{self.part: text})


class PlayerForm(SheetDialog):
    player = forms.TypedChoiceField(label="Played by", coerce=int, empty_value=None, required=False)

    def prepare(self) -> None:
        self.title = f"Who plays {self.operator.handle}?"
        members = Member.objects.filter(campaign=self.visit.campaign).exclude(role=Role.SPECTATOR)
        choices = [("", "Nobody but Control"), *members.values_list("user_id", "user__username")]
        self.fields["player"].choices = choices  # type: ignore[attr-defined]
        self.initial = {"player": self.operator.player}

    def save(self) -> None:
        with games.revising(self.visit.campaign.pk):
            OperatorRow.objects.filter(pk=self.operator.id).update(
                player=self.cleaned_data["player"]
            )
