from django.db import models

from campaigns.engine.models import AppendOnly, StateRow


class HoldingsRow(StateRow):
    pass


class DebtRow(StateRow):
    pass


class CatalogueRow(StateRow):
    pass


class LedgerLine(AppendOnly):
    """A purse's balance is the sum of its lines. Whoever sent its `entry` made it."""

    class Kind(models.TextChoices):
        MADE = "made"
        OPPOSITE = "opposite"
        """It is an undo's."""
        OPENING = "opening"
        """It is from a sheet's free text, and nobody made it."""

    operator = models.UUIDField(null=True)
    """With none it is the squad's purse."""
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.MADE)
    amount = models.BigIntegerField()
    reason = models.TextField()
    mission = models.TextField(blank=True)
    at = models.DateTimeField()
    audience = models.JSONField()
    """Who may read the reason. Everyone knows the amount."""

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"{self.amount:+}: {self.reason}"
