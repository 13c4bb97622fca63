"""Which page a name means. A page keeps its former names until another page takes them."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.db.models import OuterRef, Subquery

from rulebook.markup.links import key_of
from rulebook.refusal import Refusal
from world.models import Link, Name, Page


@dataclass
class Target:
    page_id: UUID | None = None
    note_id: UUID | None = None


def keys_of(page: Page) -> dict[str, str]:
    """By key, what it is called now."""
    return {key_of(name): name for name in (*page.aliases, page.title)}


def targets_of(game_id: UUID, keys: Collection[str], *, by_control: bool) -> dict[str, Target]:
    targets = {key: Target() for key in keys}
    names = Name.objects.filter(game_id=game_id, key__in=targets)
    if not by_control:
        names = names.filter(secret=False)
    for key, page_id, in_notebook in names.values_list("key", "page", "in_notebook"):
        if in_notebook:
            targets[key].note_id = page_id
        else:
            targets[key].page_id = page_id
    return targets


def claim(page: Page) -> None:
    """Bring a saved page's names up to date. Its game is locked."""
    wanted = keys_of(page)
    held = Name.objects.filter(game_id=page.game_id, in_notebook=page.in_notebook, key__in=wanted)
    if taken := held.filter(former=False).exclude(page=page).select_related("page").first():
        name = wanted[taken.key]
        raise Refusal(
            f"There is already a page called {name}"
            + ("." if taken.page.key == taken.key else f": {taken.page.title}."),
            field="title" if name == page.title else "aliases",
        )
    held.delete()
    lost = page.names.filter(former=False)
    if page.is_hidden:  # A player's guess at this name must not lead to the page later.
        guesses = Link.objects.filter(page=page, by_control=False, name__in=lost.values("key"))
        guesses.update(page=None)
    lost.update(former=True, secret=page.is_hidden)
    Name.objects.bulk_create(
        Name(game_id=page.game_id, page=page, in_notebook=page.in_notebook, key=key)
        for key in wanted
    )
    adopt_links(page.game_id, wanted, in_notebook=page.in_notebook)


def adopt_links(game_id: UUID, keys: Collection[str], *, in_notebook: bool) -> None:
    """Links that were waiting for a page of one of these names now lead to it."""
    column = "note" if in_notebook else "page"
    named = Name.objects.filter(game_id=game_id, in_notebook=in_notebook, key=OuterRef("name"))
    waiting = Link.objects.filter(game_id=game_id, name__in=keys, **{column: None})
    waiting.update(**{column: Subquery(named.values("page"))})
