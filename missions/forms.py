"""Planning a Mission, starting it and its Scenes from the plan, and ending it."""

from typing import Any, ClassVar

from crispy_forms.layout import HTML, Layout
from django import forms
from django.db import models, transaction
from django.http import Http404

from campaigns.access import Visit
from campaigns.calendar_forms import EndSceneForm, StartMissionForm
from campaigns.command_forms import CommandForm, remark_field, served
from campaigns.editors import Editor
from campaigns.engine import games
from campaigns.engine.models import Entry, Standing
from campaigns.models import MissionRow
from missions.dossiers import unstarted
from missions.models import Plan, PlannedScene
from rulebook.refusal import Refusal
from rulebook.tagged import Json
from rulebook.talk import read_narration

MOST_PLANS = 200
MOST_SCENES = 50


class _WritingForm(Editor):
    """Edits some fields of a row, new or not."""

    written: ClassVar[tuple[str, ...]]

    def __init__(self, visit: Visit, row: Any) -> None:
        self.row = row
        super().__init__(visit)

    def prepare(self) -> None:
        for name, field in forms.fields_for_model(type(self.row), list(self.written)).items():
            assert field is not None
            self.fields[name], self.initial[name] = field, getattr(self.row, name)
            if isinstance(field.widget, forms.Textarea):
                field.widget.attrs["rows"] = 5
        if not self.row._state.adding:
            self.fields["deleting"] = forms.BooleanField(label="Delete it", required=False)

    def siblings(self) -> tuple[models.QuerySet[Any], int]:
        raise NotImplementedError

    def save(self) -> None:
        rows, most = self.siblings()
        with games.revising(self.visit.campaign.pk):
            if self.cleaned_data.get("deleting"):
                self.row.delete()
                return
            adding = self.row._state.adding
            if adding and rows.count() >= most:
                raise Refusal(f"There can be {most} of these. Delete one first.")
            edits = {name: value for name, value in self.edits().items() if name != "deleting"}
            for name, value in edits.items():
                setattr(
                    self.row, name, value.replace("\r\n", "\n") if isinstance(value, str) else value
                )
            self.row.save(update_fields=None if adding else edits)


def _postable(text: str) -> str:
    try:
        read_narration(text)
    except Refusal as refusal:
        raise forms.ValidationError(refusal.message) from None
    return text


class PlanForm(_WritingForm):
    title = "The Mission’s plan"
    written = ("name", "brief", "notes", "payout")

    def clean_brief(self) -> str:
        return _postable(self.cleaned_data["brief"])

    def siblings(self) -> tuple[models.QuerySet[Any], int]:
        return unstarted(self.visit.viewer), MOST_PLANS


class SceneForm(_WritingForm):
    title = "A prepared Scene"
    written = ("name", "opening", "notes")

    def prepare(self) -> None:
        choices = [("", "None"), *((each.id, each.name) for each in self.table.prepared)]
        super().prepare()
        self.fields["encounter"] = forms.TypedChoiceField(
            label="Its prepared encounter",
            choices=choices,
            required=False,
            empty_value=None,
            initial=self.row.encounter,
        )
        self.order_fields([*self.written, "encounter"])

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean_opening(self) -> str:
        return _postable(self.cleaned_data["opening"])

    def siblings(self) -> tuple[models.QuerySet[Any], int]:
        return self.row.plan.scenes.all(), MOST_SCENES


@served("start_mission", at="start_plan")
class StartPlanForm(StartMissionForm):
    intro = "Its brief is posted, and then the opening of its first Scene."

    def prepare(self) -> None:
        plans = unstarted(self.visit.viewer)
        self.plan = next((each for each in plans if str(each.pk) == self.initial.get("plan")), None)
        if self.plan:
            self.first = self.plan.scenes.first()
            self.initial.update(
                name=self.plan.name, scene_name=self.first.name if self.first else ""
            )

    @transaction.atomic
    def save(self) -> Entry | None:
        if self.plan is None:
            raise Refusal("That plan has been started or deleted.")
        entry = super().save()
        Plan.objects.filter(pk=self.plan.pk).update(mission=MissionRow.objects.get(began=entry))
        return entry

    def payload(self) -> Json:
        assert self.plan is not None
        begins = self.first and self.first.name == self.cleaned_data["scene_name"]
        parts = (self.plan.brief, self.first.opening if self.first and begins else "")
        return super().payload() | {"says": "\n\n".join(filter(None, parts)) or None}


@served("end_scene", at="next_scene")
class NextSceneForm(EndSceneForm):
    title, submit = "On to a prepared Scene", "Begin it"
    says = forms.CharField(label="Opening post", required=False, widget=forms.Textarea({"rows": 5}))

    def prepare(self) -> None:
        super().prepare()
        scenes = PlannedScene.objects.filter(plan__campaign=self.visit.campaign)
        if number := self.visit.number("planned"):
            planned = scenes.filter(pk=number).first()
            if planned is None:
                raise Http404
            self.initial.update(next_name=planned.name, says=planned.opening)


@served("end_mission")
class EndMissionForm(CommandForm):
    title, submit = "End the Mission", "End the Mission"
    intro = "Its Scenes and fights end, its NPCs leave, and the debrief is written."
    payout = remark_field("Payout")

    def prepare(self) -> None:
        self.outlook = self.visit.viewer.outlook()
        plans = Plan.objects.filter(campaign=self.visit.campaign, mission__standing=Standing.LIVE)
        self.initial["payout"] = next((each.payout for each in plans), "")

    def layout(self) -> Layout:
        return Layout(HTML('{% include "campaigns/outlook.html" %}'), "payout")
