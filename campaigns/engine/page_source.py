"""What the engine and the apps below the World ask of its pages. That app installs the answers."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol
from uuid import UUID

from campaigns.engine.projection.faces import Face
from rulebook.pages import PageFacts, PageFinder
from rulebook.seat import Audience


@dataclass(frozen=True)
class Links:
    """Where the links of one text lead, for one reader."""

    game_id: UUID
    pages: Mapping[str, str] = field(default_factory=dict)
    """By key, the ids of the pages that they may read."""
    offers_new: bool = False
    """Any other link offers to make its page."""
    page: str = ""
    """The id of the page whose text it is. Nothing else shows pictures."""


@dataclass(frozen=True)
class Voice:
    """A person whom Control can speak as."""

    id: str
    handle: str
    face: Face


class PageSource(Protocol):
    def facts(self, game_id: UUID, page_id: str) -> PageFacts | None: ...

    def faces(self, game_id: UUID, ids: Collection[str]) -> dict[str, Face]: ...

    def people(self, game_id: UUID, ids: Collection[str]) -> dict[str, Voice]: ...

    def voices(self, game_id: UUID) -> list[Voice]: ...

    def may_read(self, game_id: UUID, keys: Audience, page_id: str) -> bool: ...

    def links_of_entries(
        self, game_id: UUID, keys: Audience, numbers: Collection[int]
    ) -> dict[int, Links]: ...

    def links_by_name(
        self, game_id: UUID, keys: Audience, names: Collection[str], *, by_control: bool
    ) -> Links:
        """For a text whose links are not stored, such as a plan or a draft."""


_installed: list[PageSource] = []


def install(source: PageSource) -> None:
    _installed.append(source)


def pages() -> PageSource:
    return _installed[-1]


def finder_for(game_id: UUID) -> PageFinder:
    return partial(pages().facts, game_id)
