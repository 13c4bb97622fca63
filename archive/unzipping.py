"""Opening an archive within its limits. Nothing in it is ever written to a path that it names."""

import codecs
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from archive import format as fmt
from archive.reading import decoded
from campaigns import uploads
from rulebook.refusal import Refusal


class Contents:
    def __init__(self, archive: ZipFile) -> None:
        """Zipping a folder again adds its name in front, and a Mac adds files of its own."""
        files = archive.infolist()
        if len(files) > fmt.MOST_FILES:
            raise Refusal(
                f"An archive can hold {fmt.MOST_FILES:,} files, and this has {len(files):,}."
            )
        # Reading stops at a file's stated size, so a size that lies gains nothing.
        if sum(each.file_size for each in files) > fmt.MOST_UNPACKED:
            raise Refusal(f"An archive can unpack to {fmt.MOST_UNPACKED >> 20} MB at most.")
        self._archive = archive
        self._files = {each.filename.replace("\\", "/").rpartition("/")[2]: each for each in files}

    def _file(self, name: str, most: int) -> ZipInfo:
        if name not in self._files:
            raise Refusal(f"The archive has no {name}.")
        if self._files[name].file_size > most:
            raise Refusal(f"{name} can be {most >> 20} MB at most.")
        return self._files[name]

    def manifest(self) -> str:
        return decoded(self._archive.read(self._file(fmt.MANIFEST, fmt.MOST_MANIFEST)))

    def log(self) -> Iterator[tuple[int, str]]:
        """Each line that is not blank, with its number."""
        with self._archive.open(self._file(fmt.LOG, fmt.MOST_UNPACKED)) as raw:
            wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)  # type: ignore[attr-defined]
            text = io.TextIOWrapper(raw, "utf-16" if wide else "latin-1", "replace")
            for number, line in enumerate(iter(lambda: text.readline(fmt.MOST_LINE), ""), 1):
                if len(line) >= fmt.MOST_LINE:
                    raise Refusal(f"{fmt.LOG}, line {number}, is over {fmt.MOST_LINE >> 20} MB.")
                if (line := line if wide else decoded(line.encode("latin-1"))).strip():
                    yield number, line

    def pictures(self) -> Iterator[tuple[str, bytes]]:
        for name in self._files:
            stem = name.removesuffix(".webp")
            if stem != name and uploads.is_a_name(stem):
                yield stem, self._archive.read(self._file(name, uploads.MOST_BYTES))


@contextmanager
def opened(file: IO[bytes]) -> Iterator[Contents]:
    if file.seek(0, io.SEEK_END) > fmt.MOST_BYTES:
        raise Refusal(f"An archive can be {fmt.MOST_BYTES >> 20} MB at most.")
    try:
        with ZipFile(file) as archive:
            if any(each.flag_bits & 1 for each in archive.infolist()):
                raise Refusal("The archive has a password. Zip it again without one.")
            yield Contents(archive)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError) as fault:
        raise Refusal(f"That is not a zip file, or it is damaged: {fault}.") from None
