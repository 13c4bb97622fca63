"""Giving Conviction, and Downtime projects."""

from crispy_forms.layout import Layout
from django import forms
from django.utils import timezone

from campaigns.command_forms import CommandForm, hidden, served
from campaigns.dialogs.calendar import LengthForm
from campaigns.forms import side_by_side
from campaigns.model_fields import form_field
from campaigns.skill_fields import SkillField
from operators.dialogs.items import CyberTechFields
from rulebook.calendar.spans import UNITS
from rulebook.calendar.work import Work
from rulebook.nerve.recovery import GiveConviction
from rulebook.tagged import Json


@served("give_conviction")
class GiveForm(CommandForm):
    title = "Give Conviction"
    submit = "Give"
    intro = (
        "Point for point. In a fight it is an action, and they make their Prime Save: "
        "a failure loses the points, and a Critical Success doubles them."
    )
    for_players = rolls_dice = True

    giver = forms.ChoiceField(label="From")
    operator = forms.ChoiceField(label="To")
    amount = form_field(GiveConviction.model_fields["amount"], label="Points", initial=1)
    turn = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        living = [operator for operator in self.table.operators if operator.conscious]
        labels = {
            operator.id: f"{operator.handle} ({operator.conviction}/{operator.max_conviction})"
            for operator in living
        }
        self.offer(
            "giver", ((operator.id, labels[operator.id]) for operator in living if operator.yours)
        )
        self.offer(
            "operator", (label for label in labels.items() if label[0] != self.initial.get("giver"))
        )
        super().prepare()

    def layout(self) -> Layout:
        return Layout(side_by_side("giver", "operator", "amount"))


@served("start_project")
class ProjectForm(LengthForm):
    """`?work=` says which kind."""

    submit = "Start the project"
    intro = "It runs on the real clock, and must fit in what is left of Downtime."
    for_players = True

    operator = forms.CharField(widget=forms.HiddenInput)
    work = forms.ChoiceField(
        widget=forms.HiddenInput, choices=[(work.value, work.value) for work in Work]
    )

    def prepare(self) -> None:
        work = self.data.get("work") or self.initial.get("work")
        self.title = "Repair armor"
        self._rows: list[tuple[str, ...]] = [("length", "unit")]
        if work == Work.TRAIN:
            self.title = "Train a Skill by one rank"
            self._rows = [("skill",), *self._rows]
            self.fields["skill"] = SkillField()
        elif work == Work.INSTALL and (held := self.initial.get("item")):
            self.title = f"Install {held}"
            self.fields["item"] = hidden()
        elif work == Work.INSTALL:
            self.title = "Install CyberTech"
            self._rows = [*CyberTechFields.rows, *self._rows]
            self.fields.update(CyberTechFields().fields)
        if ends := self.table.downtime_ends:
            half = (ends - timezone.now()).total_seconds() / 2
            unit = next((unit for unit, size in UNITS.items() if half >= size), "second")
            self.initial.update(length=max(1, int(half // UNITS[unit])), unit=unit)

    def layout(self) -> Layout:
        return Layout(*(side_by_side(*row) for row in self._rows))

    def payload(self) -> Json:
        given = {
            name: value for name, value in self.cleaned_data.items() if value not in ("", None)
        }
        fields = {"operator": given["operator"], "work": given["work"], **super().payload()}
        if "item" in given:
            return fields | {"item": given["item"]}
        if given["work"] == Work.INSTALL:
            return fields | {
                "item": {name: given[name] for name in CyberTechFields.base_fields if name in given}
            }
        return fields | {"skill": given.get("skill")}
