"""What the rules may know of a page of the World. The pages themselves are no game state."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from rulebook.figures import Look, Npc
from rulebook.refs import Ref
from rulebook.seat import Audience
from rulebook.state import State
from rulebook.tagged import Json


class PageKind(StrEnum):
    PERSON = "person"
    FACTION = "faction"
    PLACE = "place"
    THING = "thing"
    LORE = "lore"
    NOTE = "note"


@dataclass(frozen=True, kw_only=True)
class PageFacts:
    id: str
    title: str
    kind: PageKind
    look: Look
    readers: Audience
    secrets: dict[str, Audience]
    """Who knows each secret, by its id."""
    names: frozenset[str] = frozenset()
    """All that it is or was called, folded."""
    in_notebook: bool = False
    stats: Json | None = None
    nemesis_of: tuple[str, ...] = ()
    prepared: str | None = None
    """The id of a place's map."""

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.title)


PageFinder = Callable[[str], PageFacts | None]


def no_page(page_id: str) -> None:
    """The finder of a game that has no World."""


def npc_of(state: State, page_id: str) -> Npc | None:
    """The NPC that a person is, while they are in a Scene."""
    return next((npc for npc in state.all(Npc) if npc.page == page_id), None)
