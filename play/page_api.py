"""The World and the search, in the JSON API."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, ConfigDict

from campaigns.engine import games
from campaigns.engine.commands import execute
from campaigns.engine.projection.viewer import Viewer
from play import page_replies as replies
from play.api_requests import gives, read, takes, viewer_of
from play.search import KINDS_OF_RESULT, Search
from rulebook.limits import OptionalRemark
from rulebook.pages import PageKind
from rulebook.refusal import Clash, NotYours, Refusal
from rulebook.tagged import Json
from rulebook.world.reveals import RevealPage
from world import limits, versions, writing
from world.access import page_or_404, pages_for, require_a_part, require_editor
from world.models import Page, barred

router = Router()
PAGES = "/campaigns/{campaign_id}/pages"


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewPage(_Body):
    title: str
    kind: PageKind
    text: str = ""
    secret: str = ""
    revealed: bool = False
    aliases: list[str] = []
    tags: list[str] = []
    in_notebook: bool = False


class PageEdit(_Body):
    title: str | None = None
    kind: PageKind | None = None
    text: str | None = None
    aliases: list[str] | None = None
    tags: list[str] | None = None
    version: int | None = None


class Text(_Body):
    text: str


def _checked(given: Json) -> Json:
    """A page's fields as they are stored."""
    checks: dict[str, Callable[[Any], object]] = {
        "title": limits.name_from,
        "text": limits.text_from,
        "secret": partial(limits.text_from, field="secret"),
        "aliases": limits.aliases_from,
        "tags": lambda tags: barred(limits.tags_from(tags)),
    }
    return {name: checks[name](value) if name in checks else value for name, value in given.items()}


def _as_it_is_now(viewer: Viewer, page: Page) -> Json:
    return replies.whole(viewer, page_or_404(viewer, page.pk)).model_dump(mode="json")


@router.get(PAGES, url_name="pages", openapi_extra=gives(replies.PageList))
def pages(request: HttpRequest, campaign_id: str) -> Json:
    """The pages that you may read, by title, without their texts."""
    rows = pages_for(viewer_of(request, campaign_id)).order_by("key", "in_notebook")
    return replies.PageList(pages=list(map(replies.summary, rows))).model_dump(mode="json")


@router.post(PAGES, url_name="pages", openapi_extra=takes(NewPage, replies.WholePage))
def make_page(request: HttpRequest, campaign_id: str) -> Json:
    """Make a page, which is hidden unless it is revealed. A player’s goes in the notebook."""
    viewer = viewer_of(request, campaign_id)
    require_a_part(viewer.seat)
    given = _checked(read(request, NewPage).model_dump())
    given["in_notebook"] |= not viewer.is_control
    if given["in_notebook"] and given["kind"] != PageKind.NOTE:
        fault = Refusal if viewer.is_control else NotYours
        raise fault(
            "Players write in the notebook, whose pages are of the kind note.", field="kind"
        )
    text, secret, revealed = (given.pop(name) for name in ("text", "secret", "revealed"))
    page = writing.new_page(viewer.game_id, **given)
    with transaction.atomic():
        writing.create(page, viewer.seat, text, secret)
        if revealed and not page.in_notebook:
            execute(viewer.game_id, viewer.seat, RevealPage(page=str(page.pk)))
    return _as_it_is_now(viewer, page)


@router.get(PAGES + "/{page_id}", url_name="page", openapi_extra=gives(replies.WholePage))
def page(
    request: HttpRequest,
    campaign_id: str,
    page_id: str,
    before: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> Json:
    """A page, with the secrets, backlinks and history that you may know."""
    viewer = viewer_of(request, campaign_id)
    return replies.whole(viewer, page_or_404(viewer, page_id), before).model_dump(mode="json")


@router.patch(
    PAGES + "/{page_id}", url_name="page", openapi_extra=takes(PageEdit, replies.WholePage)
)
def edit_page(request: HttpRequest, campaign_id: str, page_id: str) -> Json:
    """Change the fields that are given. With a version, it is refused if the page has moved on."""
    viewer = viewer_of(request, campaign_id)
    old = page_or_404(viewer, page_id)
    require_editor(viewer.seat, old)
    changes = _checked(read(request, PageEdit).model_dump(exclude_none=True))
    if old.in_notebook and changes.get("kind", old.kind) != old.kind:
        raise Refusal("The notebook’s pages are of the kind note.", field="kind")
    with games.locked(viewer.game_id):
        if changes.pop("version", version := versions.count(old)) != version:
            raise Clash("Someone has edited the page since. Read it again.", field="version")
        writing.update(old, viewer.seat, **changes)
    return _as_it_is_now(viewer, old)


@router.delete(
    PAGES + "/{page_id}",
    url_name="page",
    openapi_extra=gives(replies.Deleted, can_be_forbidden=True),
)
def delete_page(request: HttpRequest, campaign_id: str, page_id: str) -> Json:
    """Delete a page for good."""
    viewer = viewer_of(request, campaign_id)
    old = page_or_404(viewer, page_id)
    writing.delete(old, viewer.seat)
    return {"deleted": str(old.pk)}


@router.post(
    PAGES + "/{page_id}/secrets", url_name="secrets", openapi_extra=takes(Text, replies.WholePage)
)
def add_secret(request: HttpRequest, campaign_id: str, page_id: str) -> Json:
    """Add a secret to a page."""
    viewer = viewer_of(request, campaign_id)
    kept = page_or_404(viewer, page_id)
    writing.require_a_keeper(kept, viewer.seat, "text")
    if not (text := limits.text_from(read(request, Text).text)):
        raise Refusal("Write the secret.", field="text")
    writing.add_secret(kept, viewer.seat, text)
    return _as_it_is_now(viewer, kept)


@router.put(
    PAGES + "/{page_id}/secrets/{secret_id}",
    url_name="secret",
    openapi_extra=takes(Text, replies.WholePage),
)
def reword_secret(request: HttpRequest, campaign_id: str, page_id: str, secret_id: UUID) -> Json:
    """Replace a secret’s text. With an empty one, the secret is deleted."""
    viewer = viewer_of(request, campaign_id)
    kept = page_or_404(viewer, page_id)
    writing.require_a_keeper(kept, viewer.seat, "text")
    writing.reword_secret(kept, viewer.seat, secret_id, limits.text_from(read(request, Text).text))
    return _as_it_is_now(viewer, kept)


@router.put(
    PAGES + "/{page_id}/note", url_name="note", openapi_extra=takes(Text, replies.WholePage)
)
def write_note(request: HttpRequest, campaign_id: str, page_id: str) -> Json:
    """Replace your own notes on a page. With an empty text, they are deleted."""
    viewer = viewer_of(request, campaign_id)
    kept = page_or_404(viewer, page_id)
    require_a_part(viewer.seat)
    writing.write_note(kept, viewer.seat, limits.text_from(read(request, Text).text))
    return _as_it_is_now(viewer, kept)


@router.get(
    "/campaigns/{campaign_id}/search", url_name="search", openapi_extra=gives(replies.Found)
)
def search(
    request: HttpRequest,
    campaign_id: str,
    q: OptionalRemark = "",
    kind: str = "",
    speaker: OptionalRemark = "",
    mission: UUID | None = None,
    before: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    skip: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> Json:
    """Search posts, pages, plans, sheets and gear."""
    viewer = viewer_of(request, campaign_id)
    kinds = [value for value, _ in KINDS_OF_RESULT]
    if kind not in kinds:
        raise Refusal(f"kind: Choose one of {', '.join(kinds[1:])}.", field="kind")
    given = {
        "q": q,
        "kind": kind,
        "speaker": speaker,
        "mission": mission,
        "before": before,
        "skip": skip,
    }
    return replies.found(Search.of(viewer, given).results()).model_dump(mode="json")
