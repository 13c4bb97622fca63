"""Who reads and edits which pages. To anyone else, a hidden page is just like a missing one."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404

from campaigns.engine.projection.viewer import Viewer
from rulebook.refusal import NotYours
from rulebook.seat import Audience, Seat
from world.models import Page, Passage


def read_by(keys: Audience, through: str = "") -> Q:
    """`through` is the path to the page or passage, such as `page__`."""
    condition = Q()
    for key in sorted(keys):
        condition |= Q(**{f"{through}readers__contains": f"|{key}|"})
    return condition


def page_read_by(keys: Audience, through: str = "") -> Q:
    return read_by(keys, through) & Q(**{f"{through}arriving_since": None})


def passage_read_by(keys: Audience, through: str = "") -> Q:
    return read_by(keys, through) & page_read_by(keys, f"{through}page__")


def pages_in(game_id: UUID) -> QuerySet[Page]:
    return Page.objects.filter(game_id=game_id, arriving_since=None)


def pages_for(viewer: Viewer) -> QuerySet[Page]:
    return pages_in(viewer.game_id).filter(read_by(viewer.keys))


def as_id(text: object) -> UUID | None:
    try:
        return UUID(str(text))
    except ValueError:
        return None


def find_page(game_id: UUID, page_id: object) -> Page | None:
    key = as_id(page_id)
    return next(iter(pages_in(game_id).filter(pk=key)), None) if key else None


def readable_page(viewer: Viewer, page_id: object) -> Page | None:
    page = find_page(viewer.game_id, page_id)
    return page if page and page.audience & viewer.keys else None


def page_or_404(viewer: Viewer, page_id: object) -> Page:
    page = readable_page(viewer, page_id)
    if page is None:
        raise Http404
    return page


def passages_of(viewer: Viewer, page: Page) -> list[Passage]:
    passages = page.passages.defer("words")
    return [passage for passage in passages if passage.audience & viewer.keys]


def may_edit(seat: Seat, page: Page) -> bool:
    return seat.is_control or (page.in_notebook and seat.plays)


def may_delete(seat: Seat, page: Page) -> bool:
    """A player cannot delete what someone else has written."""
    if seat.is_control:
        return True
    return may_edit(seat, page) and set(page.versions.values_list("by", flat=True)) == {seat.person}


def require_editor(seat: Seat, page: Page) -> None:
    if not may_edit(seat, page):
        raise NotYours("Only Control edits this page. Players write in the notebook.")


def require_a_part(seat: Seat) -> None:
    if not seat.plays:
        raise NotYours("Spectators only read. Control can make you a player.")
