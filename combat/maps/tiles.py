"""A map's picture in tiles of 8 by 8 squares, with every unexplored square blanked out."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from io import BytesIO
from math import ceil
from uuid import UUID

import numpy as np
from PIL import Image

from combat.maps.pixels import pixels_of
from rulebook.caches import MEGABYTE, BoundedCache
from rulebook.maps.area import Area
from rulebook.maps.grid import LONGEST_SIDE
from rulebook.maps.layout import Fit
from rulebook.maps.lines import Mask, Numbers

SIDE = 8
LAST = LONGEST_SIDE // SIDE
SCALES = (16, 32, 64, 128, 192)
"""The sizes of a square, in pixels, at which a tile can be asked for."""

_tiles: BoundedCache[bytes] = BoundedCache(32 * MEGABYTE)


@dataclass(frozen=True)
class Art:
    """A picture, and as much of it as a viewer may see."""

    picture: str
    fit: Fit | None
    width: int
    height: int
    shown: Area

    def mask(self, column: int, row: int) -> Mask:
        mask = np.zeros((SIDE, SIDE), dtype=np.bool_)
        part = self.shown.mask[row * SIDE :, column * SIDE :][:SIDE, :SIDE]
        mask[: part.shape[0], : part.shape[1]] = part
        return mask

    @cached_property
    def _identity(self) -> bytes:
        return repr((self.picture, self.fit or (self.width, self.height))).encode()

    def version(self, column: int, row: int) -> str:
        """It changes when the tile does. A tile with nothing to show has none."""
        mask = self.mask(column, row)
        if not mask.any():
            return ""
        return blake2b(self._identity + mask.tobytes(), digest_size=4).hexdigest()

    @property
    def versions(self) -> str:
        """A row of tiles at a time."""
        columns = range(-(-self.width // SIDE))
        rows = range(-(-self.height // SIDE))
        return " ".join(",".join(self.version(column, row) for column in columns) for row in rows)


def tile(game_id: UUID, art: Art, column: int, row: int, scale: int) -> bytes:
    key = game_id, art.picture, art.fit, art.width, art.height, column, row, scale
    mask = art.mask(column, row).tobytes()
    return _tiles.get((key, mask), lambda: _cut(game_id, art, column, row, scale))


def _cut(game_id: UUID, art: Art, column: int, row: int, scale: int) -> bytes:
    """Blanking comes first: scaling or compressing would smear a secret over its neighbors."""
    pixels = pixels_of(game_id, art.picture)
    height, width, _ = pixels.shape
    fit = art.fit
    across, down = (fit.square,) * 2 if fit else (width / art.width, height / art.height)
    left = (fit.left if fit else 0) + column * SIDE * across
    top = (fit.top if fit else 0) + row * SIDE * down
    scale = min(scale, max(SCALES[0], ceil(max(across, down))))
    image = Image.new("RGB", (SIDE * scale, SIDE * scale))
    xs, ys = _Span.of(left, across, width, scale), _Span.of(top, down, height, scale)
    if xs and ys:
        is_shown = art.mask(column, row)[np.ix_(ys.squares, xs.squares)]
        part = Image.fromarray(pixels[ys.pixels, xs.pixels] * is_shown[:, :, None])
        size = xs.last - xs.first, ys.last - ys.first
        image.paste(part.resize(size, Image.Resampling.BICUBIC), (xs.first, ys.first))
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=78, method=2)
    return encoded.getvalue()


@dataclass(frozen=True)
class _Span:
    """Where a tile and its picture overlap, along one side."""

    pixels: slice
    squares: Numbers
    """For each of those pixels, the tile's square that holds its middle."""
    first: int
    last: int
    """In the tile's own pixels."""

    @classmethod
    def of(cls, start: float, square: float, size: int, scale: int) -> "_Span | None":
        begin, end = max(0, start), min(size, start + SIDE * square)
        places = np.arange(ceil(begin - 0.5), ceil(end - 0.5))
        squares = ((places + 0.5 - start) // square).astype(np.int64).clip(0, SIDE - 1)
        first, last = (round((at - start) / square * scale) for at in (begin, end))
        if not len(places) or first >= last:
            return None
        return cls(slice(places[0], places[-1] + 1), squares, first, last)
