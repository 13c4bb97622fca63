"""Ways to read the one log: the whole story, one Scene, or the talk out of character."""

from dataclasses import dataclass
from functools import partial
from uuid import UUID

from campaigns.engine.models import Entry
from campaigns.engine.runs import PAST_THE_END, Run
from rulebook.seat import Audience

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

    def runs(self, game_id: UUID, keys: Audience, *, is_open: bool) -> list[Run]:
        """Where its entries are among the `EntryReader` rows of these keys.

        A Scene's thread also has what was told to every Scene while it ran.
        """
        if self.scene is None:
            return [Run.of(game=game_id, key=key, ooc=self.key == OOC) for key in keys]
        own = Entry.objects.filter(scene=self.scene).values_list("number", flat=True)
        first = own.order_by("number").first()
        if first is None:
            return []
        last = PAST_THE_END if is_open else own.order_by("-number")[0]
        runs = []
        for key in keys:
            story = partial(Run.of, game=game_id, key=key, ooc=False)
            runs += [story(scene=self.scene), story(scene=None, after=first, before=last)]
        return runs

    def takes(self, entry: Entry) -> bool:
        """Whether an entry that has just been made or changed belongs in this thread."""
        if self.scene and entry.scene:
            return str(entry.scene) == self.scene
        return entry.ooc == (self.key == OOC)
