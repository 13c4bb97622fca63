"""Opening an archive within its limits. Nothing in it is ever written to a path that it names."""

import bz2
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from zipfile import ZIP_BZIP2, ZIP_LZMA, ZipFile, ZipInfo

from archive import format as fmt
from archive.missions import format as mission_format
from archive.reading import decoded
from campaigns import uploads
from rulebook.refusal import Refusal

PIECE_BYTES = 2**20
LZMA_PIECE_BYTES = 4096
"""Python inflates at once all the LZMA that it reads, and that can grow 7,000 times."""
_DIRECTORY_ENTRY = b"PK\x01\x02"
_LINE = re.compile(r"\S[^\r\n]*")
_DAMAGED = "That is not a zip file, or it is damaged"


class Zip:
    """Any zip that someone has uploaded."""

    def __init__(self, archive: ZipFile) -> None:
        self.files = archive.infolist()
        _require_few_files(len(self.files))
        if any(file.flag_bits & 1 for file in self.files):
            raise Refusal("The archive has a password. Zip it again without one.")
        # Reading stops at a file's stated size, so a size that lies gains nothing.
        if sum(file.file_size for file in self.files) > fmt.MOST_UNPACKED:
            raise Refusal(f"An archive can unpack to {fmt.MOST_UNPACKED >> 20} MB at most.")
        self._archive = archive

    def pieces(self, file: ZipInfo, name: str) -> Iterator[bytes]:
        """Asked for a whole file, Python would inflate it all before it compared the sizes."""
        at_a_time = LZMA_PIECE_BYTES if file.compress_type == ZIP_LZMA else PIECE_BYTES
        damaged = Refusal(f"{_DAMAGED}: {name} cannot be unpacked. Export or zip it again.")
        size = 0
        try:
            with self._open(file) as stream:
                while size <= file.file_size and (piece := stream.read(at_a_time)):
                    size += len(piece)
                    yield piece
        except Exception as fault:  # Each way of packing has its own ways to fail.
            raise damaged from fault
        if size != file.file_size:
            raise damaged

    def _open(self, file: ZipInfo) -> IO[bytes]:
        if file.compress_type != ZIP_BZIP2:
            return self._archive.open(file)
        # A few bytes of bzip2 can hold gigabytes, and only `bz2.open` stops where it is asked to.
        packed = ZipInfo(file.orig_filename)
        packed.header_offset = file.header_offset
        packed.file_size = packed.compress_size = file.compress_size
        return bz2.open(self._archive.open(packed))


class Contents:
    """A campaign's archive, or a Mission's file."""

    def __init__(self, opened_zip: Zip) -> None:
        """Zipping a folder again adds its name in front, and a Mac adds files of its own."""
        self._zip = opened_zip
        files = opened_zip.files
        self._files = {file.filename.replace("\\", "/").rpartition("/")[2]: file for file in files}
        self.picture_names = [
            name.removesuffix(".webp")
            for name in self._files
            if name.endswith(".webp") and uploads.is_a_name(name.removesuffix(".webp"))
        ]

    def check(self) -> None:
        """Refuse a file that is missing, too large or damaged. It keeps and parses nothing."""
        of_lines = [fmt.LOG, *({fmt.WORLD} & self._files.keys())]
        for name in (fmt.MANIFEST, *of_lines, *(f"{name}.webp" for name in self.picture_names)):
            since_a_line_end = 0
            for piece in self._pieces(name):
                ends_a_line = b"\n" in piece or b"\r" in piece
                since_a_line_end = 0 if ends_a_line else since_a_line_end + len(piece)
                if name in of_lines and since_a_line_end > fmt.MOST_LINE:
                    raise Refusal(f"A line of {name} is over {fmt.MOST_LINE >> 20} MB.")

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def manifest(self, name: str = fmt.MANIFEST) -> str:
        return decoded(self._read(name))

    def log(self) -> Iterator[tuple[int, str, float]]:
        return self._lines(fmt.LOG)

    def world(self) -> Iterator[tuple[int, str, float]]:
        """A campaign with no pages has no such file."""
        return self._lines(fmt.WORLD) if fmt.WORLD in self._files else iter(())

    def _lines(self, name: str) -> Iterator[tuple[int, str, float]]:
        """Each line that is not blank, with its number and the share of the file that it ends."""
        text = decoded(self._read(name))
        number = 1
        last_end = 0
        for line in _LINE.finditer(text):
            number += max(text.count(line_end, last_end, line.start()) for line_end in "\r\n")
            last_end = line.end()
            if last_end - line.start() >= fmt.MOST_LINE:
                raise Refusal(f"{name}, line {number}, is over {fmt.MOST_LINE >> 20} MB.")
            yield number, line[0], last_end / len(text)

    def picture(self, name: str) -> bytes:
        return self._read(f"{name}.webp")

    def _read(self, name: str) -> bytes:
        return b"".join(self._pieces(name))

    def _file(self, name: str) -> ZipInfo:
        if name == fmt.MANIFEST and name not in self and mission_format.MANIFEST in self:
            raise Refusal("That is one Mission’s file. Import it in a campaign, under Run.")
        if name not in self:
            raise Refusal(f"The archive has no {name}.")
        limits = {
            fmt.MANIFEST: fmt.MOST_MANIFEST,
            mission_format.MANIFEST: mission_format.MOST_MANIFEST,
            fmt.LOG: fmt.MOST_UNPACKED,
            fmt.WORLD: fmt.MOST_UNPACKED,
        }
        most = limits.get(name, uploads.MOST_BYTES)
        if self._files[name].file_size > most:
            raise Refusal(f"{name} can be {most >> 20} MB at most.")
        return self._files[name]

    def _pieces(self, name: str) -> Iterator[bytes]:
        return self._zip.pieces(self._file(name), name)


def _require_few_files(count: int) -> None:
    if count > fmt.MOST_FILES:
        raise Refusal(f"An archive can hold {fmt.MOST_FILES:,} files, and this has {count:,}.")


def _count_of_files(file: IO[bytes]) -> int:
    """The count is rough, since listing a million files would take a gigabyte."""
    file.seek(0)
    pieces = iter(lambda: file.read(PIECE_BYTES), b"")
    return sum(piece.count(_DIRECTORY_ENTRY) for piece in pieces)


@contextmanager
def unzipped(file: IO[bytes]) -> Iterator[Zip]:
    if file.seek(0, io.SEEK_END) > fmt.MOST_BYTES:
        raise Refusal(f"An archive can be {fmt.MOST_BYTES >> 20} MB at most.")
    _require_few_files(_count_of_files(file))
    try:
        archive = ZipFile(file)
    except Exception as fault:  # A damaged list of files fails in many ways.
        raise Refusal(f"{_DAMAGED}: its list of files cannot be read.") from fault
    with archive:
        yield Zip(archive)


@contextmanager
def opened(file: IO[bytes]) -> Iterator[Contents]:
    with unzipped(file) as opened_zip:
        yield Contents(opened_zip)
