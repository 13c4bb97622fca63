"""Turning the lines of an archive's World back into rows, each checked against those before it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import UUID

from django.db import models

from archive import world_format as fmt
from rulebook.combat.people import stat_block_from
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.settings import Settings
from world import limits, writing
from world.models import Deed, Link, Name, Page, Passage, Picture, Version, barred
from world.names import keys_of

IN_ORDER: tuple[type[models.Model], ...] = (Page, Name, Passage, Version, Link, Deed, Picture)


def save(rows: list[models.Model]) -> None:
    for model in IN_ORDER:
        model._base_manager.bulk_create(row for row in rows if isinstance(row, model))


@dataclass
class WorldUnpacker:
    game_id: UUID
    settings: Settings
    keys: Callable[[list[str]], list[str]]
    person: Callable[[int | None, str], int | None]
    entry_id: Callable[[int, str], int]
    pictures: set[str]
    """The names of the uploads that the archive needs. Those of pages are added."""
    _pages: dict[UUID, Page] = field(default_factory=dict)
    _passages: dict[UUID, Passage] = field(default_factory=dict)
    _texts: Counter[UUID] = field(default_factory=Counter)

    def rows_for(self, line: fmt.Row) -> list[models.Model]:
        """They are not saved yet."""
        match line:
            case fmt.Page():
                return self._new_page(line)
            case fmt.Passage():
                return [self._new_passage(line)]
            case fmt.Version():
                fields = line.model_dump(include={"secret", "title", "text", "at"})
                return [
                    Version(page=self._page(line.page), by_id=self.person(line.by, "by"), **fields)
                ]
            case fmt.Link():
                return [self._new_link(line)]
            case fmt.Deed():
                fields = line.model_dump(include={"kind", "at", "about", "text", "amount"})
                page = self._page(line.page) if line.page else None
                return [Deed(page=page, **self._place(line.entry, line.key), **fields)]
        self.pictures.add(line.name)
        return [Picture(game_id=self.game_id, name=line.name)]

    def forget_texts(self, saved: list[models.Model]) -> None:
        """Later lines need only the keys of these rows."""
        for row in saved:
            if isinstance(row, Passage):
                row.text = row.words = ""

    def check(self) -> None:
        for page in self._pages.values():
            if self._texts[page.pk] != 1:
                raise Refusal(f"The page {page.title} needs one passage whose `role` is text.")

    def _page(self, page_id: UUID) -> Page:
        if page_id not in self._pages:
            raise Refusal("It names a page that no line before it has.")
        return self._pages[page_id]

    def _place(self, number: int, key: str) -> dict[str, object]:
        entry = {"entry_id": self.entry_id(number, "entry"), "number": number}
        return {"game_id": self.game_id, "key": self.keys([key])[0], **entry}

    def _new_page(self, line: fmt.Page) -> list[models.Model]:
        limits.require_room(len(self._pages) + 1)
        stats = stat_block_from(line.stats, self.settings).model_dump(mode="json")
        page = writing.new_page(
            self.game_id,
            limits.name_from(line.title),
            line.kind,
            aliases=limits.aliases_from(line.aliases),
            tags=barred(limits.tags_from(line.tags)),
            readers=barred([*CONTROL, *self.keys(line.readers)]),
            nemesis_of=list(map(str, line.nemesis_of)),
            stats=None if line.stats is None else stats | {"skills": line.stats["skills"]},
            **line.model_dump(
                include={"id", "picture", "seed", "in_notebook", "prepared", "used_at"}
            ),
        )
        self._pages[page.pk] = page
        self.pictures.add(page.picture)
        named = {"game_id": self.game_id, "page": page, "in_notebook": page.in_notebook}
        return [
            page,
            *(Name(key=key, **named) for key in keys_of(page)),
            *(
                Name(key=old.name, former=True, secret=old.secret, **named)
                for old in line.former_names
            ),
        ]

    def _new_passage(self, line: fmt.Passage) -> Passage:
        page = self._page(line.page)
        if line.role == "text":
            self._texts[page.pk] += 1
        readers = barred(self.keys(line.readers))
        passage = writing.new_passage(
            page, line.role, limits.text_from(line.text), uid=line.id, readers=readers
        )
        self._passages[line.id] = passage
        return passage

    def _new_link(self, line: fmt.Link) -> Link:
        if line.entry and line.key:
            source = self._place(line.entry, line.key)
        elif line.passage in self._passages:
            source = {"game_id": self.game_id, "passage": self._passages[line.passage]}
        else:
            raise Refusal("A link needs an `entry` and a `key`, or a `passage` from before it.")
        return Link(
            name=line.name,
            page=self._page(line.page) if line.page else None,
            note=self._page(line.note) if line.note else None,
            by_control=line.by_control,
            **source,
        )
