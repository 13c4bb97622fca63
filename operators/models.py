from django.conf import settings
from django.db import models

from campaigns.engine.models import FORMAT, AppendOnly, StateRow
from rulebook.limits import NAME_LENGTH


class OperatorRow(StateRow):
    """`data` is what the rules change, and undo restores. The columns are outside the game."""

    handle = models.CharField(max_length=NAME_LENGTH)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    pronouns = models.CharField(max_length=40, blank=True)
    credits = models.CharField(max_length=40, blank=True)
    """Words beside the balance, such as were stored here before there was a ledger."""
    bio = models.TextField(max_length=10_000, blank=True)
    gear = models.TextField(max_length=10_000, blank=True)
    notes = models.TextField(
        max_length=10_000,
        blank=True,
        help_text="Only this Operator’s player and Control read these.",
    )
    portrait = models.CharField(max_length=32, blank=True)
    """The name of a file among the campaign's uploads."""

    def __str__(self) -> str:
        return self.handle


class RecruitRow(StateRow):
    pass


class StandingOrdersRow(StateRow):
    pass


class OfferRow(StateRow):
    pass


class TallyRow(StateRow):
    pass


class DistortionRecord(AppendOnly):
    """One line of an Operator's permanent record. What they hold is these lines, read in order."""

    class Kind(models.TextChoices):
        GAINED = "gained"
        CHOSEN = "chosen"
        ANNULLED = "annulled"
        REINSTATED = "reinstated"
        UNDONE = "undone"

    operator = models.ForeignKey(OperatorRow, models.DO_NOTHING, related_name="+")
    distortion = models.UUIDField()
    kind = models.CharField(max_length=16, choices=Kind)
    at = models.DateTimeField()
    data = models.JSONField()
    """The Distortion as it stood after this line."""
    format = models.PositiveSmallIntegerField(default=FORMAT)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.data['key']} {self.kind}"
