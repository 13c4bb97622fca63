from uuid import uuid4

from django.db import models

from campaigns.engine.models import Game, StateRow


class NpcRow(StateRow):
    pass


class EncounterRow(StateRow):
    pass


class TemplateRow(StateRow):
    pass


class PreparedRow(StateRow):
    pass


class OrdersRow(StateRow):
    pass


class SceneMapRow(StateRow):
    pass


class SituationRow(StateRow):
    pass


class MapHistoryRow(StateRow):
    pass


class ForecastJob(models.Model):
    """It is no part of the game: it is neither undone nor put in an archive."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid4)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    subject = models.TextField()
    """The id of a running fight or of a prepared encounter."""
    more = models.TextField(blank=True)
    fewer = models.TextField(blank=True)
    title = models.TextField()
    seed = models.PositiveIntegerField()
    most_fights = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()
    """That of the game whose state it plays."""
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    prospects = models.JSONField(null=True)
    fault = models.TextField(blank=True)
    asked_at = models.DateTimeField()
    moved_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.title
