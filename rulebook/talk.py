from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.events import Event, Line
from rulebook.figures import Figure, Operator
from rulebook.limits import MOST_OPERATORS, Id, Prose
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import Seat, control_and, only
from rulebook.state import Scene, State
from rulebook.table import Command, Table


class Posted(Event, tag="posted"):
    text: str
    whispered_to: tuple[str, ...] = ()

    def line(self) -> Line:
        return Line(text=self.text)


class Post(Command, tag="post"):
    undoable: ClassVar[bool] = False

    text: Prose
    speaker: Id | None = None
    """The Operator or NPC who says it; left out, the person does."""
    whisper: Annotated[tuple[Id, ...], Field(max_length=MOST_OPERATORS)] = ()
    to_control: bool = False
    scene: Id | None = None

    def authorize(self, state: State, seat: Seat) -> None:
        if not seat.plays:
            raise NotYours("Spectators can read but not post.")
        speaker = state.find(Figure, self.speaker)
        if self.speaker and not (seat.is_control or (speaker and speaker.is_played_by(seat))):
            raise NotYours("You can only speak as your own Operators.", field="speaker")

    def apply(self, table: Table) -> None:
        table.head("", table.figure(self.speaker) if self.speaker else None)
        if self.scene:
            table.set_in(table.state.get(Scene, self.scene).id)
        elif not self.speaker:
            table.set_in(_usual_scene(table))
        if not table.room & table.state.keys_of(table.seat):
            raise NotYours("That Scene is for its cast only.", field="scene")
        if not (self.whisper or self.to_control):
            table.tell(Posted(text=self.text))
            return
        if any(table.state.find(Operator, each) is None for each in self.whisper):
            raise Refusal("A whisper goes to Operators of this campaign.", field="whisper")
        names = tuple(table.operator(each).handle for each in self.whisper) or ("Control",)
        table.tell(
            Posted(text=self.text, whispered_to=names),
            to=control_and(*self.whisper) | only(table.seat.person),
        )


def _usual_scene(table: Table) -> str | None:
    """Where a post that names no Scene goes. With the squad split, it is for the whole campaign."""
    scenes = table.state.all(Scene)
    if len(scenes) == 1 and table.state.readers(scenes[0].id) & table.state.keys_of(table.seat):
        return scenes[0].id
    return None
