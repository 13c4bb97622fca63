"""Making and changing pages. The values have been through `limits`, before any lock was taken."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db.models import Sum
from django.db.models.functions import Length

from campaigns.engine import games
from campaigns.engine.projection.faces import face_named
from rulebook.folding import fold
from rulebook.markup.links import key_of, without_links
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import CONTROL, EVERYONE, Seat, only
from world import limits, links, names
from world.access import find_page, may_delete, pages_in, require_a_part, require_editor
from world.models import Page, Passage, Version, barred

Role = Passage.Role


def new_page(game_id: UUID, title: str, kind: str, **fields: Any) -> Page:
    """It is not saved yet."""
    page = Page(game_id=game_id, title=title, key=key_of(title), kind=kind, **fields)
    if page.seed is None:
        page.seed = face_named(title).seed
    if page.in_notebook:
        page.readers = barred(EVERYONE | CONTROL)
    return page


def new_passage(page: Page, role: str, text: str = "", **fields: Any) -> Passage:
    """It is not saved yet."""
    passage = Passage(game_id=page.game_id, page=page, role=role, text=text, **fields)
    if role == Role.TEXT:
        passage.readers = barred(EVERYONE)
    passage.words = words_of(page, passage)
    return passage


def words_of(page: Page, passage: Passage) -> str:
    """A search can have some of its words in the page's names and tags, and the rest in a text."""
    return fold(" ".join([page.title, *page.aliases, *page.tag_list, without_links(passage.text)]))


def version_of(passage: Passage, by: int | None) -> Version:
    secret = passage.uid if passage.role == Role.SECRET else None
    page = passage.page
    return Version(page=page, secret=secret, title=page.title, text=passage.text, by_id=by)


def _save(passage: Passage, seat: Seat, field: str) -> None:
    page = passage.page
    passage.words = words_of(page, passage)
    passage.save()
    links.store_for_passage(passage, by_control=seat.is_control)
    if passage.role != Role.NOTE:
        whole = page.passages.exclude(role=Role.NOTE).aggregate(length=Sum(Length("text")))
        limits.require_length(whole["length"], field)
        version_of(passage, seat.person).save()


@contextmanager
def _revising(page: Page) -> Iterator[Page]:
    """Yields the page as it is under the lock."""
    with games.revising(page.game_id):
        current = find_page(page.game_id, page.pk)
        if current is None:
            raise Refusal("Someone has deleted this page. Copy what you want to keep.")
        yield current


def create(page: Page, seat: Seat, text: str = "", secret: str = "") -> Page:
    require_editor(seat, page)
    with games.revising(page.game_id):
        limits.require_room(pages_in(page.game_id).count() + 1)
        page.save(force_insert=True)
        names.claim(page)
        _save(new_passage(page, Role.TEXT, text), seat, "text")
        if secret:
            _add_secret(page, seat, secret, "secret")
    return page


def update(page: Page, seat: Seat, **changes: Any) -> Page:
    """The changes are `text` and the page's own columns."""
    require_editor(seat, page)
    with _revising(page) as current:
        passage = current.passages.get(role=Role.TEXT)
        before = (current.title, passage.text)
        passage.text = changes.pop("text", passage.text)
        for name, value in changes.items():
            setattr(current, name, value)
        current.key = key_of(current.title)
        current.save()
        if changes.keys() & {"title", "aliases", "tags"}:
            names.claim(current)
            for other in current.passages.all():
                current.passages.filter(pk=other.pk).update(words=words_of(current, other))
        if (current.title, passage.text) != before:
            _save(passage, seat, "text")
    return current


def delete(page: Page, seat: Seat) -> None:
    with _revising(page) as current:
        if not may_delete(seat, current):
            raise NotYours("Only Control can delete a page that someone else has written in.")
        current.delete()


def require_a_keeper(page: Page, seat: Seat, field: str) -> None:
    if not seat.is_control:
        raise NotYours("Only Control keeps secrets.", field=field)
    if page.in_notebook:
        raise Refusal("Everyone edits the notebook, so its pages have no secrets.", field=field)


def _add_secret(page: Page, seat: Seat, text: str, field: str) -> Passage:
    require_a_keeper(page, seat, field)
    if page.passages.filter(role=Role.SECRET).count() >= limits.MOST_SECRETS:
        raise Refusal(f"A page can have {limits.MOST_SECRETS} secrets.", field=field)
    secret = new_passage(page, Role.SECRET, text)
    _save(secret, seat, field)
    return secret


def add_secret(page: Page, seat: Seat, text: str) -> Passage:
    with _revising(page) as current:
        return _add_secret(current, seat, text, "text")


def reword_secret(page: Page, seat: Seat, uid: UUID, text: str) -> None:
    """With no text it is deleted, and stays only in the page's history."""
    require_a_keeper(page, seat, "text")
    with _revising(page) as current:
        secret = current.passages.filter(role=Role.SECRET, uid=uid).first()
        if secret is None:
            raise Refusal("Someone has deleted this secret. Copy what you want to keep.")
        if text:
            secret.text = text
            _save(secret, seat, "text")
        else:
            secret.delete()


def own_note(page: Page, seat: Seat) -> Passage | None:
    return page.passages.filter(role=Role.NOTE, readers=barred(only(seat.person))).first()


def write_note(page: Page, seat: Seat, text: str) -> None:
    """With no text it is deleted."""
    require_a_part(seat)
    with _revising(page) as current:
        note = own_note(current, seat)
        if text:
            note = note or new_passage(current, Role.NOTE, readers=barred(only(seat.person)))
            note.text = text
            _save(note, seat, "text")
        elif note:
            note.delete()


def forget_notes_of(person: int) -> None:
    Passage.objects.filter(role=Role.NOTE, readers=barred(only(person))).delete()
