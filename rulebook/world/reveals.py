"""Letting players read a page or a secret. Who reads what follows from these events."""

from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.events import Fact, Line, Tone
from rulebook.limits import MOST_OPERATORS, Id
from rulebook.pages import PageFacts
from rulebook.refs import Ref, names
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL, EVERYONE, Audience, control_and, includes
from rulebook.table import Command, Table

MOST_INTRODUCED = 100


class _AboutReaders(Command):
    page: Id
    secret: Id | None = None
    """One of the page's secrets. Left out, the page itself is meant."""

    def _page_and_readers(self, table: Table) -> tuple[PageFacts, Audience]:
        page = table.page(self.page)
        if page.in_notebook:
            raise Refusal(f"{page.title} is in the notebook, which everyone reads.", field="page")
        if self.secret and self.secret not in page.secrets:
            raise Refusal(f"{page.title} has no such secret.", field="secret")
        table.touched.add(page.id)
        return page, page.secrets[self.secret] if self.secret else page.readers


class PageRevealed(Fact, tag="page_revealed"):
    page: Ref
    secret: str | None
    to: tuple[Ref, ...]
    """It is empty for the whole squad."""

    def line(self) -> Line:
        what = f"A secret of {self.page}" if self.secret else self.page.name
        return Line(text=f"{what} is revealed to {names(self.to) or 'the squad'}.", tone=Tone.VOID)


class RevealPage(_AboutReaders, tag="reveal_page"):
    """Reveals a page or one `secret` of it, to some `operators` or else to the whole squad.

    Whoever learns a secret can read its page too.
    """

    operators: Annotated[tuple[Id, ...], Field(max_length=MOST_OPERATORS)] = ()

    def apply(self, table: Table) -> None:
        page, readers = self._page_and_readers(table)
        to = tuple(table.operator(operator).ref for operator in dict.fromkeys(self.operators))
        table.room = control_and(*self.operators) if to else EVERYONE
        if includes(readers, table.room):
            raise Refusal(f"That is already known to {names(to) or 'the squad'}.")
        table.aside = "private" if to else ""
        table.tell(PageRevealed(page=page.ref, secret=self.secret, to=to))


class IntroducePages(Command, tag="introduce_pages"):
    """Reveals some `pages` to the whole squad in passing, with no card or notice for each."""

    is_routine: ClassVar[bool] = True

    pages: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MOST_INTRODUCED)]

    def apply(self, table: Table) -> None:
        for page in dict.fromkeys(self.pages):
            RevealPage(page=page).apply(table)


class PageHidden(Fact, tag="page_hidden"):
    page: Ref
    secret: str | None

    def line(self) -> Line:
        what = f"A secret of {self.page}" if self.secret else self.page.name
        return Line(text=f"{what} is hidden again.")


class HidePage(_AboutReaders, tag="hide_page"):
    """Takes one `secret`, or a page with all its secrets, back from everyone but Control."""

    in_stories: ClassVar[bool] = False

    def apply(self, table: Table) -> None:
        page, readers = self._page_and_readers(table)
        if readers == CONTROL:
            raise Refusal("That is already hidden.")
        table.tell(PageHidden(page=page.ref, secret=self.secret), to=CONTROL)
