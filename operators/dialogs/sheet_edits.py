"""Editing a sheet one field at a time, so that two people never overwrite each other's work."""

import re
from collections.abc import Mapping

from crispy_forms.layout import Layout
from django import forms
from django.http import Http404

from accounts.models import digest
from campaigns.access import Visit
from campaigns.command_forms import CommandEditor
from campaigns.editors import Editor, Values
from campaigns.engine import games
from campaigns.engine.projection.figures import OperatorView
from campaigns.forms import Dialog, side_by_side
from campaigns.models import Member
from operators.fields.gauges import Change, GaugeField
from operators.fields.numbers import as_numbers, carried_choices, sheet_field
from operators.models import OperatorRow
from rulebook.seat import Role
from rulebook.sheet.numbers import label_of
from rulebook.sheet.terms import SAVES, STATS, Attribute
from rulebook.squad.editing import Adjust, bottom_of
from rulebook.table import Command
from rulebook.tagged import Json

TEXT_FIELDS = ("handle", "pronouns", "credits", "bio", "gear", "notes")
GAUGES = ("hp", "conviction", "luck")
NUMBER_GROUPS: dict[str, tuple[str, ...]] = {
    **{name: (name,) for name in (*map(str, STATS), "weapons", "prophecy_dice")},
    **{str(save): (str(save), "prime_save") for save in SAVES},
    **{str(attribute): (str(attribute),) for attribute in Attribute},
    "skills": (),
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

    @property
    def current(self) -> OperatorView:
        """`operator` is as the request found them, and this is as they are when saving."""
        return self.table.operator(self.operator.id) or self.operator


class NumbersForm(SheetDialog, CommandEditor):
    tag = "adjust"

    @property
    def names(self) -> tuple[str, ...]:
        """An attribute's Skills are edited with it."""
        skills = self.table.settings.skills
        own = filter(self.is_on, NUMBER_GROUPS[self.part])
        return (*own, *(skill for skill in skills if self.part in (skills[skill], "skills")))

    def stored(self) -> Values:
        operator = self.current
        values: Values = {**dict.fromkeys(self.names, 0), **operator.skills, **operator.base}
        if "weapons" in self.names:
            values["weapons"] = [weapon for weapon in values["weapons"] if weapon != "unarmed"]
        return {name: values[name] for name in self.names}

    def prepare(self) -> None:
        if not (self.names and self.is_on(self.part)):
            raise Http404
        part = self.table.settings.words.say(
            "Core dice" if self.part == "core" else label_of(self.part)
        )
        self.title = f"{self.operator.handle}: {part}"
        if self.part in (*STATS, *SAVES):
            self.intro = "This is the base value. CyberTech and Distortions are added to it."
        if not (self.visit.seat.is_control or self.table.settings.players_edit_numbers):
            self.submit = "Ask Control to approve"
        for name in self.names:
            self.fields[name] = sheet_field(name)
        if self.part == "weapons":
            self.offer("weapons", carried_choices(self.table.settings))
        if self.part in GAUGES:
            now, top = (self.stored()[name] for name in self.names)
            self.fields[self.part] = GaugeField(
                label=label_of(self.part), now=now, top=top, bottom=bottom_of(self.part, top)
            )

    def layout(self) -> Layout:
        names = self.names
        short = [
            name
            for name in names
            if not isinstance(self.fields[name], forms.MultipleChoiceField | forms.BooleanField)
        ]
        return Layout(side_by_side(*short))

    def clean(self) -> None:
        """A change replaces nothing, so it is no edit and cannot clash."""
        self._by: dict[str, int] = {}
        if isinstance(typed := self.cleaned_data.get(self.part), Change):
            self._by[self.part] = typed.amount
            del self.cleaned_data[self.part]

    def acts_anyway(self) -> bool:
        return bool(self._by)

    def payload(self) -> Json:
        numbers = as_numbers(self.edits, self.table.settings)
        return {"operator": self.operator.id, "set": numbers, "by": self._by}

    def command(self) -> Command:
        command = super().command()
        assert isinstance(command, Adjust)
        if self.visit.viewer.would_kill(command):
            handle = self.operator.handle
            self.ask_first(
                f"At that {self.table.settings.words.hp}, {handle} is dead. Is that meant?",
                f"Yes, {handle} dies",
            )
        return command


class _RowEditor(SheetDialog, Editor):
    """`part` is a column of the Operator's row, which the rules do not read."""

    def stored(self) -> Values:
        return dict(OperatorRow.objects.values(self.part).get(pk=self.operator.id))

    def write(self, edits: Values) -> None:
        with games.revising(self.visit.campaign.pk):
            OperatorRow.objects.filter(pk=self.operator.id).update(**edits)


class TextForm(_RowEditor):
    def prepare(self) -> None:
        field = forms.fields_for_model(OperatorRow, [self.part])[self.part]
        assert field is not None
        self.fields[self.part] = field
        self.title = f"{self.operator.handle}: {field.label}"
        if self.part == "credits":
            field.help_text = "Only words beside the balance, which is changed in the ledger."

    def clean_seen(self) -> Mapping[str, str] | None:
        """A program can send the digest of the text that it saw."""
        if self.cleaned_data["seen"] == digest(self.stored()[self.part]):
            self.cleaned_data["seen"] = self.initial["seen"]
        elif re.fullmatch("[0-9a-f]{64}", self.cleaned_data["seen"]):
            return {self.part: self.cleaned_data["seen"]}
        return super().clean_seen()


class PlayerForm(_RowEditor):
    player = forms.TypedChoiceField(label="Played by", coerce=int, empty_value=None, required=False)

    def prepare(self) -> None:
        self.title = f"Who plays {self.operator.handle}?"
        members = Member.objects.filter(campaign=self.visit.campaign).exclude(role=Role.SPECTATOR)
        choices = [("", "Nobody but Control"), *members.values_list("user_id", "user__username")]
        self.fields["player"].choices = choices  # type: ignore[attr-defined]
