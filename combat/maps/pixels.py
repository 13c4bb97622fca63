"""A map's picture, unpacked on disk so that any part of it can be read without decoding it all."""

import secrets
from contextlib import suppress
from pathlib import Path
from threading import Lock
from uuid import UUID

import numpy as np
from django.http import Http404
from numpy.typing import NDArray
from PIL import Image

from campaigns import uploads
from campaigns.picture_converter import Job

MOST_BYTES_ON_DISK = 2**30

_unpacking = Lock()


def pixels_of(game_id: UUID, name: str) -> NDArray[np.uint8]:
    """By row, column and color."""
    path = uploads.unpacked_path_of(game_id, name)
    if not path.exists():
        with _unpacking:
            if not path.exists():
                _unpack(uploads.path_of(game_id, name), path)
    path.touch()
    with Image.open(path, formats=["PPM"]) as header:
        shape = header.height, header.width, 3
    start = path.stat().st_size - int(np.prod(shape))
    return np.memmap(path, dtype=np.uint8, mode="r", offset=start, shape=shape)


def size_of(game_id: UUID, name: str) -> tuple[int, int]:
    height, width, _ = pixels_of(game_id, name).shape
    return width, height


def _unpack(picture: Path, path: Path) -> None:
    if not picture.exists():
        raise Http404
    pixels = uploads.converted(picture.read_bytes(), 0, Job.PIXELS)
    path.parent.mkdir(parents=True, exist_ok=True)
    _make_room(path.parent.parent, len(pixels))
    unfinished = path.with_suffix(f".{secrets.token_hex(4)}")
    unfinished.write_bytes(pixels)
    unfinished.replace(path)


def _make_room(folder: Path, needed: int) -> None:
    """The pictures that were looked at longest ago go first."""
    with suppress(OSError):  # Another process may be at the same job.
        for path in sorted(folder.glob("*/*"), key=lambda path: -path.stat().st_mtime):
            needed += path.stat().st_size
            if needed > MOST_BYTES_ON_DISK:
                path.unlink()
