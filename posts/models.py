from django.db import models

from campaigns.engine.models import Entry


class EarlierText(models.Model):
    """What a post said before an edit. Deleting the post deletes these too."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    text = models.TextField()
    replaced_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return self.text[:40]
