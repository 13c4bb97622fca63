"""Adding a vault's notes to the World as hidden pages: all of them, or none.

They are written in short batches as pages that are still arriving, and only the last step, which
lets them be seen, takes the game's lock.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, count
from pathlib import PurePosixPath
from typing import IO
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from archive.batches import BATCH, in_batches, short_write, sized_batches
from archive.unzipping import unzipped
from archive.vaults.files import Files, at_fault
from archive.vaults.markdown import UNREAD
from archive.vaults.notes import Note, Relinker, as_a_name
from campaigns import uploads
from campaigns.engine import games
from rulebook.markup.links import key_of
from rulebook.markup.parsed import parsed
from rulebook.refusal import Refusal
from world import limits, names, pictures, writing
from world.access import pages_in
from world.models import Link, Name, Page, Passage, Picture, Version, barred

GIVEN_UP_AFTER = timedelta(hours=2)
NAMES_AT_A_TIME = 500


@dataclass(frozen=True)
class Arrived:
    pages: int
    missing: list[str]
    """Pictures that are embedded, and that the zip does not hold."""
    unread: list[str]
    """Files whose front matter could not be read."""


def _discard(pages: QuerySet[Page]) -> None:
    while some := list(pages.values_list("pk", flat=True)[:BATCH]):
        with short_write():
            Page.objects.filter(pk__in=some).delete()


def sweep() -> None:
    """Take away what an import wrote before its process died."""
    _discard(Page.objects.filter(arriving_since__lt=timezone.now() - GIVEN_UP_AFTER))


def read(file: IO[bytes], game_id: UUID, by: int, report: Callable[[int], object]) -> Arrived:
    """`report` is told how far it has got, in percent."""
    with unzipped(file) as opened:
        importer = _Importer(Files(opened), game_id, by, report)
        try:
            return importer.run()
        except BaseException:
            importer.discard()
            raise


class _Importer:
    def __init__(
        self, files: Files, game_id: UUID, by: int, report: Callable[[int], object]
    ) -> None:
        self._files = files
        self._game_id = game_id
        self._by = by
        self._report = report
        self._began = timezone.now()
        self._arriving = Page.objects.filter(game_id=game_id, arriving_since=self._began)
        self._pages: dict[PurePosixPath, Page] = {}
        self._named: dict[str, PurePosixPath] = {}
        self._unread: list[str] = []
        self._uploads: dict[PurePosixPath, str] = {}

    def run(self) -> Arrived:
        if not self._files.notes:
            raise Refusal("The zip has no Markdown files, whose names end in .md.")
        limits.require_room(pages_in(self._game_id).count() + len(self._files.notes))
        self._name_the_pages()
        self._refuse_taken_titles()
        for batch in in_batches(self._pages.values()):
            with short_write():
                Page.objects.bulk_create(batch)
        titles = {
            path: limits.linking_name(page.title, page.aliases) or page.title
            for path, page in self._pages.items()
        }
        relinker = Relinker(self._files, titles, self._upload, missing=set())
        each = (self._passages_of(path, relinker, done) for done, path in enumerate(self._pages))
        for passages in sized_batches(each, lambda parts: sum(len(part.text) for part in parts)):
            self._write([passage for parts in passages for passage in parts])
        self._finish()
        return Arrived(len(self._pages), sorted(relinker.missing), self._unread)

    def discard(self) -> None:
        _discard(self._arriving)
        for name in self._uploads.values():
            uploads.path_of(self._game_id, name).unlink(missing_ok=True)

    def _free_title(self, note: Note) -> str:
        """Two folders can each have a note of one name."""
        title = note.title
        if key_of(title) in self._named:
            title = limits.name_from(
                as_a_name(f"{title} ({note.path.parent.name or note.path.stem})")
            )
        numbered = (f"{title} {number}" for number in count(2))
        return next(free for free in chain([title], numbered) if key_of(free) not in self._named)

    def _name_the_pages(self) -> None:
        """Another name that some page already has is left out."""
        for path in self._files.notes:
            with at_fault(path):
                note = Note.read(self._files, path)
                self._pages[path] = page = writing.new_page(
                    self._game_id,
                    self._free_title(note),
                    note.kind,
                    aliases=note.aliases,
                    tags=barred(note.tags),
                    arriving_since=self._began,
                )
            self._named[page.key] = path
            if UNREAD in note.properties:
                self._unread.append(str(path))
        taken = self._taken_names()
        for path, page in self._pages.items():
            page.aliases = [
                alias
                for alias in page.aliases
                if key_of(alias) not in taken
                and self._named.setdefault(key_of(alias), path) == path
            ]

    def _taken_names(self) -> set[str]:
        held = Name.objects.filter(game_id=self._game_id, in_notebook=False, former=False)
        return set(held.values_list("key", flat=True))

    def _refuse_taken_titles(self) -> None:
        if clashes := sorted(self._taken_names() & self._named.keys()):
            path = self._named[clashes[0]]
            more = f" So do {len(clashes) - 1} more." if len(clashes) > 1 else ""
            raise Refusal(
                f"{path} has the name of a page that the World already has.{more} Rename one of "
                "them, or leave the file out."
            )

    def _upload(self, path: PurePosixPath) -> str:
        if path not in self._uploads:
            with at_fault(path):
                pictures.require_room(self._game_id, len(self._uploads) + 1)
                webp = uploads.as_webp(self._files.picture(path), pictures.PIXELS)
            self._uploads[path] = uploads.keep(self._game_id, webp)
        return self._uploads[path]

    def _passages_of(self, path: PurePosixPath, relinker: Relinker, done: int) -> list[Passage]:
        self._report(100 * done // len(self._pages))
        page = self._pages[path]
        with at_fault(path):
            note = Note.read(self._files, path)
            text, secrets = note.texts()
            limits.require_length(len(text) + sum(map(len, secrets)), "")
            last = limits.MOST_SECRETS - 1
            secrets[last:] = filter(None, ["\n\n".join(secrets[last:])])
            text, *secrets = (
                limits.text_from(relinker.rewritten(part, path)) for part in (text, *secrets)
            )
            limits.require_length(len(text) + sum(map(len, secrets)), "")
            if note.picture:
                page.picture = relinker.picture(note.picture, path)
        return [
            writing.new_passage(page, Passage.Role.TEXT, text),
            *(writing.new_passage(page, Passage.Role.SECRET, secret) for secret in secrets),
        ]

    def _write(self, passages: list[Passage]) -> None:
        linked = [sorted(parsed(passage.text).links) for passage in passages]
        with short_write():
            pages = {passage.page for passage in passages}
            self._require_still_there([page.pk for page in pages])
            Page.objects.bulk_update([page for page in pages if page.picture], ["picture"])
            Passage.objects.bulk_create(passages)
            Version.objects.bulk_create(
                writing.version_of(passage, self._by) for passage in passages
            )
            targets = self._targets({key for keys in linked for key in keys})
            Link.objects.bulk_create(
                Link(
                    game_id=self._game_id,
                    passage=passage,
                    name=key,
                    by_control=True,
                    **vars(targets[key]),
                )
                for passage, keys in zip(passages, linked, strict=True)
                for key in keys
            )

    def _targets(self, keys: set[str]) -> dict[str, names.Target]:
        targets: dict[str, names.Target] = {}
        for batch in in_batches(keys, NAMES_AT_A_TIME):
            targets |= names.targets_of(self._game_id, batch, by_control=True)
        for key in keys & self._named.keys():
            targets[key].page_id = self._pages[self._named[key]].pk
        return targets

    def _require_still_there(self, pages: list[UUID] | None = None) -> None:
        arriving = self._arriving if pages is None else self._arriving.filter(pk__in=pages)
        if arriving.count() != len(self._pages if pages is None else pages):
            raise Refusal("It took too long, or the site was restored. Try again.")

    def _finish(self) -> None:
        game_id = self._game_id
        new_names = [
            Name(game_id=game_id, page=self._pages[path], in_notebook=False, key=key)
            for key, path in self._named.items()
        ]
        with games.revising(game_id):
            self._require_still_there()
            limits.require_room(pages_in(game_id).count() + len(self._pages))
            self._refuse_taken_titles()
            for batch in in_batches(new_names, NAMES_AT_A_TIME):
                keys = [name.key for name in batch]
                Name.objects.filter(game_id=game_id, in_notebook=False, key__in=keys).delete()
                Name.objects.bulk_create(batch)
                names.adopt_links(game_id, keys, in_notebook=False)
            Picture.objects.bulk_create(
                Picture(game_id=game_id, name=name) for name in self._uploads.values()
            )
            self._arriving.update(arriving_since=None)
