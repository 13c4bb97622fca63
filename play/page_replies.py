"""Pages and search results as the API gives them."""

from datetime import datetime
from uuid import UUID

from pydantic import BaseModel

from campaigns.engine.projection.viewer import Viewer
from play.search import Hit, Results
from rulebook.pages import PageKind
from rulebook.tagged import Json
from world import versions
from world.history import History, Quote
from world.laying_out import PageView
from world.models import Page

AT_A_TIME = 100


class PageSummary(BaseModel):
    id: UUID
    title: str
    kind: PageKind
    aliases: list[str]
    tags: list[str]
    revealed: bool
    in_notebook: bool


class PageList(BaseModel):
    pages: list[PageSummary]


class Secret(BaseModel):
    id: UUID
    text: str
    known_to: str


class Backlink(BaseModel):
    """It is in a log `entry`, or in another `page`. `title` is that page's, or the speaker."""

    entry: int | None = None
    page: UUID | None = None
    title: str
    text: str


class Appearance(BaseModel):
    kind: str
    entry: int
    at: datetime
    where: str


class ChangeOfStanding(BaseModel):
    by: int
    reason: str
    at: datetime


class WholePage(PageSummary):
    """`more` says that `before` an entry there are earlier backlinks, or more that they said."""

    text: str
    version: int | None
    secrets: list[Secret]
    note: str
    backlinks: list[Backlink]
    said: list[Quote]
    more: bool
    appearances: list[Appearance]
    dead: bool
    standing: int
    changes_of_standing: list[ChangeOfStanding]


class Deleted(BaseModel):
    deleted: UUID


class FoundPage(PageSummary):
    text: str


class Found(BaseModel):
    """`entries` are those of the log."""

    pages: list[FoundPage]
    more_pages: bool
    others: list[Hit]
    entries: list[Json]
    more_entries: bool


def summary(page: Page) -> PageSummary:
    return PageSummary(
        id=page.pk,
        title=page.title,
        kind=PageKind(page.kind),
        aliases=page.aliases,
        tags=page.tag_list,
        revealed=page.is_for_everyone,
        in_notebook=page.in_notebook,
    )


def whole(viewer: Viewer, page: Page, before: int = 0) -> WholePage:
    view = PageView(viewer, page)
    history = History(viewer, page, AT_A_TIME, before)
    mentions, _ = history.pages(AT_A_TIME)
    return WholePage(
        **summary(page).model_dump(),
        text=view.body.text if view.body else "",
        version=versions.count(page) if view.can_edit else None,
        secrets=[
            Secret(id=secret.passage.uid, text=secret.text, known_to=secret.known_to)
            for secret in view.secrets
        ],
        note=view.note.text if view.note else "",
        backlinks=[
            *(
                Backlink(entry=quote.number, title=quote.speaker, text=quote.text)
                for quote in history.posts.quotes
            ),
            *(
                Backlink(page=mention.page.pk, title=mention.page.title, text=mention.text)
                for mention in mentions
            ),
        ],
        said=history.said.quotes,
        more=history.posts.more or history.said.more,
        appearances=[
            Appearance(kind=deed.kind, entry=deed.number, at=deed.at, where=deed.text)
            for deed in history.appearances
        ],
        dead=history.is_dead,
        standing=history.standing,
        changes_of_standing=[
            ChangeOfStanding(by=deed.amount, reason=deed.text, at=deed.at)
            for deed in history.changes_of_standing
        ],
    )


def found(results: Results) -> Found:
    return Found(
        pages=[FoundPage(**summary(one.page).model_dump(), text=one.text) for one in results.pages],
        more_pages=results.more_pages,
        others=results.hits,
        entries=[entry.as_json() for entry in results.posts],
        more_entries=results.more_posts,
    )
