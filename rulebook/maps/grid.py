"""A map's geometry: squares, walls, lines of fire and routes. It knows nothing of who is on it."""

import re
from collections import deque
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property
from math import gcd
from string import ascii_uppercase as letters
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field
from pydantic_core import core_schema

from rulebook.caches import MEGABYTE, BoundedCache
from rulebook.limits import Upload
from rulebook.maps.lines import STEPS
from rulebook.refusal import Refusal

LONGEST_SIDE = 100
SHORTEST_SIDE = 2


def column_name(x: int) -> str:
    laps, place = divmod(x, len(letters))
    return (letters[laps - 1] if laps else "") + letters[place]


class Square(NamedTuple):
    """Counted from the top left. People and JSON name it as a spreadsheet would: A1, C12, CV100."""

    x: int
    y: int

    @classmethod
    def named(cls, name: object) -> "Square":
        if isinstance(name, cls):
            return name
        found = re.fullmatch(r"([A-C]?)([A-Z]) ?([1-9][0-9]?|100)", str(name).strip().upper())
        if not found:
            raise ValueError("Name a square by its column and row, such as C4")
        laps = letters.index(found[1]) + 1 if found[1] else 0
        return cls(len(letters) * laps + letters.index(found[2]), int(found[3]) - 1)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.named,
            json_schema_input_schema=core_schema.str_schema(),
            serialization=core_schema.to_string_ser_schema(),
        )

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    def distance(self, other: "Square") -> int:
        return max(abs(self.x - other.x), abs(self.y - other.y))


_square = cache(Square)
"""Every map's steps lead to the same few objects."""
_distances: BoundedCache[Mapping[Square, int]] = BoundedCache(8 * MEGABYTE)


def _corners_crossed(start: Square, end: Square) -> Iterator[tuple[Square, Square]]:
    """For each corner on the line between two centers, the squares before and after it."""
    dx, dy = end.x - start.x, end.y - start.y
    if dx == 0 or dy == 0:
        return
    # The line is a run of equal hops from one center to another. A hop meets a corner only at its
    # middle, and only if it spans an odd number of both columns and rows.
    hops = gcd(dx, dy)
    hop_x = dx // hops
    hop_y = dy // hops
    if hop_x % 2 == 0 or hop_y % 2 == 0:
        return
    half_x = int(hop_x / 2)
    half_y = int(hop_y / 2)
    for hop in range(hops):
        x, y = start.x + hop * hop_x, start.y + hop * hop_y
        yield Square(x + half_x, y + half_y), Square(x + hop_x - half_x, y + hop_y - half_y)


class Terrain(StrEnum):
    FLOOR = "floor"
    WALL = "wall"
    COVER = "cover"
    START = "start"
    """Floor on which the squad is put as the fight begins."""


MARKS = {Terrain.FLOOR: ".", Terrain.WALL: "#", Terrain.COVER: "+", Terrain.START: "@"}


@dataclass(frozen=True)
class Routes:
    """The shortest walks from one or more squares."""

    steps: dict[Square, int]
    came_from: dict[Square, Square]

    def path(self, end: Square) -> list[Square]:
        path = [end]
        while path[-1] in self.came_from:
            path.append(self.came_from[path[-1]])
        return path[::-1]


@dataclass(frozen=True)
class Grid:
    rows: tuple[str, ...]
    """A character of `MARKS` for each square."""
    background: Upload = ""
    """The name of an upload."""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def shape(self) -> Hashable:
        """Equal for two maps on which the same steps can be taken."""
        return self.rows

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.x < self.width and 0 <= square.y < self.height

    def all(self, terrain: Terrain) -> list[Square]:
        mark = MARKS[terrain]
        rows = ((y, row) for y, row in enumerate(self.rows) if mark in row)
        return [
            Square(x, y) for y, row in rows for x, character in enumerate(row) if character == mark
        ]

    @cached_property
    def walls(self) -> frozenset[Square]:
        return frozenset(self.all(Terrain.WALL))

    @cached_property
    def floor(self) -> frozenset[Square]:
        """Wherever someone can stand."""
        squares = (_square(x, y) for y in range(self.height) for x in range(self.width))
        return frozenset(squares) - self.walls

    @cached_property
    def edge(self) -> frozenset[Square]:
        right = self.width - 1
        bottom = self.height - 1
        return frozenset(at for at in self.floor if at.x in (0, right) or at.y in (0, bottom))

    @cached_property
    def sheltered(self) -> frozenset[Square]:
        """Where cover is at hand: on a cover square, or next to one."""
        return frozenset(at for cover in self.all(Terrain.COVER) for at in self.around(cover, 1))

    def objection(self, square: Square) -> str:
        """Why nobody can stand or aim there, if so."""
        if square not in self:
            return f"The map runs from A1 to {Square(self.width - 1, self.height - 1)}."
        return f"{square} is a wall." if square in self.walls else ""

    def is_clear(self, start: Square, end: Square) -> bool:
        """Whether the line between two centers passes through no wall, and between no two."""
        return not (self._enters_a_wall(start, end) or self._passes_a_closed_corner(start, end))

    def can_touch(self, start: Square, end: Square) -> bool:
        return start.distance(end) <= 1 and self.is_clear(start, end)

    def can_step(self, start: Square, end: Square) -> bool:
        return end in self._steps_from(start)

    def _enters_a_wall(self, start: Square, end: Square) -> bool:
        dx, dy = end.x - start.x, end.y - start.y
        left, right = sorted((start.x, end.x))
        wall = MARKS[Terrain.WALL]
        for y in range(max(0, min(start.y, end.y)), min(self.height, max(start.y, end.y) + 1)):
            x = left - 1
            while (x := self.rows[y].find(wall, x + 1, right + 1)) >= 0:
                if 2 * abs(dx * (y - start.y) - dy * (x - start.x)) < abs(dx) + abs(dy):
                    return True
        return False

    def _passes_a_closed_corner(self, start: Square, end: Square) -> bool:
        return any(
            self._is_closed_corner(before, after) for before, after in _corners_crossed(start, end)
        )

    def _is_closed_corner(self, one: Square, other: Square) -> bool:
        """Whether two squares that touch at a corner have a wall on each side of that corner."""
        return (one.x, other.y) in self.walls and (other.x, one.y) in self.walls

    def around(self, center: Square, radius: int) -> list[Square]:
        """The squares within a radius that no wall shields from its center."""
        span = range(-radius, radius + 1)
        squares = (Square(center.x + dx, center.y + dy) for dy in span for dx in span)
        return [
            square for square in squares if square in self.floor and self.is_clear(center, square)
        ]

    def routes(
        self,
        starts: Iterable[Square],
        blocked: Collection[Square] = (),
        most: int | None = None,
        goal: Square | None = None,
    ) -> Routes:
        """The search stops after `most` steps, or once it has found the `goal`."""
        routes = Routes(dict.fromkeys(starts, 0), {})
        frontier = deque(routes.steps)
        while frontier and routes.steps[frontier[0]] != most and goal not in routes.steps:
            here = frontier.popleft()
            further = routes.steps[here] + 1
            for there in self._steps_from(here):
                if there not in routes.steps and there not in blocked:
                    routes.steps[there] = further
                    routes.came_from[there] = here
                    frontier.append(there)
        return routes

    def steps_to(
        self, goals: Iterable[Square], blocked: Iterable[Square] = ()
    ) -> Mapping[Square, int]:
        """How far each square is from the nearest goal. A crowd with one quarry shares this."""
        ends = frozenset(goals)
        in_the_way = frozenset(blocked)
        return _distances.get(
            (self.shape, ends, in_the_way),
            lambda: self.routes(ends, in_the_way).steps,
            key_bytes=100 * (self.height + len(ends) + len(in_the_way)),
        )

    @cached_property
    def _known_steps(self) -> dict[Square, tuple[Square, ...]]:
        return {}

    def _steps_from(self, here: Square) -> tuple[Square, ...]:
        if here not in self._known_steps:
            self._known_steps[here] = tuple(self._neighbors(here))
        return self._known_steps[here]

    def _neighbors(self, here: Square) -> Iterator[Square]:
        """Nobody squeezes between two walls that meet at a corner."""
        x, y = here
        for dx, dy in STEPS:
            if (x + dx, y + dy) in self.floor:
                there = _square(x + dx, y + dy)
                if not (dx and dy and self._is_closed_corner(here, there)):
                    yield there

    @property
    def far_side(self) -> Square:
        """Where NPCs go that nobody has placed."""
        return Square(self.width - 1, self.height // 2)

    def free_square(self, taken: Collection[Square], near: Square) -> Square:
        """The nearest on foot, so that a group is not split by a wall."""
        if not (free := self.floor.difference(taken)):
            raise Refusal("The map has no free square left. Make it larger.")
        if near in free:
            return near
        walks = self.routes([near]).steps

        def how_far(at: Square) -> tuple[int, int, Square]:
            return walks.get(at, len(self.floor)), (at.x - near.x) ** 2 + (at.y - near.y) ** 2, at

        return min(free, key=how_far)

    def painted(self, squares: Iterable[Square], terrain: Terrain) -> "Grid":
        rows = [list(row) for row in self.rows]
        for square in squares:
            rows[square.y][square.x] = MARKS[terrain]
        return replace(self, rows=tuple(map("".join, rows)))

    def painted_beyond(self, width: int, height: int) -> int:
        """How many squares that are not bare floor a map of this size would lose."""
        lost = [row[width:] for row in self.rows[:height]] + list(self.rows[height:])
        return sum(len(row) - row.count(".") for row in lost)

    def resized(self, width: int, height: int) -> "Grid":
        rows = (*self.rows, *[""] * height)[:height]
        floor = MARKS[Terrain.FLOOR]
        return replace(self, rows=tuple(row.ljust(width, floor)[:width] for row in rows))


def require_floor(grid: Grid | None, square: Square | None, field: str) -> None:
    """If a square is named, it must be one that someone could stand on."""
    if square and (objection := grid.objection(square) if grid else "There is no map."):
        raise Refusal(objection, field=field)


def _a_rectangle(rows: tuple[str, ...]) -> tuple[str, ...]:
    if len({len(row) for row in rows}) > 1:
        raise ValueError("Every row must be as long as the first")
    if not SHORTEST_SIDE <= len(rows[0]) <= LONGEST_SIDE:
        raise ValueError(f"A row has {SHORTEST_SIDE} to {LONGEST_SIDE} squares")
    if set("".join(rows)) - set(MARKS.values()):
        legend = ", ".join(f"{mark} for {terrain}" for terrain, mark in MARKS.items())
        raise ValueError(f"Draw with {legend}")
    return rows


Side = Annotated[int, Field(ge=SHORTEST_SIDE, le=LONGEST_SIDE)]
Drawing = Annotated[
    tuple[str, ...],
    Field(min_length=SHORTEST_SIDE, max_length=LONGEST_SIDE),
    AfterValidator(_a_rectangle),
]
