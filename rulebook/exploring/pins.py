"""Stepping on a pin that stops whoever does."""

from dataclasses import replace
from typing import ClassVar

from rulebook.board.scene_maps import SceneMap
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Figure
from rulebook.maps.grid import Square
from rulebook.maps.layout import Pin
from rulebook.markup.links import without_links
from rulebook.refs import Ref
from rulebook.state import State
from rulebook.table import Question, Table


class PinRevealed(Fact, tag="pin_revealed"):
    square: Square
    text: str

    def line(self) -> Line:
        return Line(verdict=f"On {self.square}", text=without_links(self.text))


class StoppedByPin(Fact, tag="stopped_by_pin"):
    who: Ref
    square: Square

    def line(self) -> Line:
        text = f"Control will say what {self.who} has stepped on."
        return Line(verdict=f"Something on {self.square}", text=text, tone=Tone.WARN)


class SteppedOnPin(Question, tag="stepped_on_pin"):
    for_control: ClassVar[bool] = True

    pin: str

    def _find(self, state: State) -> tuple[SceneMap, Pin] | None:
        pins = ((shown, pin) for shown in state.all(SceneMap) for pin in shown.fittings.pins)
        return next(((shown, pin) for shown, pin in pins if pin.id == self.pin), None)

    def text(self, state: State) -> str:
        found = self._find(state)
        where = f" on {found[1].square}: {without_links(found[1].text)}" if found else "."
        return f"{state.get(Figure, self.operator).handle} has stepped on your pin{where}"

    def choices(self, state: State) -> dict[str, str]:
        return {"reveal": "Reveal it", "spent": "Keep it secret", "armed": "Leave it set"}

    def answer(self, table: Table, choice: str) -> None:
        """Unless it is left set, it stops nobody again."""
        found = self._find(table.state)
        if found is None or choice == "armed":
            return
        shown, pin = found
        spent = replace(pin, stops=False, revealed=pin.revealed or choice == "reveal")
        pins = tuple(spent if one == pin else one for one in shown.fittings.pins)
        table.change(shown, fittings=replace(shown.fittings, pins=pins))
        if choice == "reveal":
            table.tell(PinRevealed(square=pin.square, text=pin.text))

    def is_moot(self, state: State) -> bool:
        return self._find(state) is None or state.find(Figure, self.operator) is None
