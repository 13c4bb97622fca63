"""Ways to read the one log: the whole story, one Scene, or the talk out of character."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from campaigns.engine.models import Entry

STORY = "story"
OOC = "ooc"


@dataclass(frozen=True)
class Thread:
    key: str = STORY
    """`story`, `ooc`, or a Scene's id."""

    @classmethod
    def named(cls, key: str) -> "Thread":
        """Anything that is no thread's key is the story."""
        try:
            return cls(key if key == OOC else str(UUID(key)))
        except ValueError:
            return cls()

    @property
    def scene(self) -> str | None:
        return None if self.key in (STORY, OOC) else self.key

    def rows(self, game_id: UUID, *, is_open: bool) -> Q:
        """A Scene's thread also has what was told to every Scene while it ran."""
        if self.scene is None:
            return Q(ooc__in=[self.key == OOC])  # In this form SQLite can use the index.
        own = Entry.objects.filter(game_id=game_id, scene=self.scene).values("number")
        during = Q(scene=None, ooc=False, number__gt=own.order_by("number")[:1])
        if not is_open:
            during &= Q(number__lt=own.order_by("-number")[:1])
        return Q(scene=self.scene) | during

    def takes(self, entry: Entry) -> bool:
        """Of an entry that has just been made or changed."""
        if self.scene and entry.scene:
            return str(entry.scene) == self.scene
        return entry.ooc == (self.key == OOC)
