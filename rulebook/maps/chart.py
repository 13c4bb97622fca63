"""What a cast knows of a map. Its pages, routes and refusals are all made from this alone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from rulebook.caches import MEGABYTE, BoundedCache
from rulebook.maps.area import NOWHERE, Area
from rulebook.maps.grid import MARKS, Grid, Square, Terrain
from rulebook.maps.ground import Ground
from rulebook.maps.layout import Door, Layout, Pin
from rulebook.maps.lines import SQUARE, Lines, Mask, Segment
from rulebook.maps.segments import joined

_FLOOR, _WALL, _START = (MARKS[kind] for kind in (Terrain.FLOOR, Terrain.WALL, Terrain.START))


@dataclass(frozen=True)
class Sketch:
    """The pieces of wall and window that bound one square."""

    walls: tuple[Segment, ...] = ()
    windows: tuple[Segment, ...] = ()

    def outside(self, area: Area) -> "Sketch":
        def is_outside(piece: Segment) -> bool:
            x, y = (piece[0] + piece[2]) // 2, (piece[1] + piece[3]) // 2
            sides = (Square((x - lean) // SQUARE, (y - lean) // SQUARE) for lean in (0, 1))
            return not any(square in area for square in sides)

        return Sketch(
            tuple(filter(is_outside, self.walls)), tuple(filter(is_outside, self.windows))
        )


@dataclass(frozen=True, kw_only=True)
class Chart:
    """Explored squares are as the map has them, but for what has changed behind the cast's back."""

    visible: Area = NOWHERE
    explored: Area = NOWHERE
    doors: tuple[Door, ...] = ()
    """As they were last seen."""
    old_walls: Mapping[Square, Sketch] = field(default_factory=dict)
    old_terrain: Mapping[Square, str] = field(default_factory=dict)

    def having_seen(self, layout: Layout, area: Area) -> "Chart":
        doors = {door.id: door for door in layout.doors_bounding(area)}
        for door in self.doors:
            now = layout.fittings.door(door.id) if door.id not in doors else door
            is_gone = now is None or now.secret
            if not is_gone or Sketch((door.segment,)).outside(area).walls:
                doors.setdefault(door.id, door)
        in_view = area | _wall_squares_bounding(layout, layout.grid, area)
        return replace(
            self,
            explored=self.explored | area,
            doors=tuple(sorted(doors.values(), key=lambda door: door.segment)),
            old_walls={
                at: old.outside(area) for at, old in self.old_walls.items() if at not in area
            },
            old_terrain={at: old for at, old in self.old_terrain.items() if at not in in_view},
        )

    def within(self, layout: Layout, area: Area) -> "Chart":
        """With everything else forgotten."""
        explored = self.explored & area
        kept = {door.id for door in layout.doors_bounding(explored)}
        return replace(
            self,
            visible=self.visible & area,
            explored=explored,
            doors=tuple(door for door in self.doors if door.id in kept),
            old_walls={at: old for at, old in self.old_walls.items() if at in area},
            old_terrain={at: old for at, old in self.old_terrain.items() if at in area},
        )

    def unaware_of(self, old: Layout, new: Layout) -> "Chart":
        """The map has been changed. The cast goes on knowing it as it was, until it looks again."""
        before, after = (_sketches(layout, self.explored) for layout in (old, new))
        walls = {
            at: before.get(at, Sketch())
            for at in before.keys() | after.keys()
            if before.get(at) != after.get(at)
        }
        near = self.explored | old.bounds.a_step_from(self.explored)
        terrain = {
            Square(x, y): mark
            for y, (was, now) in enumerate(zip(old.grid.rows, new.grid.rows, strict=False))
            if was != now
            for x, (mark, painted) in enumerate(zip(was, now, strict=False))
            if mark != painted and Square(x, y) in near
        }
        remembered = replace(
            self,
            old_walls={**dict(sorted(walls.items())), **self.old_walls},
            old_terrain={**terrain, **self.old_terrain},
        )
        if (new.grid.width, new.grid.height) == (old.grid.width, old.grid.height):
            return remembered
        return remembered.within(new, Area.box(new.grid.width, new.grid.height))


@dataclass(frozen=True, kw_only=True)
class Known(Layout):
    """A map with nothing on it that the cast does not know."""

    explored: Area | None = None
    """Without fog, None."""

    @cached_property
    def ground(self) -> Ground:
        return self.ground_with(self.closed_doors, self.explored)


_known: BoundedCache[Known] = BoundedCache(
    16 * MEGABYTE, lambda known: 20_000 + 100 * len(known.fittings.walls)
)


def as_known(layout: Layout, chart: Chart) -> Known:
    memory = tuple(chart.old_walls.items()), tuple(chart.old_terrain.items())
    key = layout.grid, layout.fittings, chart.explored, chart.doors, memory
    work_out = _through_fog if layout.fittings.fog else _in_the_open
    return _known.get(key, lambda: work_out(layout, chart))


def _revealed(pins: Iterable[Pin]) -> tuple[Pin, ...]:
    return tuple(replace(pin, stops=False) for pin in pins if pin.revealed)


def _in_the_open(layout: Layout, _: Chart) -> Known:
    """A secret door is joined to the walls beside it, so that no seam gives it away."""
    fittings = layout.fittings
    walls = fittings.walls + Lines(door.segment for door in fittings.doors if door.secret)
    public = replace(
        fittings,
        walls=joined(walls.segments),
        doors=tuple(door for door in fittings.doors if not door.secret),
        pins=_revealed(fittings.pins),
    )
    return Known(grid=layout.grid, fittings=public)


def _through_fog(layout: Layout, chart: Chart) -> Known:
    bounds = layout.bounds
    up_to_date = bounds.of(chart.explored - Area.of(chart.old_walls))
    is_wall, is_window = _kinds(layout)
    old = chart.old_walls.values()
    walls = Lines(piece for sketch in old for piece in sketch.walls)
    windows = Lines(piece for sketch in old for piece in sketch.windows)
    fittings = replace(
        layout.fittings,
        walls=joined(np.concatenate([bounds.pieces[up_to_date & is_wall], walls.segments])),
        windows=joined(np.concatenate([bounds.pieces[up_to_date & is_window], windows.segments])),
        doors=chart.doors,
        pins=_revealed(pin for pin in layout.fittings.pins if pin.square in chart.explored),
    )
    return Known(grid=_known_terrain(layout, chart), fittings=fittings, explored=chart.explored)


def _known_terrain(layout: Layout, chart: Chart) -> Grid:
    """Whatever is not known is bare floor. The picture's name would fetch all of it."""
    marks = _marks_of(layout.grid)
    for (x, y), mark in chart.old_terrain.items():
        marks[y, x] = mark.encode()
    remembered = _grid_of(marks)
    known = chart.explored | _wall_squares_bounding(layout, remembered, chart.explored)
    height, width = marks.shape
    marks[~known.mask[:height, :width] | (marks == _START.encode())] = _FLOOR.encode()
    return _grid_of(marks)


def _marks_of(grid: Grid) -> np.ndarray:
    squares = np.frombuffer(bytearray("".join(grid.rows), "ascii"), dtype="S1")
    return squares.reshape(grid.height, grid.width)


def _grid_of(marks: np.ndarray) -> Grid:
    return Grid(tuple(row.tobytes().decode() for row in marks))


def _wall_squares_bounding(layout: Layout, grid: Grid, area: Area) -> Area:
    """A wall square's center is never visible, so it is known by the floor beside it."""
    walls = Area.of(np.argwhere(_marks_of(grid) == _WALL.encode())[:, ::-1])
    return walls and walls & layout.bounds.a_step_from(area - walls)


def _kinds(layout: Layout) -> tuple[Mask, Mask]:
    """Which rows of the bounds are walls to a player, and which are windows."""
    fittings = layout.fittings
    walls, windows = len(fittings.walls), len(fittings.windows)
    secret = [walls + windows + place for place, door in enumerate(fittings.doors) if door.secret]
    sources = layout.bounds.sources
    is_wall = (sources < walls) | np.isin(sources, secret)
    return is_wall, (sources >= walls) & (sources < walls + windows)


def _sketches(layout: Layout, area: Area) -> dict[Square, Sketch]:
    bounds = layout.bounds
    found: dict[Square, tuple[set[Segment], set[Segment]]] = defaultdict(lambda: (set(), set()))
    for index, is_kind in enumerate(_kinds(layout)):
        rows = bounds.of(area) & is_kind
        for at, piece in zip(
            bounds.squares[rows].tolist(), Lines(bounds.pieces[rows]), strict=True
        ):
            found[Square(*at)][index].add(piece)
    return {
        at: Sketch(tuple(sorted(walls)), tuple(sorted(windows)))
        for at, (walls, windows) in found.items()
    }
