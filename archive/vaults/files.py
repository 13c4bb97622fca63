"""The notes and pictures of an uploaded vault, and which of them a link means."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from zipfile import ZipInfo

from archive.reading import decoded
from archive.unzipping import Zip
from campaigns import uploads
from rulebook.folding import fold
from rulebook.refusal import Refusal
from world.limits import PAGE_LENGTH

NOTES = (".md", ".markdown")
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".heic", ".heif")
MOST_NOTE_BYTES = 5 * PAGE_LENGTH
DEEPEST_LINK = 10
"""A link that is not a whole path can name so many of its last parts."""
_IS_UTF_8 = 0x800


@contextmanager
def at_fault(path: PurePosixPath) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal.message}") from None


def _path_of(file: ZipInfo) -> PurePosixPath:
    name = file.filename
    if not file.flag_bits & _IS_UTF_8:  # A Mac writes UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/").lstrip("/"))


def _is_wanted(path: PurePosixPath) -> bool:
    """Obsidian's settings and bin are in folders that start with a dot."""
    is_hidden = any(part.startswith(".") or part == "__MACOSX" for part in path.parts)
    return not is_hidden and path.suffix.lower() in NOTES + PICTURES


def _key_of(path: str) -> str:
    """A link leaves out a note's ending."""
    stem, suffix = posixpath.splitext(path)
    return fold(stem if suffix.lower() in NOTES else path)


class Files:
    def __init__(self, opened: Zip) -> None:
        self._zip = opened
        files = {_path_of(file): file for file in opened.files if not file.is_dir()}
        files = {path: file for path, file in files.items() if _is_wanted(path)}
        # Zipping a vault puts its own folder around everything, and that is no tag.
        if len({path.parts[0] for path in files}) == 1 and all(path.parent.name for path in files):
            files = {PurePosixPath(*path.parts[1:]): file for path, file in files.items()}
        self._files = dict(sorted(files.items(), key=lambda item: (len(item[0].parts), item[0])))
        self.notes = [path for path in self._files if path.suffix.lower() in NOTES]
        self._by_ending: dict[str, list[PurePosixPath]] = defaultdict(list)
        self._by_path = {_key_of(str(path)): path for path in self._files}
        for path in self._files:
            for start in range(len(path.parts))[-DEEPEST_LINK:]:
                self._by_ending[_key_of("/".join(path.parts[start:]))].append(path)

    def meant_by(self, target: str, source: PurePosixPath) -> PurePosixPath | None:
        """The file beside the note that links to it, or else the one nearest the top."""
        beside = _key_of(posixpath.normpath(posixpath.join(source.parent, target)))
        anywhere = self._by_ending.get(_key_of(target.lstrip("./")), ())
        return self._by_path.get(beside) or next(iter(anywhere), None)

    def _read(self, path: PurePosixPath, most: int, too_large: str) -> bytes:
        if self._files[path].file_size > most:
            raise Refusal(too_large)
        return b"".join(self._zip.pieces(self._files[path], "it"))

    def text(self, path: PurePosixPath) -> str:
        raw = self._read(path, MOST_NOTE_BYTES, f"A page can have {PAGE_LENGTH:,} characters.")
        text = (decoded(raw) if raw else "").replace("\r\n", "\n").replace("\r", "\n")
        if "\x00" in text:
            raise Refusal("It is not text: it holds a NUL.")
        return text

    def picture(self, path: PurePosixPath) -> bytes:
        most = uploads.MOST_BYTES
        return self._read(path, most, f"A picture can be {most >> 20} MB at most.")
