"""A map as SVG data. Squares are drawn as runs in one path, never an element each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rulebook.maps.grid import Grid, Square, Terrain, column_name

UNIT = 40
"""A square's side in the drawing's own units."""
SMALLEST_PIXELS = 20
"""Below this a square is hard to tap, so a larger map scrolls instead."""


PHONE_PIXELS = 320


def runs(squares: Iterable[Square]) -> Iterator[tuple[Square, Square]]:
    """The first and last square of each unbroken stretch of a row."""
    ordered = enumerate(sorted(squares, key=lambda square: (square.y, square.x)))
    for _, group in groupby(ordered, key=lambda pair: (pair[1].y, pair[1].x - pair[0])):
        stretch = [square for _, square in group]
        yield stretch[0], stretch[-1]


def area(squares: Iterable[Square]) -> str:
    return "".join(
        f"M{first.x * UNIT} {first.y * UNIT}H{(last.x + 1) * UNIT}v{UNIT}H{first.x * UNIT}z"
        for first, last in runs(squares)
    )


def rim(squares: set[Square]) -> str:
    sides = (((0, -1), 0, 0, "h"), ((0, 1), 0, 1, "h"), ((-1, 0), 0, 0, "v"), ((1, 0), 1, 0, "v"))
    return "".join(
        f"M{(x + right) * UNIT} {(y + down) * UNIT}{stroke}{UNIT}"
        for x, y in sorted(squares)
        for (dx, dy), right, down, stroke in sides
        if (x + dx, y + dy) not in squares
    )


def center(square: Square) -> str:
    return f"{square.x * UNIT + UNIT // 2} {square.y * UNIT + UNIT // 2}"


def line(squares: Iterable[Square]) -> str:
    return "M" + "L".join(map(center, squares))


def listed(squares: Iterable[Square]) -> str:
    spans = (f"{first} to {last}" if first != last else str(first) for first, last in runs(squares))
    return ", ".join(spans) or "none"


def initials(name: str) -> str:
    """“Guard 12” is Gu12, which no square is; “Graft Horror” is GH, and “Kit” Ki."""
    first, *rest = name.split()
    if not rest:
        return first[:2]
    return first[:2] + rest[-1][:2] if rest[-1].isdigit() else first[0] + rest[-1][0]


@dataclass(frozen=True, kw_only=True)
class Token:
    id: str
    name: str
    square: Square
    round: bool = False
    """The squad's side is round and the other square, so that color is never the only sign."""
    marks: str = ""
    """CSS classes."""
    status: str = ""

    @property
    def label(self) -> str:
        return initials(self.name)

    @property
    def center(self) -> str:
        return center(self.square)


@dataclass(frozen=True)
class Drawing:
    id: str
    grid: Grid
    tokens: tuple[Token, ...]
    shows_starts: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return self.grid.width * UNIT, self.grid.height * UNIT

    @property
    def least_width(self) -> int:
        return max(self.grid.width * SMALLEST_PIXELS, min(self.grid.width * UNIT, PHONE_PIXELS))

    @property
    def last_square(self) -> Square:
        return Square(self.grid.width - 1, self.grid.height - 1)

    @cached_property
    def layers(self) -> list[tuple[str, str, str]]:
        """Each terrain's name, path and squares in words."""
        terrains = [Terrain.COVER, Terrain.WALL]
        if self.shows_starts:
            terrains.insert(0, Terrain.START)
        found = ((terrain, self.grid.all(terrain)) for terrain in terrains)
        return [(terrain.value, area(squares), listed(squares)) for terrain, squares in found]

    @property
    def axes(self) -> SafeString:
        return _axes(self.grid.width, self.grid.height)


@cache
def _axes(width: int, height: int) -> SafeString:
    columns = ((x * UNIT + UNIT // 2, 9, column_name(x)) for x in range(width))
    # Row 1 has no label, since its corner holds the A.
    rows = ((11, y * UNIT + UNIT // 2, y + 1) for y in range(1, height))
    texts = (
        format_html_join("", '<text x="{}" y="{}">{}</text>', line) for line in (columns, rows)
    )
    return format_html('<g class="columns">{}</g><g class="rows">{}</g>', *texts)
