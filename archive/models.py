from django.db import models

from campaigns.models import Campaign


class UnfinishedImport(models.Model):
    """A campaign that is still being written. It has no member yet, so nobody can open it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    batches = models.PositiveIntegerField(null=True, default=0)
    """How many have been written. Null once it has been given up."""
    percent = models.PositiveSmallIntegerField(default=0)
    moved_at = models.DateTimeField()
    stand_ins = models.JSONField(default=list)
    """The ids of the accounts that were made for it."""

    def __str__(self) -> str:
        return f"Import of {self.campaign}"
