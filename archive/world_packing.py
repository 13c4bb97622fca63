"""The World as lines of an archive."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from uuid import UUID

from archive import world_format as fmt
from rulebook.tagged import Json
from world.access import pages_in
from world.models import Deed, Link, Name, Passage, Picture, Version, unbarred

BATCH = 200
Renaming = Callable[[list[str]], list[str]]
"""Audience keys as the archive has them. Someone who is not in the archive is left out."""


def _pages(game_id: UUID, keys: Renaming) -> Iterator[fmt.Page]:
    former = defaultdict(list)
    for name in Name.objects.filter(game=game_id, former=True).order_by("key"):
        former[name.page_id].append({"name": name.key, "secret": name.secret})
    for page in pages_in(game_id).order_by("key", "in_notebook").iterator(BATCH):
        fields = {name: getattr(page, name, None) for name in fmt.Page.model_fields}
        fields |= {"row": "page", "former_names": former[page.pk], "tags": page.tag_list}
        yield fmt.Page.model_validate(fields | {"readers": keys(unbarred(page.readers))})


def rows_of(game_id: UUID, keys: Renaming, people: Mapping[int, int]) -> Iterator[fmt.Row]:
    """`people` has each account's number in the archive."""
    yield from _pages(game_id, keys)
    pages = pages_in(game_id).values("pk")
    packed = set()
    passages = Passage.objects.filter(page__in=pages).defer("words")
    fields: Json
    for passage in passages.iterator(BATCH):
        if readers := keys(unbarred(passage.readers)):
            packed.add(passage.uid)
            fields = {"page": passage.page_id, "role": passage.role, "text": passage.text}
            yield fmt.Passage(row="passage", id=passage.uid, readers=readers, **fields)
    for version in Version.objects.filter(page__in=pages).order_by("pk").iterator(BATCH):
        yield fmt.Version(
            row="version",
            page=version.page_id,
            secret=version.secret,
            title=version.title,
            text=version.text,
            by=people.get(version.by_id or 0),
            at=version.at,
        )
    links = Link.objects.filter(game=game_id).order_by("pk")
    columns = ("name", "page", "note", "by_control", "number", "key", "passage__uid")
    for name, page, note, by_control, number, key, uid in links.values_list(*columns).iterator(
        BATCH
    ):
        audience = keys([key]) if key else []
        if audience or uid in packed:
            yield fmt.Link(
                row="link",
                name=name,
                page=page,
                note=note,
                by_control=by_control,
                entry=number or None,
                key=next(iter(audience), None),
                passage=uid,
            )
    for deed in Deed.objects.filter(game=game_id).order_by("pk").iterator(BATCH):
        for key in keys([deed.key]):
            fields = {
                name: getattr(deed, name) for name in ("kind", "at", "about", "text", "amount")
            }
            yield fmt.Deed(row="deed", page=deed.page_id, key=key, entry=deed.number, **fields)
    for name in (
        Picture.objects.filter(game=game_id).order_by("name").values_list("name", flat=True)
    ):
        yield fmt.Picture(row="picture", name=name)
