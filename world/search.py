"""Finding pages: by the start of a name while it is typed, or by any words."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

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
    names = list(_names_for(viewer).filter(key__startswith=key)[:MOST_COMPLETIONS])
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


def _first_pages(rows: QuerySet[Passage], pages: int) -> list[tuple[UUID, int]]:
    """Passages, latest first, until they are of so many pages. Several can be of the same one."""
    in_order = rows.order_by("-pk").values_list("page", "pk")
    most = 2 * pages
    while True:
        found = list(in_order[:most])
        if len(found) < most or len({page for page, _ in found}) >= pages:
            return found
        most *= 4


def search(
    viewer: Viewer, terms: word_index.Terms, *, kind: str = "", most: int, skipping: int = 0
) -> tuple[list[Found], bool]:
    """Pages whose name starts with the words and then the latest, and whether there are more."""
    rows = word_index.holding(Passage.objects.filter(passage_read_by(viewer.keys)), terms)
    if kind:
        rows = rows.filter(page__kind=kind)
    sought = [" ".join(term) for term in terms]
    named = (
        _names_for(viewer).filter(key__startswith=" ".join(sought)).values_list("page", flat=True)
    )
    first = list(
        rows.filter(page__in=list(named[:MOST_BY_NAME]))
        .order_by("page__key", "pk")
        .values_list("page", "pk")
    )
    if (few := word_index.candidates(Passage, terms)) is not None:
        # Told the game as well, a database would walk its index and not look these up.
        anywhere = rows.filter(pk__in=few).order_by("-pk").values_list("game", "page", "pk")
        rest = [(page, key) for game, page, key in anywhere if game == viewer.game_id]
    else:
        rest = _first_pages(rows.filter(game_id=viewer.game_id), skipping + most + 1)
    by_page: dict[UUID, int] = {}
    for page_id, key in (*first, *rest):
        by_page[page_id] = min(key, by_page.get(page_id, key))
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
