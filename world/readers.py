"""Who reads a page and each of its secrets. It follows from the reveals that stand."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from campaigns.engine.models import Entry, Game, Roll
from campaigns.engine.runs import Run, first_numbers
from rulebook.seat import CONTROL, EVERYONE
from rulebook.talk import Post
from world.models import Deed, Link, Page, Passage, barred

MOST_REDRAWN = 20
_CHANGING = (Deed.Kind.REVEAL, Deed.Kind.HIDE)


def follow(game: Game, deeds: Iterable[Deed]) -> None:
    """Work the readers out again for the pages of deeds that have just been made or taken back."""
    changed = {deed.page_id for deed in deeds if deed.page_id and deed.kind in _CHANGING}
    for page in Page.objects.filter(pk__in=changed):
        was_for_everyone = page.is_for_everyone
        _settle(page)
        if page.is_for_everyone != was_for_everyone:
            _redraw_mentions(game, page)


def _settle(page: Page) -> None:
    keys: dict[UUID | None, set[str]] = defaultdict(set)  # By secret, or None for the page.
    for deed in Deed.objects.filter(page=page, kind__in=_CHANGING).order_by("number"):
        if deed.kind == Deed.Kind.REVEAL:
            keys[deed.about].add(deed.key)
        elif deed.about:
            keys[deed.about].clear()
        else:
            keys.clear()
    page.readers = barred(CONTROL.union(*keys.values()))
    page.save(update_fields=["readers"])
    for secret in page.passages.filter(role=Passage.Role.SECRET).only("uid", "page"):
        secret.readers = barred(CONTROL | keys[secret.uid])
        secret.save(update_fields=["readers"])


def _redraw_mentions(game: Game, page: Page) -> None:
    """Open pages get the latest posts that name it again, with their links made or gone.

    One with a roll is left alone, since a page would announce its result a second time.
    """
    runs = [Run.of(page=page.pk, key=key) for key in EVERYONE]
    numbers = first_numbers(Link, runs, MOST_REDRAWN, latest=True)
    posts = Entry.objects.filter(game=game, number__in=numbers, command=Post.tag)
    rolling = Roll.objects.filter(entry__in=posts).values("entry")
    posts.exclude(pk__in=rolling).update(revision=game.revision)
