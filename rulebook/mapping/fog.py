"""Control's hand on a map in play: its fog, and whether players can move."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.board.encounter import encounter_in
from rulebook.board.scene_maps import lasting_situation, require_map, take_down
from rulebook.events import Fact, Line, Tone
from rulebook.exploring.sight import npcs_in
from rulebook.limits import Id
from rulebook.mapping.edits import MapCommand, MapEdit, require_a_map, scene_of_map
from rulebook.mapping.squares import Squares, require_on_the_map
from rulebook.maps.area import Area
from rulebook.maps.layout import SIGHT, Layout
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.table import Command, Table


class SetFog(MapEdit, tag="set_fog"):
    """Turns a map’s fog on or off. `sight` makes it darker, in squares."""

    on: bool = True
    sight: Annotated[int, Field(ge=0, le=SIGHT)] | None = None
    """Left out, as it is."""

    def edit(self, table: Table, layout: Layout | None) -> Layout:
        layout = require_a_map(layout)
        sight = layout.fittings.sight if self.sight is None else self.sight
        return layout.refitted(replace(layout.fittings, fog=self.on, sight=sight))


class FogShifted(Fact, tag="fog_shifted"):
    squares: int
    revealed: bool

    def line(self) -> Line:
        squares = f"{self.squares} {'square' if self.squares == 1 else 'squares'}"
        return Line(text=f"Control {'reveals' if self.revealed else 'covers'} {squares}.")


class RevealSquares(MapCommand, tag="reveal_squares"):
    """Marks squares of a Scene’s map as explored, or with `revealed` false covers them again.

    A square that is in sight cannot be covered.
    """

    squares: Squares
    revealed: bool = True

    def apply(self, table: Table) -> None:
        shown = require_map(table.state, scene_of_map(table.state, self.map))
        if not shown.fittings.fog:
            raise Refusal("This map has no fog. Turn it on first.")
        require_on_the_map(shown.grid, self.squares, "squares")
        situation = lasting_situation(table, shown)
        old, area = situation.chart, Area.of(self.squares)
        if self.revealed:
            chart = old.having_seen(shown, area)
        else:
            chart = old.within(shown, (old.explored - area) | old.visible)
        marks = {key: at for key, at in situation.last_seen.items() if at.square in chart.explored}
        table.change(situation, chart=chart, last_seen=marks)
        table.set_in(shown.scene)
        count = abs(len(chart.explored) - len(old.explored))
        table.tell(FogShifted(squares=count, revealed=self.revealed), to=None if count else CONTROL)


class MapFrozen(Fact, tag="map_frozen"):
    frozen: bool

    def line(self) -> Line:
        if self.frozen:
            return Line(text="Control freezes the map.", tone=Tone.WARN)
        return Line(text="The squad can move again.")


class FreezeMap(Command, tag="freeze_map"):
    """Stops players from walking and using doors outside a fight, or lets them again."""

    in_stories: ClassVar[bool] = False

    scene: Id | None = None
    frozen: bool = True

    def apply(self, table: Table) -> None:
        shown = require_map(table.state, self.scene)
        table.change(lasting_situation(table, shown), frozen=self.frozen)
        table.set_in(shown.scene)
        table.tell(MapFrozen(frozen=self.frozen))


class MapPutAway(Fact, tag="map_put_away"):
    def line(self) -> Line:
        return Line(text="The map is put away.")


class PutMapAway(Command, tag="put_map_away"):
    """Takes a Scene’s map off the table. NPCs that the fog hid stay hidden."""

    in_stories: ClassVar[bool] = False

    scene: Id | None = None

    def apply(self, table: Table) -> None:
        shown = require_map(table.state, self.scene)
        if encounter_in(table.state, shown.scene):
            raise Refusal("There is a fight on this map. End it first.")
        take_down(table, shown.scene)
        for npc in npcs_in(table.state, shown.scene):
            table.change(npc, hidden=npc.unseen, out_of_sight=False, patrol=())
        table.set_in(shown.scene)
        table.tell(MapPutAway())
