"""A page’s mentions, words, Scenes and standing, as one reader knows them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import islice
from typing import Any

from django.db.models import QuerySet

from campaigns.engine.projection.log import EntryView, entries_of, project_entry
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runs import PAST_THE_END, Run, first_numbers
from rulebook.folding import fold
from rulebook.markup.links import LINK, key_of, words_of
from rulebook.pages import PageKind
from rulebook.world.standing import word_for
from world.access import passage_read_by, read_by
from world.excerpts import excerpt
from world.models import Deed, Link, Page, Passage
from world.names import keys_of

Kind = Deed.Kind


@dataclass(frozen=True)
class Quote:
    """A part of a post."""

    number: int
    at: datetime
    speaker: str
    text: str


@dataclass(frozen=True)
class Mention:
    """A part of another page."""

    page: Page
    role: str
    text: str


@dataclass(frozen=True)
class Some:
    quotes: list[Quote]
    more: bool


class History:
    def __init__(self, viewer: Viewer, page: Page, most: int, before: int | None = None) -> None:
        """It has the `most` latest of each kind, from `before` an entry."""
        self._viewer = viewer
        self._page = page
        self._most = most
        self._before = before or PAST_THE_END

    def _links(self) -> QuerySet[Link]:
        """A link leads to the notebook only if its reader has no other page of that name."""
        if not self._page.in_notebook:
            return Link.objects.filter(page=self._page)
        return Link.objects.filter(note=self._page).exclude(read_by(self._viewer.keys, "page__"))

    def _latest(self, model: type[Link | Deed], **equal: Any) -> list[int]:
        runs = [Run.of(before=self._before, key=key, **equal) for key in sorted(self._viewer.keys)]
        return first_numbers(model, runs, self._most + 1, latest=True)

    @cached_property
    def _mentioning(self) -> list[int]:
        if not self._page.in_notebook:
            return self._latest(Link, page=self._page.pk)
        links = self._links().filter(key__in=self._viewer.keys, number__lt=self._before)
        numbers = links.order_by("-number").values_list("number", flat=True).distinct()
        return list(numbers[: self._most + 1])

    @cached_property
    def _spoken(self) -> list[int]:
        if self._page.kind != PageKind.PERSON:
            return []
        return self._latest(Deed, page=self._page.pk, kind=Kind.SPEECH)

    @cached_property
    def _entries(self) -> dict[int, EntryView]:
        numbers = {*self._mentioning[: self._most], *self._spoken[: self._most]}
        rows = entries_of(self._viewer.game_id).filter(number__in=numbers)
        views = filter(None, (project_entry(row, self._viewer) for row in rows))
        return {view.number: view for view in views}

    def _around_a_link(self, texts: Iterable[str]) -> str:
        text = "\n".join(texts)
        names = keys_of(self._page)
        links = (found for found in LINK.finditer(text) if key_of(found["name"]) in names)
        return excerpt(text, [fold(words_of(found)) for found in islice(links, 1)])

    def _some(self, numbers: list[int]) -> Some:
        entries = filter(None, map(self._entries.get, numbers[: self._most]))
        quotes = [
            Quote(
                entry.number,
                entry.at,
                entry.author,
                self._around_a_link(post.text for post in entry.posts),
            )
            for entry in entries
        ]
        return Some(quotes, more=len(numbers) > self._most)

    @cached_property
    def posts(self) -> Some:
        return self._some(self._mentioning)

    @cached_property
    def said(self) -> Some:
        return self._some(self._spoken)

    def pages(self, most: int, skipping: int = 0) -> tuple[list[Mention], bool]:
        """The passages of other pages that link here, latest first, and whether there are more."""
        readable = passage_read_by(self._viewer.keys, "passage__")
        links = self._links().filter(readable, key="", number=0).exclude(passage__page=self._page)
        keys = list(
            links.order_by("-pk").values_list("passage", flat=True)[skipping : skipping + most + 1]
        )
        passages = Passage.objects.select_related("page").defer("words").in_bulk(keys[:most])
        mentions = [
            Mention(passage.page, passage.role, self._around_a_link([passage.text]))
            for passage in filter(None, map(passages.get, dict.fromkeys(keys[:most])))
        ]
        return mentions, len(keys) > most

    @cached_property
    def _deeds(self) -> list[Deed]:
        """Earliest first. Someone with several keys would otherwise be told one deed twice."""
        kinds = (Kind.SCENE, Kind.FIGHT, Kind.DEATH, Kind.STANDING)
        rows = Deed.objects.filter(page=self._page, kind__in=kinds, key__in=self._viewer.keys)
        distinct: dict[object, Deed] = {}
        for deed in rows.order_by("number", "pk"):
            distinct.setdefault((deed.kind, deed.about or deed.number), deed)
        return list(distinct.values())

    @cached_property
    def appearances(self) -> list[Deed]:
        """Their Scenes, fights and deaths, latest first."""
        return [deed for deed in reversed(self._deeds) if deed.kind != Kind.STANDING]

    @property
    def is_dead(self) -> bool:
        """To a player, someone is dead until they are seen again."""
        if self._viewer.is_control:
            wounds = self._viewer.wounds_of(str(self._page.pk))
            return bool(wounds and wounds.dead)
        return bool(self.appearances) and self.appearances[0].kind == Kind.DEATH

    @cached_property
    def changes_of_standing(self) -> list[Deed]:
        return [deed for deed in reversed(self._deeds) if deed.kind == Kind.STANDING]

    @property
    def standing(self) -> int:
        return sum(deed.amount for deed in self.changes_of_standing)

    @property
    def standing_in_words(self) -> str:
        return word_for(self.standing)
