from uuid import uuid4

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaigns.engine.models import StateRow
from campaigns.models import Campaign, MissionRow, SceneRow
from rulebook.calendar.clocks import MOST_SEGMENTS, NOTE_LENGTH
from rulebook.limits import NAME_LENGTH, REMARK_LENGTH

TEXT_LENGTH = 20_000
MOST_PLANS = 200
MOST_SCENES = 50
ALARM_SEGMENTS = 4


class Plan(models.Model):
    """What Control writes about a Mission, before it or during it. It is no part of the rules."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    mission = models.ForeignKey(MissionRow, models.SET_NULL, null=True, related_name="+")
    """Once it has been started. If that is undone, it can be started again."""
    name = models.CharField("name of the Mission", max_length=NAME_LENGTH)
    brief = models.TextField(
        "brief for the players",
        max_length=TEXT_LENGTH,
        blank=True,
        help_text="It is posted as the Mission starts, and from then on is on the Mission’s page.",
    )
    notes = models.TextField("private notes", max_length=TEXT_LENGTH, blank=True)
    payout = models.CharField(
        max_length=REMARK_LENGTH, blank=True, help_text="You can change it as the Mission ends."
    )
    recap = models.TextField(
        max_length=TEXT_LENGTH,
        blank=True,
        default="",
        help_text="Everyone reads it, on the Mission’s page and in the timeline.",
    )

    def __str__(self) -> str:
        return self.name


class PlannedScene(models.Model):
    plan = models.ForeignKey(Plan, models.CASCADE, related_name="scenes")
    name = models.CharField("name of the Scene", max_length=NAME_LENGTH)
    opening = models.TextField(
        "opening post",
        max_length=TEXT_LENGTH,
        blank=True,
        help_text="It is posted as the Scene begins.",
    )
    notes = models.TextField("private notes", max_length=TEXT_LENGTH, blank=True)
    encounter = models.UUIDField(null=True, blank=True)
    """The id of a prepared encounter."""
    alarm = models.CharField(
        "name of its alarm clock",
        max_length=NAME_LENGTH,
        blank=True,
        default="",
        help_text="It starts with the Scene, and ticks whenever someone there is spotted.",
    )
    alarm_segments = models.PositiveSmallIntegerField(
        "its segments",
        default=ALARM_SEGMENTS,
        blank=True,
        validators=[MinValueValidator(2), MaxValueValidator(MOST_SEGMENTS)],
    )
    alarm_note = models.TextField(
        "what you are told when it fills", max_length=NOTE_LENGTH, blank=True, default=""
    )
    played_as = models.ForeignKey(SceneRow, models.SET_NULL, null=True, related_name="+")
    """The Scene that it became. If that is undone, it can be begun again."""

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name


class ClockRow(StateRow):
    pass


class VoteRow(StateRow):
    pass
