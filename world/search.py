"""Finding pages: by the start of a name while it is typed, or by any words."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from uuid import UUID

from django.db import connection
from django.db.models import Q, QuerySet

from campaigns.engine import word_index
from campaigns.engine.projection.viewer import Viewer
from rulebook.markup.links import key_of
from world.access import page_read_by, pages_for, passage_read_by
from world.excerpts import excerpt
from world.limits import linking_name
from world.models import Name, Page, Passage, unbarred
from world.names import keys_of

MOST_COMPLETIONS = 8
MOST_BY_NAME = 5
MOST_LISTED = 200
FIRST_CHECKED = 24
Place = tuple[UUID, int]
"""The primary keys of a page and of one of its passages."""


@dataclass(frozen=True)
class Found:
    page: Page
    role: str
    """Of the passage that has the words."""
    text: str


def _names_for(viewer: Viewer) -> QuerySet[Name]:
    names = Name.objects.filter(page_read_by(viewer.keys, "page__"), game_id=viewer.game_id)
    return names.filter(former=False).select_related("page").order_by("key")


def completions(viewer: Viewer, typed: str) -> dict[str, bool]:
    """Names, and whether everyone reads their page. Those that start with it come first."""
    key = key_of(typed)
    names = list(_names_for(viewer).filter(_starting_with(key))[:MOST_COMPLETIONS])
    if len(names) < MOST_COMPLETIONS:
        names += _names_for(viewer).filter(key__contains=f" {key}")[:MOST_COMPLETIONS]
    found = {
        linking_name(keys_of(name.page)[name.key], name.page.aliases): name.page.is_for_everyone
        for name in names[:MOST_COMPLETIONS]
    }
    found.pop("", None)
    return found


def names_of_speaker(viewer: Viewer, typed: str) -> set[str]:
    """Someone's posts are found under any of their names, former ones too."""
    key = key_of(typed)
    names = Name.objects.filter(game_id=viewer.game_id)
    if not viewer.is_control:
        names = names.filter(secret=False)
    pages = names.filter(page_read_by(viewer.keys, "page__"), key=key).values("page")
    return {key, *names.filter(page__in=pages).values_list("key", flat=True)}


def _starting_with(key: str) -> Q:
    if connection.vendor == "sqlite":  # Its LIKE ignores case, and so can use no index.
        return Q(key__gte=key, key__lt=key + chr(sys.maxunicode))
    return Q(key__startswith=key)


def _latest(viewer: Viewer, rows: QuerySet[Passage], terms: word_index.Terms) -> Iterator[Place]:
    """Those of the rows that are this game's, latest first. They are checked a few at a time."""
    few = word_index.candidates(Passage, terms)
    rows = rows.order_by("-pk")
    done = 0
    size = FIRST_CHECKED
    while True:
        if few is None:
            some = rows.filter(game_id=viewer.game_id)[done : done + size]
        else:  # Told the game as well, a database would walk its index and not go by these keys.
            some = rows.filter(
                pk__in=word_index.listed(sorted(few, reverse=True)[done : done + size])
            )
        found = list(some.values_list("game", "page", "pk")) if few != [] else []
        yield from ((page, key) for game, page, key in found if game == viewer.game_id)
        done += size
        if len(found) < size if few is None else done >= len(few):
            return
        size *= 4


def _named(viewer: Viewer, rows: QuerySet[Passage], start: str) -> list[Place]:
    names = _names_for(viewer).filter(_starting_with(start)).values_list("page", flat=True)
    pages = list(names[:MOST_BY_NAME])
    found = rows.filter(page__in=pages).values_list("page", "pk") if pages else ()
    return sorted(found, key=lambda place: (pages.index(place[0]), place[1]))


def search(
    viewer: Viewer, terms: word_index.Terms, *, kind: str = "", most: int, skipping: int = 0
) -> tuple[list[Found], bool]:
    """Pages whose name starts with the words and then the latest, and whether there are more."""
    rows = word_index.holding(Passage.objects.filter(passage_read_by(viewer.keys)), terms)
    if kind:
        rows = rows.filter(page__kind=kind)
    sought = [" ".join(term) for term in terms]
    by_page: dict[UUID, int] = {}
    for page_id, key in chain(_named(viewer, rows, " ".join(sought)), _latest(viewer, rows, terms)):
        by_page[page_id] = min(key, by_page.get(page_id, key))
        if len(by_page) > skipping + most:
            break
    keys = list(by_page.values())[skipping:]
    passages = Passage.objects.select_related("page").defer("words").in_bulk(keys[:most])
    found = [
        Found(passage.page, passage.role, excerpt(passage.text, sought))
        for passage in filter(None, map(passages.get, keys[:most]))
    ]
    return found, len(keys) > most


def tags_for(viewer: Viewer) -> list[str]:
    sets = pages_for(viewer).values_list("tags", flat=True).distinct()
    return sorted({tag for tags in sets for tag in unbarred(tags)})


def shortlist_for(viewer: Viewer) -> QuerySet[Page]:
    """For a player they go by name, since the order of use would tell of what Control prepares."""
    return pages_for(viewer).order_by("-used_at" if viewer.is_control else "key")[:MOST_LISTED]
