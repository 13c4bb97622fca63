"""Control's notes on squares."""

from dataclasses import replace

from rulebook.board.scene_maps import known_map, require_map
from rulebook.combat.prepared import Prepared
from rulebook.exploring.pins import PinRevealed
from rulebook.limits import Id, Reply
from rulebook.mapping.edits import MapEdit, require_a_map, scene_of_map
from rulebook.mapping.squares import require_on_the_map
from rulebook.maps.grid import Square
from rulebook.maps.layout import MOST_PINS, Layout, Pin
from rulebook.markup.links import without_targets
from rulebook.refusal import Refusal
from rulebook.state import State
from rulebook.table import Table


def _others(layout: Layout, pin_id: str | None) -> tuple[Pin, ...]:
    others = tuple(pin for pin in layout.fittings.pins if pin.id != pin_id)
    if pin_id and others == layout.fittings.pins:
        raise Refusal("That pin is no longer on the map.", field="pin")
    return others


class SetPin(MapEdit, tag="set_pin"):
    """Puts a note on a square, or changes the `pin` that is named.

    It is secret unless `revealed`. With `stops`, it stops an Operator who steps on it.
    """

    pin: Id | None = None
    square: Square
    text: Reply
    revealed: bool = False
    stops: bool = False

    def edit(self, table: Table, layout: Layout | None) -> Layout:
        layout = require_a_map(layout)
        require_on_the_map(layout.grid, (self.square,), "square")
        others = _others(layout, self.pin)
        if len(others) >= MOST_PINS:
            raise Refusal(f"A map holds {MOST_PINS} pins at most.")
        if without_targets(self.text) != self.text:
            raise Refusal(
                "Players get a pin’s whole text, so link by name alone: [[Sable]].", field="text"
            )
        pin = Pin(
            id=self.pin or table.new_id(),
            square=self.square,
            text=self.text,
            revealed=self.revealed,
            stops=self.stops,
        )
        return layout.refitted(replace(layout.fittings, pins=(*others, pin)))

    def _known_pins(self, state: State) -> tuple[Pin, ...]:
        if state.find(Prepared, self.map):
            return ()
        return known_map(state, require_map(state, scene_of_map(state, self.map))).fittings.pins

    def apply(self, table: Table) -> None:
        before = table.state
        super().apply(table)
        for pin in self._known_pins(table.state):
            if pin not in self._known_pins(before):
                table.tell(PinRevealed(square=pin.square, text=pin.text))


class RemovePin(MapEdit, tag="remove_pin"):
    """Takes a pin off a map."""

    pin: Id

    def edit(self, table: Table, layout: Layout | None) -> Layout:
        layout = require_a_map(layout)
        return layout.refitted(replace(layout.fittings, pins=_others(layout, self.pin)))
