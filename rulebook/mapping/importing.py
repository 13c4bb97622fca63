"""A prepared map that arrives whole."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from rulebook.combat.prepared import add_prepared
from rulebook.combat.templates import Preparation
from rulebook.limits import Name, Upload
from rulebook.mapping.squares import Scale
from rulebook.mapping.walls import Stretch, require_room_for
from rulebook.maps.grid import Grid, Side
from rulebook.maps.layout import MOST_DOORS, Door, Fit, Fittings, Layout
from rulebook.maps.lines import MOST_SEGMENTS, Lines
from rulebook.table import Table


class Doorway(Stretch):
    open: bool = False


class ImportMap(Preparation, tag="import_map"):
    """Prepares a map with its walls, windows and doors in one step. Importing a file sends this.

    Each of those has `from` and `to`, as in `draw_walls`. Whatever is off the map is cut away.
    """

    name: Name
    width: Side
    height: Side
    walls: Annotated[tuple[Stretch, ...], Field(max_length=MOST_SEGMENTS)] = ()
    windows: Annotated[tuple[Stretch, ...], Field(max_length=MOST_SEGMENTS)] = ()
    doors: Annotated[tuple[Doorway, ...], Field(max_length=MOST_DOORS)] = ()
    fog: bool = True
    picture: Upload = ""
    square: Scale | None = None
    """A square's side in the picture's pixels."""

    def _layout(self, new_id: Callable[[], str]) -> Layout:
        grid = Grid((), self.picture).resized(self.width, self.height)
        fittings = Fittings(
            walls=Lines(wall.segment for wall in self.walls),
            windows=Lines(window.segment for window in self.windows),
            doors=tuple(
                Door(id=new_id(), segment=one.segment, open=one.open) for one in self.doors
            ),
            fog=self.fog,
            fit=Fit(self.square) if self.picture and self.square else None,
        )
        return Layout(grid=grid, fittings=require_room_for(fittings.cropped(grid)))

    def read_ahead(self) -> None:
        """What is worked out from the walls is remembered, so showing the map will not wait."""
        layout = self._layout(str)
        _ = layout.bounds, layout.ground.floor

    def apply(self, table: Table) -> None:
        layout = self._layout(table.new_id)
        add_prepared(table, self.name, layout.grid, layout.fittings)
