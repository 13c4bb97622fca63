"""Control changes a map, and who stands where on it: in a fight, or in a prepared encounter."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.board.encounter import Encounter, change_combatant, encounter_of
from rulebook.board.positions import find_room, occupants
from rulebook.combat.prepared import Prepared
from rulebook.events import Fact, Line
from rulebook.limits import Id, Upload
from rulebook.maps.grid import LONGEST_SIDE, Grid, Side, Square, Terrain, require_floor
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.state import State
from rulebook.table import Command, Table


def require_a_map(grid: Grid | None) -> Grid:
    if grid is None:
        raise Refusal("There is no map. Give it a size first.")
    return grid


class MapChanged(Fact, tag="map_changed"):
    encounter: str

    @property
    def subject(self) -> str:
        return self.encounter

    def line(self) -> Line:
        return Line(text="The map changes.")


class _MapEdit(Command):
    in_stories: ClassVar[bool] = False

    map: Id
    """The id of an encounter, running or prepared."""

    @abstractmethod
    def edit(self, grid: Grid | None) -> Grid: ...

    def can_be_undone(self, state: State) -> bool:
        return state.find(Prepared, self.map) is None

    def apply(self, table: Table) -> None:
        """Whoever would be left in a wall, or off the map, steps to the nearest free square."""
        if prepared := table.state.find(Prepared, self.map):
            self._in_preparation(table, prepared)
            return
        encounter = table.state.get(Encounter, self.map)
        grid = self.edit(encounter.grid)
        table.change(encounter, grid=grid)
        for combatant in encounter.combatants:
            if combatant.square not in grid.floor:
                find_room(table, table.figure(combatant.id), combatant.square)
        for combatant in table.state.get(Encounter, self.map).combatants:
            if combatant.cover and combatant.square not in grid.sheltered:
                change_combatant(table, combatant.id, cover=False)
        table.set_in(encounter.scene)
        table.tell(MapChanged(encounter=encounter.id))

    def _in_preparation(self, table: Table, prepared: Prepared) -> None:
        grid = self.edit(prepared.grid)
        npcs = list(prepared.npcs)
        for index, npc in enumerate(npcs):
            if npc.square not in grid.floor:
                taken = [npc.square for npc in npcs if npc.square]
                npcs[index] = replace(
                    npc, square=grid.free_square(taken, npc.square or grid.far_side)
                )
        table.change(prepared, grid=grid, npcs=tuple(npcs))


class ResizeMap(_MapEdit, tag="resize_map"):
    """Resizes a map, or gives one to an encounter that has none.

    `map` is the id of an encounter, running or prepared.
    """

    width: Side
    height: Side

    def edit(self, grid: Grid | None) -> Grid:
        return (grid or Grid(())).resized(self.width, self.height)


class PaintMap(_MapEdit, tag="paint_map"):
    """Sets the terrain of some squares.

    `map` is the id of an encounter, running or prepared.
    """

    terrain: Terrain
    squares: Annotated[tuple[Square, ...], Field(min_length=1, max_length=LONGEST_SIDE**2)]

    def edit(self, grid: Grid | None) -> Grid:
        grid = require_a_map(grid)
        for square in self.squares:
            if square not in grid:
                raise Refusal(grid.objection(square), field="squares")
        return grid.painted(self.squares, self.terrain)


class SetBackground(_MapEdit, tag="set_background"):
    """Sets or clears the picture behind a map.

    `picture` is an upload's name, or empty.
    """

    picture: Upload
    """Empty for none."""

    def edit(self, grid: Grid | None) -> Grid:
        return replace(require_a_map(grid), background=self.picture)


class Placed(Fact, tag="placed"):
    numbers_are_public: ClassVar[bool] = True

    who: Ref
    square: Square

    def line(self) -> Line:
        return Line(text=f"{self.who} is placed on {self.square}.")


class Place(Command, tag="place"):
    """Puts someone on a square, at any time and at no cost."""

    in_stories: ClassVar[bool] = False

    combatant: Id
    to: Square

    def apply(self, table: Table) -> None:
        figure = table.figure(self.combatant)
        encounter = encounter_of(table.state, self.combatant)
        if encounter is None:
            raise Refusal(f"{figure.handle} is not in an encounter.")
        require_floor(encounter.grid, self.to, "to")
        if other := occupants(table.state, encounter).get(self.to):
            raise Refusal(f"{other.handle} is on {self.to}.", field="to")
        table.set_in(figure.scene)
        change_combatant(table, figure.id, square=self.to, cover=False)
        table.tell(Placed(who=figure.ref, square=self.to))
