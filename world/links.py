"""Storing the links of posts and passages, and finding where they lead for one reader."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaigns.engine.models import Entry
from campaigns.engine.page_source import Links
from campaigns.engine.projection.viewer import Viewer
from rulebook.markup.parsed import parsed
from rulebook.pace.rounds import RunRound
from rulebook.seat import CONTROL, Audience, Role, fewest_keys
from rulebook.talk import Posted
from world.access import page_read_by
from world.models import Link, Name, Page, Passage, unbarred
from world.names import targets_of

_TARGETS = ("name", "page", "page__readers", "note")


def _store(
    game_id: UUID,
    old: Iterable[Link],
    wanted: set[tuple[str, str]],
    *,
    by_control: bool,
    **source: Any,
) -> None:
    """`wanted` has names and audience keys. A link that is there already keeps its page."""
    kept = {(link.name, link.key): link.pk for link in old}
    if dropped := [pk for place, pk in kept.items() if place not in wanted]:
        Link.objects.filter(pk__in=dropped).delete()
    new = sorted(wanted - kept.keys())
    targets = targets_of(game_id, {name for name, _ in new}, by_control=by_control)
    Link.objects.bulk_create(
        Link(
            game_id=game_id,
            name=name,
            key=key,
            by_control=by_control,
            **vars(targets[name]),
            **source,
        )
        for name, key in new
    )


def store_for_entry(entry: Entry, *, is_new: bool) -> None:
    wanted = {
        (name, key)
        for told in entry.told
        if told["event"]["type"] == Posted.tag and "[[" in told["event"]["text"]
        for name in Posted.load(told["event"]).links
        for key in fewest_keys(told["to"])
    }
    old = () if is_new else Link.objects.filter(entry=entry)
    # The posts in a round's report are players', whoever ran the round.
    by_control = entry.role == Role.CONTROL and entry.command != RunRound.tag
    _store(entry.game_id, old, wanted, by_control=by_control, entry=entry, number=entry.number)


def store_for_passage(passage: Passage, *, by_control: bool) -> None:
    wanted = {(name, "") for name in parsed(passage.text).links}
    _store(passage.game_id, passage.links.all(), wanted, by_control=by_control, passage=passage)


def pages_by_source(
    links: QuerySet[Link], source: str, keys: Audience
) -> dict[int, dict[str, str]]:
    """For each value of the `source` column, the pages that these keys read, by name."""
    found: dict[int, dict[str, str]] = defaultdict(dict)
    for owner, name, page, readers, note in links.order_by("name").values_list(source, *_TARGETS):
        if page and not keys.isdisjoint(unbarred(readers)):
            found[owner][name] = str(page)
        elif note:
            found[owner][name] = str(note)
    return found


def of_entries(game_id: UUID, keys: Audience, numbers: Collection[int]) -> dict[int, Links]:
    entries = Entry.objects.filter(game_id=game_id, number__in=numbers)
    found = pages_by_source(Link.objects.filter(entry__in=entries), "number", keys)
    return {number: Links(game_id, found[number], offers_new=keys >= CONTROL) for number in numbers}


def of_passages(viewer: Viewer, page: Page, passages: Collection[Passage]) -> dict[int, Links]:
    """By primary key. A player is offered a new page only in text that they can edit."""
    linking = [passage.pk for passage in passages if "[[" in passage.text]
    found = pages_by_source(Link.objects.filter(passage__in=linking), "passage", viewer.keys)
    links = {}
    for passage in passages:
        is_theirs = page.in_notebook or passage.role == Passage.Role.NOTE
        offers_new = viewer.is_control or (is_theirs and viewer.seat.plays)
        links[passage.pk] = Links(viewer.game_id, found[passage.pk], offers_new, str(page.pk))
    return links


def by_name(game_id: UUID, keys: Audience, names: Collection[str], *, by_control: bool) -> Links:
    if not names:
        return Links(game_id)
    rows = Name.objects.filter(page_read_by(keys, "page__"), game_id=game_id, key__in=names)
    if not by_control:
        rows = rows.filter(secret=False)
    notebook_first = rows.order_by("-in_notebook").values_list("key", "page")
    pages = {key: str(page) for key, page in notebook_first}
    return Links(game_id, pages, offers_new=keys >= CONTROL)
