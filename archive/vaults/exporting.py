"""Writing the pages that one person may read as a zip of Markdown files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from archive.batches import in_batches
from archive.vaults.markdown import callout, outside_code, with_front_matter
from campaigns import uploads
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.snapshot import one_moment
from rulebook.markup.links import LINK, PICTURE, is_a_link, is_labelled, key_of, words_of
from world import links
from world.access import may_edit, pages_for, read_by
from world.models import Link, Page, Passage, Picture

PICTURES = "pictures"
LONGEST_NAME_BYTES = 200
_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*#^]')
_OF_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def _file_names(pages: Iterable[Page]) -> dict[str, str]:
    """By id, a name that every system takes, and that differs from the others in more than case."""
    names = {}
    taken = set()
    for page in pages:
        plain = " ".join(_NOT_IN_A_FILE_NAME.sub(" ", page.title).split())
        stem = plain.encode()[:LONGEST_NAME_BYTES].decode(errors="ignore").strip(". ") or "Page"
        name = stem = f"_{stem}" if _OF_WINDOWS.match(stem) else stem
        number = 1
        while key_of(name) in taken:
            number += 1
            name = f"{stem} {number}"
        taken.add(key_of(name))
        names[str(page.pk)] = name
    return names


class _Vault:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self.pages = list(pages_for(viewer).order_by("key", "in_notebook"))
        self.names = _file_names(self.pages)
        self._uploaded = set(
            Picture.objects.filter(game=viewer.game_id).values_list("name", flat=True)
        )
        self.pictures = {page.picture for page in self.pages if page.picture}

    def _link(self, found: re.Match[str], leading: dict[str, str], *, shows_targets: bool) -> str:
        if not is_a_link(found):
            return found[0]
        words = words_of(found)
        name = self.names.get(leading.get(key_of(found["name"]), ""))
        if name is None:
            return found[0] if shows_targets or not is_labelled(found) else words
        bar = (
            "\\|"
            if found.string.startswith("|", found.string.rfind("\n", 0, found.start()) + 1)
            else "|"
        )
        return f"[[{name}]]" if name == words else f"[[{name}{bar}{words}]]"

    def _picture(self, found: re.Match[str]) -> str:
        if found["name"] not in self._uploaded:
            return found["words"]
        self.pictures.add(found["name"])
        return f"![{found['words']}]({PICTURES}/{found['name']}.webp)"

    def _text(self, page: Page, passage: Passage, leading: dict[str, str]) -> str:
        is_theirs = may_edit(self._viewer.seat, page) or passage.role == Passage.Role.NOTE

        def rewritten(text: str) -> str:
            text = LINK.sub(lambda found: self._link(found, leading, shows_targets=is_theirs), text)
            return PICTURE.sub(self._picture, text)

        text = outside_code(passage.text, rewritten)
        if passage.role == Passage.Role.SECRET:
            return callout("secret", text)
        return callout("note", text, "My notes") if passage.role == Passage.Role.NOTE else text

    def files(self, pages: list[Page]) -> Iterator[tuple[str, str]]:
        keys = self._viewer.keys
        rows = list(Passage.objects.filter(read_by(keys), page__in=pages).defer("words"))
        leading = links.pages_by_source(
            Link.objects.filter(passage__page__in=pages), "passage", keys
        )
        passages: dict[UUID, list[Passage]] = defaultdict(list)
        for passage in rows:
            passages[passage.page_id].append(passage)
        for page in pages:
            name = self.names[str(page.pk)]
            properties = {
                "title": "" if name == page.title else page.title,
                "kind": page.kind,
                "aliases": page.aliases,
                "tags": [tag.replace(" ", "-") for tag in page.tag_list],
                "picture": page.picture and f"[[{PICTURES}/{page.picture}.webp]]",
            }
            texts = [
                self._text(page, passage, leading[passage.pk]) for passage in passages[page.pk]
            ]
            yield f"{name}.md", with_front_matter(properties, "\n\n".join(filter(None, texts)))


def write(viewer: Viewer, file: IO[bytes]) -> None:
    with one_moment(), ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        vault = _Vault(viewer)
        for batch in in_batches(vault.pages):
            for name, text in vault.files(batch):
                archive.writestr(name, text)
        for name in sorted(vault.pictures):
            if (path := uploads.path_of(viewer.game_id, name)).exists():
                archive.write(path, f"{PICTURES}/{path.name}", ZIP_STORED)
