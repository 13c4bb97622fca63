from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.engine.models import Entry, Game
from campaigns.engine.word_index import Searchable
from campaigns.models import Member


class EarlierText(models.Model):
    """What a post said before an edit. Deleting the post deletes these too."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    place = models.PositiveSmallIntegerField(default=0)
    """Which of the entry's posts. A round's report has several."""
    text = models.TextField()
    replaced_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return self.text[:40]


class PostRow(Searchable):
    """What it takes to find and count a post. The post itself is in its entry.

    A post has a row for each key of its audience, so that a viewer's rows are runs of an index.
    """

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)
    ooc = models.BooleanField()
    scene = models.UUIDField(null=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    narration = models.BooleanField()
    """By Control."""
    whisper = models.BooleanField()
    audience = models.JSONField()
    """A list of one key."""
    speaker = models.TextField(blank=True, default="")
    """The name at its head as players read it, folded."""
    handout = models.BooleanField(default=False)
    pinned = models.BooleanField(default=False)

    class Meta:
        indexes = (
            models.Index(fields=["game", "audience", "ooc", "number"]),
            models.Index(fields=["speaker", "game", "audience", "number"]),
            models.Index(fields=["game", "audience", "ooc", "scene", "whisper", "number"]),
            models.Index(
                fields=["game", "audience", "number"],
                condition=models.Q(pinned=True),
                name="pinned_posts",
            ),
            models.Index(
                fields=["game", "audience", "number"],
                condition=models.Q(handout=True),
                name="handouts",
            ),
        )

    def __str__(self) -> str:
        return f"Post {self.number}"


class ReadMark(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    thread = models.CharField(max_length=36)
    number = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["member", "thread"], name="one_mark_each"),)

    def __str__(self) -> str:
        return f"Read to {self.number}"


class LastVisit(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField()
    operators = models.JSONField()
    """How their Operators stood then."""

    def __str__(self) -> str:
        return f"Here at {self.at}"


class Draft(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    thread = models.CharField(max_length=36)
    version = models.PositiveIntegerField(default=0)
    text = models.TextField(blank=True)
    choices = models.JSONField(default=dict)
    """Who says it, to whom and where, and the last entry that the writer had seen."""
    set_aside = models.BooleanField(default=False)
    """Another text took its place in the composer. It is offered until it is used or discarded."""

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["member", "thread"],
                condition=models.Q(set_aside=False),
                name="one_draft_each",
            ),
        )

    def __str__(self) -> str:
        return self.text[:40]
