"""The World's pages. Like plans, they are outside the game's state, and no undo changes a text."""

from collections.abc import Iterable
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.engine.models import Entry, Game, StateRow
from campaigns.engine.projection.faces import Face
from campaigns.engine.word_index import Searchable
from rulebook.pages import PageKind
from rulebook.seat import CONTROL, EVERYONE, Audience

KINDS = [(kind.value, kind.title()) for kind in PageKind]
ICONS = {
    PageKind.PERSON: "user",
    PageKind.FACTION: "flag",
    PageKind.PLACE: "map-pin",
    PageKind.THING: "package",
    PageKind.LORE: "book-open",
    PageKind.NOTE: "notebook-pen",
}


def barred(words: Iterable[str]) -> str:
    """A set as `|one|two|`, in which either database can look for a whole member."""
    return "".join(f"|{word}" for word in sorted(set(words))) + "|"


def unbarred(text: str) -> list[str]:
    return [word for word in text.split("|") if word]


class WithReaders(models.Model):
    readers = models.TextField(default=barred(CONTROL))
    """Audience keys, barred."""

    class Meta:
        abstract = True

    @property
    def audience(self) -> Audience:
        return frozenset(unbarred(self.readers))

    @property
    def is_hidden(self) -> bool:
        return self.audience == CONTROL

    @property
    def is_for_everyone(self) -> bool:
        return self.audience >= EVERYONE


class Page(WithReaders):
    id = models.UUIDField(primary_key=True, default=uuid4)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=8, choices=KINDS)
    title = models.TextField()
    key = models.TextField()
    """The title, folded."""
    aliases = models.JSONField(default=list)
    tags = models.TextField(default=barred(()))
    """Barred."""
    picture = models.CharField(max_length=32, blank=True)
    seed = models.PositiveIntegerField()
    in_notebook = models.BooleanField(default=False)
    """Everyone reads it, and everyone who plays can edit it."""
    stats = models.JSONField(null=True)
    nemesis_of = models.JSONField(default=list)
    prepared = models.UUIDField(null=True)
    used_at = models.DateTimeField(default=timezone.now)
    """When it was made, spoken as or brought in. The composer offers the latest."""
    arriving_since = models.DateTimeField(null=True)
    """Until the import that began then has finished, the page does not exist for anyone."""

    class Meta:
        indexes = (
            models.Index(fields=["game", "key"]),
            models.Index(fields=["game", "kind", "used_at"]),
            models.Index(
                fields=["arriving_since"],
                condition=models.Q(arriving_since__isnull=False),
                name="arriving_pages",
            ),
        )

    def __str__(self) -> str:
        return self.title

    @property
    def id_as_text(self) -> str:
        return str(self.pk)

    @property
    def tag_list(self) -> list[str]:
        return unbarred(self.tags)

    @property
    def face(self) -> Face:
        return Face(self.seed, self.picture, str(self.pk)) if self.picture else Face(self.seed)

    @property
    def icon(self) -> str:
        return ICONS[PageKind(self.kind)]


class Passage(WithReaders, Searchable):
    """One text of a page. It is read by those who are among both its readers and its page's."""

    class Role(models.TextChoices):
        TEXT = "text"
        SECRET = "secret"
        NOTE = "note"
        """One person's own."""

    uid = models.UUIDField(default=uuid4)
    """Names a secret in commands. The primary key would tell a player how many there are."""
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="passages")
    role = models.CharField(max_length=8, choices=Role)
    text = models.TextField(blank=True)

    class Meta:
        ordering = ("pk",)
        indexes = (models.Index(fields=["game", "id"]),)

    def __str__(self) -> str:
        return self.text[:40]


class Version(models.Model):
    """A page's text or one of its secrets, as someone saved it."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="versions")
    secret = models.UUIDField(null=True)
    title = models.TextField()
    text = models.TextField(blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.title} at {self.at}"


class Name(models.Model):
    """What a page is or was called.

    The notebook's names are apart from the rest. If a player could not use the name of a hidden
    page, they would know that it exists.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="names")
    in_notebook = models.BooleanField()
    key = models.TextField()
    former = models.BooleanField(default=False)
    secret = models.BooleanField(default=False)
    """The page lost it while hidden, so it works only in what Control writes."""

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["game", "key", "in_notebook"], name="one_page_a_name"),
        )

    def __str__(self) -> str:
        return self.key


class Link(models.Model):
    """A link in a post or a passage. It keeps its page through a rename, or waits for one.

    A post's link has a row for each key of its audience, so that a reader's are runs of an index.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    name = models.TextField()
    """As it was typed, folded."""
    page = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="+", db_index=False)
    note = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="+", db_index=False)
    """The notebook's page of that name, for a reader who may not read `page`."""
    by_control = models.BooleanField()
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    passage = models.ForeignKey(Passage, models.CASCADE, null=True, related_name="links")
    key = models.CharField(max_length=36, blank=True)
    number = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = (
            models.Index(fields=["game", "name"]),
            models.Index(fields=["page", "key", "number"]),
            models.Index(fields=["note", "key", "number"]),
        )

    def __str__(self) -> str:
        return self.name


class Deed(models.Model):
    """Something that happened at the table to a page, with a row for each key that knows of it."""

    class Kind(models.TextChoices):
        SPEECH = "speech"
        SCENE = "scene"
        FIGHT = "fight"
        DEATH = "death"
        STANDING = "standing"
        REVEAL = "reveal"
        HIDE = "hide"

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+", db_index=False)
    """An Operator's death has none."""
    kind = models.CharField(max_length=8, choices=Kind)
    key = models.CharField(max_length=36)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    at = models.DateTimeField()
    about = models.UUIDField(null=True)
    """The id of its Scene, fight, secret or Operator."""
    text = models.TextField(blank=True)
    """Where it happened, why the standing changed, or to whom it was revealed."""
    amount = models.IntegerField(default=0)

    class Meta:
        indexes = (
            models.Index(fields=["page", "kind", "key", "number"]),
            models.Index(fields=["game", "kind", "at"]),
        )

    def __str__(self) -> str:
        return f"{self.kind} in entry {self.number}"


class Picture(models.Model):
    """An upload that pages may show. No other is served through a page, whatever its text names."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=32)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "name"], name="one_picture_a_name"),)

    def __str__(self) -> str:
        return self.name


class WoundsRow(StateRow):
    pass
