"""A map as SVG data. Squares are drawn as runs in one path, never an element each."""

import string
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.engine.projection.faces import Face
from rulebook.combat.plans import Reach
from rulebook.maps.grid import Grid, Square, Terrain, column_name

UNIT = 40
"""A square's side in the drawing's own units."""
_DIGITS = string.digits + string.ascii_lowercase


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


def ways(reach: Reach, grid: Grid) -> str:
    """Rows with a digit for each square in reach: which of its nine neighbors one comes from."""
    marks = {
        square: str(3 * (origin.y - square.y + 1) + origin.x - square.x + 1)
        for square, origin in reach.came_from.items()
    }
    return _rows(marks, grid)


def costs(reach: Reach, grid: Grid) -> str:
    """Rows with the AP that it takes to stop on each square in reach, in base 36."""
    free = (square for square in reach.costs if square not in reach.taken)
    return _rows({square: _DIGITS[min(reach.costs[square], 35)] for square in free}, grid)


def _rows(marks: Mapping[Square, str], grid: Grid) -> str:
    rows = (
        "".join(marks.get(Square(x, y), ".") for x in range(grid.width)).rstrip(".")
        for y in range(grid.height)
    )
    return " ".join(rows)


@dataclass(frozen=True, kw_only=True)
class Token:
    id: str
    name: str
    face: Face
    square: Square
    round: bool = False
    """The squad's side is round and the other square, so that color is never the only sign."""
    marks: str = ""
    """CSS classes."""
    status: str = ""

    @property
    def number(self) -> str:
        """The 12 of “Guard 12”, who may well have the same face as the other guards."""
        last = self.name.rpartition(" ")[2]
        return last if last.isdigit() and len(last) <= 3 else ""

    @property
    def center(self) -> str:
        return center(self.square)


@dataclass(frozen=True)
class Drawing:
    """The part of a map that stays still."""

    id: str
    grid: Grid
    shows_starts: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return self.grid.width * UNIT, self.grid.height * UNIT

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
