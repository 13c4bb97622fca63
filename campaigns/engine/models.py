from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models

from rulebook.seat import fewest_keys

FORMAT = 1
"""The version of the JSON in these rows. Raise it with the data migration that changes a shape."""


class Game(models.Model):
    """What the engine locks and counts for one campaign."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    revision = models.PositiveBigIntegerField(default=0)
    stamp = models.UUIDField(default=uuid4)
    """Names this exact state for caches. Unlike a revision, it never recurs after a rollback."""
    entries = models.PositiveIntegerField(default=0)
    rolls = models.PositiveIntegerField(default=0)
    restored_at = models.PositiveBigIntegerField(default=0)
    """The revision at which a backup last replaced it. A page from before then is out of date."""

    def __str__(self) -> str:
        return f"Game {self.id}"


class EntryQuerySet(models.QuerySet["Entry"]):
    """An entry is made together with its readers, since without them nobody would find it."""

    def create(self, **fields: Any) -> "Entry":
        return self.bulk_create([Entry(**fields)])[0]

    def bulk_create(self, objs: Iterable["Entry"], *args: Any, **options: Any) -> list["Entry"]:
        entries = super().bulk_create(objs, *args, **options)
        EntryReader.objects.bulk_create(row for entry in entries for row in EntryReader.of(entry))
        return entries


class Entry(models.Model):
    """One card of the log: a command and all that came of it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    revision = models.PositiveBigIntegerField()
    """The game's revision when this last changed, by which a stream catches up."""
    at = models.DateTimeField()
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    role = models.CharField(max_length=16)
    command = models.CharField(max_length=40)
    speaker = models.TextField(blank=True)
    speaker_id = models.UUIDField(null=True)
    """The Operator or NPC who is the speaker, if one is. Entries of the first release have none."""
    caption = models.TextField(blank=True)
    cover = models.JSONField(null=True)
    """The speaker and caption for all but Control, if the real ones are a secret."""
    aside = models.CharField(max_length=16, blank=True)
    continues = models.PositiveIntegerField(null=True)
    """The number of the entry whose prompt this answers."""
    scene = models.UUIDField(null=True)
    scene_title = models.TextField(blank=True)
    ooc = models.BooleanField(default=False)
    told = models.JSONField()
    format = models.PositiveSmallIntegerField(default=FORMAT)
    undoable = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="entry_number"),)
        indexes = (
            models.Index(fields=["game", "revision"]),
            models.Index(fields=["game", "command", "number"]),
            models.Index(fields=["scene", "number"]),
        )

    def __str__(self) -> str:
        return " ".join(filter(None, (f"#{self.number}", self.speaker, self.caption)))


class EntryReader(models.Model):
    """An audience key that reads some part of an entry. A viewer's log is found through these."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=36)
    ooc = models.BooleanField()
    scene = models.UUIDField(null=True)
    number = models.PositiveIntegerField()

    class Meta:
        indexes = (
            models.Index(fields=["game", "key", "ooc", "number"]),
            models.Index(fields=["game", "key", "ooc", "scene", "number"]),
        )

    def __str__(self) -> str:
        return f"Entry {self.number} for {self.key}"

    @classmethod
    def of(cls, entry: Entry) -> list["EntryReader"]:
        keys = fewest_keys(key for told in entry.told for key in told["to"])
        place = {"ooc": entry.ooc, "scene": entry.scene, "number": entry.number}
        return [cls(entry=entry, game_id=entry.game_id, key=key, **place) for key in keys]


class Receipt(models.Model):
    """An idempotency key that has been used, and what it led to."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="+")
    key = models.CharField(max_length=64, unique=True)
    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.key


class UndoRecord(models.Model):
    """How things stood before a command. It is deleted when the command is undone."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    before = models.JSONField()
    touched = models.JSONField()
    final = models.TextField(blank=True)
    """Why the command can never be undone, if so."""
    set_by = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    """For a timer that fired at once, the command that set it. The two are undone together."""
    format = models.PositiveSmallIntegerField(default=FORMAT)

    def __str__(self) -> str:
        return f"Before entry {self.pk}"


class AppendOnly(models.Model):
    """A row that the database refuses to change, or to delete while its game exists."""

    game = models.ForeignKey(Game, models.DO_NOTHING, related_name="+")
    entry = models.ForeignKey(Entry, models.DO_NOTHING, related_name="+")

    class Meta:
        abstract = True


class Roll(AppendOnly):
    number = models.PositiveIntegerField()
    audience = models.JSONField()
    event = models.JSONField()
    cover = models.JSONField(null=True)
    """The part of it that others saw: an `event`, and whom it was told `to`."""
    format = models.PositiveSmallIntegerField(default=FORMAT)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="roll_number"),)

    def __str__(self) -> str:
        return f"Roll {self.number}"


class RollNote(AppendOnly):
    """What happened to a roll later. Its `entry` is the command that did it."""

    class Kind(models.TextChoices):
        VOID = "void"
        UNSEALED = "unsealed"
        SHARED = "shared"
        """With the account that took over from its roller's stand-in."""

    roll = models.ForeignKey(Roll, models.DO_NOTHING, related_name="notes")
    kind = models.CharField(max_length=16, choices=Kind)
    audience = models.JSONField(default=list)
    """Who can see the roll from now on, beside those who could."""

    def __str__(self) -> str:
        return f"{self.roll}: {self.kind}"


class RollReader(models.Model):
    """An audience key that sees some form of a roll. One person's rolls are found through these."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=36)
    roller = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()

    class Meta:
        indexes = (models.Index(fields=["game", "key", "roller", "number"]),)

    def __str__(self) -> str:
        return f"Roll {self.number} for {self.key}"


class Standing(models.TextChoices):
    LIVE = "live"
    ENDED = "ended"
    UNDONE = "undone"


class StateRow(models.Model):
    """One entity of the rulebook. The row outlasts its time in play."""

    id = models.UUIDField(primary_key=True)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    standing = models.CharField(max_length=8, choices=Standing, default=Standing.LIVE)
    began = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    data = models.JSONField()
    format = models.PositiveSmallIntegerField(default=FORMAT)

    class Meta:
        abstract = True
        indexes = (models.Index(fields=["game", "standing"]),)

    def __str__(self) -> str:
        return f"{self.id} ({self.standing})"


class PromptRow(StateRow):
    pass


class TimerRow(StateRow):
    due = models.DateTimeField(null=True, db_index=True)
    """Null once it has fired, been cancelled or been set aside, and while it is paused."""


class Heartbeat(models.Model):
    """When a kind of worker last made its round. Each `Pulse` has one row."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Swept at {self.at}"
