"""A map's size, terrain and picture."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rulebook.limits import Upload
from rulebook.mapping.edits import MapEdit, require_a_map
from rulebook.maps.grid import LONGEST_SIDE, Grid, Side, Square, Terrain
from rulebook.maps.layout import Fit, Layout
from rulebook.refusal import Refusal
from rulebook.table import Table
from rulebook.tagged import added

Squares = Annotated[tuple[Square, ...], Field(min_length=1, max_length=LONGEST_SIDE**2)]
Scale = Annotated[float, Field(gt=0, le=20_000)]
Pixels = Annotated[float, Field(ge=-20_000, le=20_000)]


def require_on_the_map(grid: Grid, squares: tuple[Square, ...], field: str) -> None:
    for square in squares:
        if square not in grid:
            raise Refusal(grid.objection(square), field=field)


def _resized(layout: Layout, width: int, height: int) -> Layout:
    grid = layout.grid.resized(width, height)
    return Layout(grid=grid, fittings=layout.fittings.cropped(grid))


class ResizeMap(MapEdit, tag="resize_map"):
    """Resizes a map, or gives one to a Scene or an encounter that has none.

    `map` is the id of a Scene or its map, or of an encounter, running or prepared.
    """

    width: Side
    height: Side

    def edit(self, table: Table, layout: Layout | None) -> Layout:
        return _resized(layout or Layout(grid=Grid(())), self.width, self.height)


class PaintMap(MapEdit, tag="paint_map"):
    """Sets the terrain of some squares."""

    terrain: Terrain
    squares: Squares

    def edit(self, table: Table, layout: Layout | None) -> Layout:
        layout = require_a_map(layout)
        require_on_the_map(layout.grid, self.squares, "squares")
        return replace(layout, grid=layout.grid.painted(self.squares, self.terrain))


class SetBackground(MapEdit, tag="set_background"):
    """Sets or clears the picture behind a map.

    `picture` is an upload's name, or empty.
    """

    picture: Upload
    """Empty for none."""
    square: Scale | None = added(None)
    """A square's side in the picture's pixels. Left out, the picture is made to fill the map."""

    def edit(self, table: Table, layout: Layout | None) -> Layout:
        layout = require_a_map(layout)
        grid = replace(layout.grid, background=self.picture)
        fit = Fit(self.square) if self.picture and self.square else None
        return Layout(grid=grid, fittings=replace(layout.fittings, fit=fit))


class FitPicture(MapEdit, tag="fit_picture"):
    """Lines a map’s picture up with its squares, and gives the map a size to match.

    `square` is a square's side in the picture's pixels, and `left` and `top` are where A1 begins.
    """

    square: Scale
    left: Pixels = 0
    top: Pixels = 0
    width: Side
    height: Side

    def edit(self, table: Table, layout: Layout | None) -> Layout:
        layout = _resized(require_a_map(layout), self.width, self.height)
        if not layout.grid.background:
            raise Refusal("This map has no picture.")
        return layout.refitted(replace(layout.fittings, fit=Fit(self.square, self.left, self.top)))
