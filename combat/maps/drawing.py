"""A map as SVG data. Squares and walls are drawn many to a path, never an element each."""

import re
import string
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.engine.projection.faces import Face
from campaigns.engine.projection.maps import MarkView
from combat.maps.tiles import Art
from rulebook.combat.plans import Reach
from rulebook.exploring.doors import worded
from rulebook.maps.area import Area
from rulebook.maps.grid import Grid, Square, Terrain, column_name
from rulebook.maps.layout import BARE, Door, Fittings, Pin
from rulebook.maps.lines import SQUARE, Lines

UNIT = 40
"""A square's side in the drawing's own units."""
_BAND = 5
_BLOCK = 16 * SQUARE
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


def shaded(squares: Area, height: int) -> list[str]:
    """Lines to stroke a square wide, in squares. A path has few rows, so a change resends few."""
    rows = [_shaded_row(y, squares.row(y)) for y in range(height)]
    return ["".join(rows[first : first + _BAND]) for first in range(0, height, _BAND)]


@lru_cache(4_096)
def _shaded_row(y: int, bits: int) -> str:
    stretches = re.finditer("1+", f"{bits:b}"[::-1])
    return "".join(f"M{found.start()} {y}h{len(found[0])}" for found in stretches)


def strokes(lines: Lines) -> list[tuple[str, str]]:
    """In thousandths of a square. Each block of the map has a name and a path of its own."""
    blocks: dict[tuple[int, int], list[str]] = defaultdict(list)
    for x1, y1, x2, y2 in lines:
        blocks[y1 // _BLOCK, x1 // _BLOCK].append(f"M{x1} {y1}L{x2} {y2}")
    return [(f"{y}-{x}", "".join(blocks[y, x])) for y, x in sorted(blocks)]


def door_in_words(door: Door) -> str:
    state = "open" if door.open else "closed"
    if door.lock:
        state = f"locked ({worded(door.lock)})"
    return f"{'secret door' if door.secret else 'door'}, {state}"


@dataclass(frozen=True)
class DrawnDoor:
    door: Door

    @property
    def path(self) -> str:
        return "M{} {}L{} {}".format(*self.door.segment)

    @property
    def marks(self) -> str:
        door = self.door
        marks = {"open": door.open, "locked": door.lock, "secret": door.secret}
        return " ".join(mark for mark, applies in marks.items() if applies)

    @property
    def words(self) -> str:
        return door_in_words(self.door)


@dataclass(frozen=True)
class Fog:
    visible: Area
    explored: Area
    is_thin: bool = False
    """Control sees through it."""


@dataclass(frozen=True)
class Drawing:
    """All of a map but its tokens."""

    id: str
    grid: Grid
    fittings: Fittings = BARE
    shows_starts: bool = False
    fog: Fog | None = None
    art: Art | None = None
    source: str = ""
    """The id by which its tiles are fetched."""
    last_seen: tuple[MarkView, ...] = ()
    patrols: tuple[tuple[Square, ...], ...] = ()

    @property
    def size(self) -> tuple[int, int]:
        return self.grid.width * UNIT, self.grid.height * UNIT

    @property
    def last_square(self) -> Square:
        return Square(self.grid.width - 1, self.grid.height - 1)

    @property
    def plan(self) -> "Drawing":
        """The part that a move leaves alone unless it finds something, and is drawn less often."""
        return Drawing(self.id, self.grid, self.fittings, self.shows_starts)

    @cached_property
    def layers(self) -> list[tuple[str, str, str]]:
        """Each terrain's name, path and squares in words."""
        terrains = [Terrain.COVER, Terrain.WALL]
        if self.shows_starts:
            terrains.insert(0, Terrain.START)
        found = ((terrain, self.grid.all(terrain)) for terrain in terrains)
        return [(terrain.value, area(squares), listed(squares)) for terrain, squares in found]

    @property
    def walls(self) -> list[tuple[str, str]]:
        return strokes(self.fittings.walls)

    @property
    def windows(self) -> list[tuple[str, str]]:
        return strokes(self.fittings.windows)

    @property
    def doors(self) -> list[DrawnDoor]:
        return list(map(DrawnDoor, self.fittings.doors))

    @property
    def pins(self) -> list[tuple[Pin, str]]:
        return [(pin, center(pin.square)) for pin in self.fittings.pins]

    @property
    def marks(self) -> list[tuple[MarkView, str]]:
        return [(mark, center(mark.square)) for mark in self.last_seen]

    @property
    def rounds(self) -> list[str]:
        return [line([*patrol, patrol[0]]) for patrol in self.patrols]

    @property
    def shades(self) -> dict[str, list[str]]:
        if self.fog is None:
            return {}
        whole = Area.box(self.grid.width, self.grid.height)
        layers = {"out-of-sight": whole - self.fog.visible, "unexplored": whole - self.fog.explored}
        return {name: shaded(squares, self.grid.height) for name, squares in layers.items()}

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
