"""Planning a Mission, starting it and its Scenes from the plan, and ending it."""

import re
from typing import Any, ClassVar

from crispy_forms.layout import HTML, Layout
from django import forms
from django.db import models, transaction
from django.shortcuts import get_object_or_404

from campaigns.access import Visit
from campaigns.amount_fields import AmountField, settled
from campaigns.command_forms import (
    CommandForm,
    PictureCommandForm,
    checkboxes,
    name_field,
    remark_field,
    served,
)
from campaigns.dialogs.calendar import title_picture
from campaigns.editors import Editor, Values
from campaigns.engine import games
from campaigns.engine.models import Entry, Standing
from campaigns.forms import folded, side_by_side
from campaigns.models import MissionRow
from economy.dialogs.money import shared_field
from missions import played_scenes
from missions.dialogs.reveals import offer_reveals, reveal_the_chosen
from missions.dossiers import unstarted
from missions.models import ALARM_SEGMENTS, MOST_PLANS, MOST_SCENES, Plan, PlannedScene
from rulebook.economy.amounts import read_amount
from rulebook.figures import Wound
from rulebook.markup.drafts import read_narration
from rulebook.markup.parsed import checked_page
from rulebook.refusal import Refusal
from rulebook.tagged import Json

_EACH = re.compile(r"\b(?:each|apiece|a head|per \w+)\b", re.IGNORECASE)
_SHARING = re.compile(rf"{_EACH.pattern}|\b(?:in all|in total|total|split|shared)\b", re.IGNORECASE)


class _WritingForm(Editor):
    """Edits some fields of a row, new or not."""

    written: ClassVar[tuple[str, ...]]

    def __init__(self, visit: Visit, row: Any) -> None:
        self.row = row
        super().__init__(visit)

    def prepare(self) -> None:
        for name, field in forms.fields_for_model(type(self.row), list(self.written)).items():
            assert field is not None
            self.fields[name] = field
            self.initial[name] = getattr(self.row, name)
            if isinstance(field.widget, forms.Textarea):
                field.widget.attrs["rows"] = 5
            else:
                field.widget.attrs["data-keep"] = True
        if not self.row._state.adding:
            self.fields["deleting"] = forms.BooleanField(label="Delete it", required=False)

    def siblings(self) -> tuple[models.QuerySet[Any], int]:
        raise NotImplementedError

    def stored(self) -> Values:
        names = [name for name in self.fields if name not in ("seen", "deleting")]
        return dict(type(self.row).objects.filter(pk=self.row.pk).values(*names).first() or {})

    def acts_anyway(self) -> bool:
        return bool(self.cleaned_data.get("deleting")) or super().acts_anyway()

    def write(self, edits: Values) -> None:
        with games.revising(self.visit.campaign.pk):
            if self.cleaned_data.get("deleting"):
                self.row.delete()
            elif self.row._state.adding:
                self._add()
            elif not (edits and type(self.row).objects.filter(pk=self.row.pk).update(**edits)):
                raise Refusal("Someone has deleted this. Copy what you want to keep.")

    def _add(self) -> None:
        rows, most = self.siblings()
        if rows.count() >= most:
            raise Refusal(f"There can be {most} of these. Delete one first.")
        for name, value in self.cleaned_data.items():
            setattr(
                self.row, name, value.replace("\r\n", "\n") if isinstance(value, str) else value
            )
        self.row.save()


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


class RecapForm(_WritingForm):
    title = "The Mission’s recap"
    written = ("recap",)

    def prepare(self) -> None:
        super().prepare()
        self.fields.pop("deleting", None)

    def stored(self) -> Values:
        """A Mission that was started without a plan gets one with its first recap."""
        self.row = Plan.objects.filter(mission=self.row.mission_id).first() or self.row
        return {"recap": self.row.recap}

    def write(self, edits: Values) -> None:
        with games.revising(self.visit.campaign.pk):
            self.row.recap = edits["recap"]
            self.row.save()

    def clean_recap(self) -> str:
        text: str = self.cleaned_data["recap"]
        try:
            checked_page(text)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        return text

    def next_url(self) -> str:
        return self.visit.url("mission", self.row.mission_id)


class SceneForm(_WritingForm):
    title = "A prepared Scene"
    written = ("name", "opening", "notes", "alarm", "alarm_segments", "alarm_note")

    def prepare(self) -> None:
        choices = [
            ("", "None"),
            *((prepared.id, prepared.name) for prepared in self.table.prepared),
        ]
        super().prepare()
        self.fields["encounter"] = forms.TypedChoiceField(
            label="Its prepared encounter",
            choices=choices,
            required=False,
            empty_value=None,
        )

    def layout(self) -> Layout:
        clock = ("alarm", "alarm_segments", "alarm_note")
        is_open = bool(self["alarm"].value()) or any(self[name].errors for name in clock)
        alarm = folded("An alarm clock", *clock, opened=is_open)
        return Layout("name", "opening", "notes", "encounter", alarm)

    def clean_alarm(self) -> str:
        return " ".join(self.cleaned_data["alarm"].split())

    def clean_alarm_segments(self) -> int:
        return self.cleaned_data["alarm_segments"] or ALARM_SEGMENTS

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean_opening(self) -> str:
        return _postable(self.cleaned_data["opening"])

    def siblings(self) -> tuple[models.QuerySet[Any], int]:
        return self.row.plan.scenes.all(), MOST_SCENES


class _StartingForm(PictureCommandForm):
    title = "Start a Mission"
    submit = "Start the Mission"

    name = name_field("Name of the Mission")
    scene_name = name_field("Name of its first Scene", required=False)
    picture = title_picture()


@served("start_mission")
class StartMissionForm(_StartingForm):
    def prepare(self) -> None:
        self.plans = unstarted(self.visit.viewer)

    def layout(self) -> Layout:
        return Layout(HTML('{% include "missions/planned_missions.html" %}'))


@served("start_mission", at="start_plan")
class StartPlanForm(_StartingForm):
    intro = "Its brief is posted, and then the opening of its first Scene."

    def prepare(self) -> None:
        plans = unstarted(self.visit.viewer)
        self.plan = next((plan for plan in plans if str(plan.pk) == self.initial.get("plan")), None)
        if self.plan:
            self.first = self.plan.scenes.first()
            self.initial.update(
                name=self.plan.name, scene_name=self.first.name if self.first else ""
            )
            offer_reveals(self, self._first_post())

    def _first_post(self) -> str:
        assert self.plan is not None
        parts = (self.plan.brief, self.first.opening if self.first else "")
        return "\n\n".join(filter(None, parts))

    @transaction.atomic
    def save(self) -> Entry | None:
        if self.plan is None:
            raise Refusal("That plan has been started or deleted.")
        entry = super().save()
        Plan.objects.filter(pk=self.plan.pk).update(mission=MissionRow.objects.get(began=entry))
        if entry and self.first:
            played_scenes.begin(self.first, entry, self.visit.seat)
        reveal_the_chosen(self)
        return entry

    def payload(self) -> Json:
        fields = super().payload() | {"says": self._first_post() or None}
        fields.pop("reveal", None)
        return fields

    def next_url(self) -> str | None:
        return self.visit.url("table") if "leave" in self.visit.request.GET else None


@served("end_scene")
class EndSceneForm(PictureCommandForm):
    title = "End the Scene"
    submit = "End the Scene"
    intro = "Its fight, its votes and its effects end, and its NPCs leave."

    scene = forms.ChoiceField()
    next_name = name_field("Name of the next Scene", required=False)
    picture = title_picture()

    def prepare(self) -> None:
        self.offer_scenes()
        self.next_planned = played_scenes.still_to_come(self.visit.campaign.pk).first()
        if len(self.table.scenes) > 1:
            self.fields["next_name"].help_text = "Leave it empty, and the cast rejoins the others."

    def layout(self) -> Layout:
        return Layout(HTML('{% include "missions/next_scene.html" %}'))


@served("end_scene", at="next_scene")
class NextSceneForm(PictureCommandForm):
    title = "On to a prepared Scene"
    submit = "Begin it"
    intro = "The Scene that is running ends, with its fight, votes and effects. Its NPCs leave."

    scene = forms.ChoiceField(label="After")
    next_name = name_field("Name of the next Scene", required=False)
    says = forms.CharField(label="Opening post", required=False, widget=forms.Textarea({"rows": 5}))
    picture = title_picture()

    def prepare(self) -> None:
        self.offer_scenes()
        self.planned = None
        if number := self.visit.number("planned"):
            scenes = PlannedScene.objects.filter(plan__campaign=self.visit.campaign)
            self.planned = get_object_or_404(scenes, pk=number)
            self.initial.update(next_name=self.planned.name, says=self.planned.opening)
            offer_reveals(self, self.planned.opening)

    def payload(self) -> Json:
        fields = super().payload()
        fields.pop("reveal", None)
        return fields

    def clean_next_name(self) -> str:
        typed: str = self.cleaned_data["next_name"]
        return typed or (self.planned.name if self.planned else "")

    @transaction.atomic
    def save(self) -> Entry | None:
        entry = super().save()
        if entry and self.planned:
            played_scenes.begin(self.planned, entry, self.visit.seat)
        reveal_the_chosen(self)
        return entry


def _planned_pay(payout: str) -> Values:
    """A plan's payout is text, such as “5,000 each”. What is not just an amount stays words."""
    amount = _SHARING.sub("", payout).strip(" ,.")
    try:
        is_a_sum = read_amount(amount).value > 0
    except Refusal:
        is_a_sum = False
    if not is_a_sum:
        return {"payout": payout}
    return {"amount": amount, "shared": "each" if _EACH.search(payout) else "total"}


@served("end_mission")
class EndMissionForm(CommandForm):
    title = "End the Mission"
    submit = "End the Mission"
    intro = "Its Scenes, fights and votes end, its NPCs leave, and the debrief is written."
    amount = AmountField(label="Credits to pay", required=False)
    shared = shared_field()
    payout = remark_field("Any other reward, in words")
    promote = checkboxes("Award a Rank to")

    def prepare(self) -> None:
        self.outlook = self.visit.viewer.outlook()
        plans = Plan.objects.filter(campaign=self.visit.campaign, mission__standing=Standing.LIVE)
        self.initial.update(_planned_pay(next((plan.payout for plan in plans), "")))
        self.offer_figures(
            "promote", (one for one in self.table.operators if one.wound is not Wound.DEAD)
        )

    def layout(self) -> Layout:
        outlook = HTML('{% include "campaigns/outlook.html" %}')
        return Layout(side_by_side("amount", "shared"), "payout", "promote", outlook)

    def payload(self) -> Json:
        fields = super().payload()
        fields.pop("amount", None)
        shared = fields.pop("shared", "each")
        return fields | {shared: settled(self, "amount") or None}
