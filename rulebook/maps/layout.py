"""A map as it is built: its squares, and the walls, doors and pins that are fitted to it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from rulebook.maps.area import Area
from rulebook.maps.bounds import Bounds, bounds_of
from rulebook.maps.grid import Grid, Square
from rulebook.maps.ground import Ground
from rulebook.maps.lines import HALF, NO_LINES, SQUARE, Lines, Segment
from rulebook.maps.segments import clipped, gap

SIGHT = 30
MOST_DOORS = 1_000
MOST_PINS = 200


@dataclass(frozen=True)
class Lock:
    skill: str
    tn: int


@dataclass(frozen=True, kw_only=True)
class Door:
    id: str
    segment: Segment
    open: bool = False
    secret: bool = False
    lock: Lock | None = None

    @property
    def square(self) -> Square:
        """The square that it is named after."""
        x1, y1, x2, y2 = self.segment
        return Square(max(0, (x1 + x2) // 2 - 1) // SQUARE, max(0, (y1 + y2) // 2 - 1) // SQUARE)

    @property
    def gives_way(self) -> bool:
        """Whether an NPC would open it in passing."""
        return not (self.lock or self.secret)

    def is_at_hand(self, square: Square) -> bool:
        return gap((square.x * SQUARE + HALF, square.y * SQUARE + HALF), self.segment) <= SQUARE


@dataclass(frozen=True, kw_only=True)
class Pin:
    id: str
    square: Square
    text: str
    revealed: bool = False
    stops: bool = False
    """It stops an Operator who steps on it, and prompts Control."""


@dataclass(frozen=True)
class Fit:
    """How a picture lies under the squares, in its own pixels."""

    square: float
    left: float = 0
    top: float = 0


@dataclass(frozen=True, kw_only=True)
class Fittings:
    walls: Lines = NO_LINES
    windows: Lines = NO_LINES
    doors: tuple[Door, ...] = ()
    pins: tuple[Pin, ...] = ()
    fog: bool = False
    sight: int = SIGHT
    fit: Fit | None = None
    """With none, the picture fills the map."""

    def door(self, door_id: str) -> Door | None:
        return next((door for door in self.doors if door.id == door_id), None)

    def with_door(self, changed: Door) -> "Fittings":
        doors = tuple(changed if door.id == changed.id else door for door in self.doors)
        return replace(self, doors=doors)

    def cropped(self, grid: Grid) -> "Fittings":
        """Without whatever lies off the map."""

        def inside(segments: Iterable[Segment]) -> list[Segment]:
            return [part for one in segments if (part := clipped(one, grid.width, grid.height))]

        doors = (
            replace(door, segment=part) for door in self.doors for part in inside([door.segment])
        )
        return replace(
            self,
            walls=Lines(inside(self.walls)),
            windows=Lines(inside(self.windows)),
            doors=tuple(doors),
            pins=tuple(pin for pin in self.pins if pin.square in grid),
        )


BARE = Fittings()


@dataclass(frozen=True, kw_only=True)
class Layout:
    grid: Grid
    fittings: Fittings = BARE

    def refitted(self, fittings: Fittings) -> Self:
        return replace(self, fittings=fittings)

    def ground_with(self, shut: Iterable[Door], charted: Area | None = None) -> Ground:
        return Ground(
            self.grid.rows,
            solid=self.fittings.walls,
            glass=self.fittings.windows,
            shut=Lines(door.segment for door in shut),
            charted=charted,
        ).shared()

    @cached_property
    def closed_doors(self) -> list[Door]:
        return [door for door in self.fittings.doors if not door.open]

    @cached_property
    def ground(self) -> Ground:
        return self.ground_with(self.closed_doors)

    @cached_property
    def passable(self) -> Ground:
        """The ground to someone who opens doors on their way."""
        return self.ground_with(door for door in self.closed_doors if not door.gives_way)

    @cached_property
    def bounds(self) -> Bounds:
        """Of the walls, then the windows, then the doors, whether those are open or not."""
        doors = Lines(door.segment for door in self.fittings.doors)
        return bounds_of(self.fittings.walls + self.fittings.windows + doors)

    def doors_bounding(self, area: Area) -> list[Door]:
        """Those that someone on these squares can see. A secret door is not among them."""
        fittings = self.fittings
        places = self.bounds.sources[self.bounds.of(area)]
        places = places - len(fittings.walls) - len(fittings.windows)
        doors = (fittings.doors[place] for place in np.unique(places[places >= 0]))
        return [door for door in doors if not door.secret]

    def doors_between(self, start: Square, end: Square) -> list[Door]:
        """The closed doors that are in the way of one step."""
        if not self.ground.shut.blocks(start, end):
            return []
        return [door for door in self.closed_doors if Lines([door.segment]).blocks(start, end)]

    def in_view(self, eye: Square) -> Area:
        return self.ground.in_view(eye, self.fittings.sight)
